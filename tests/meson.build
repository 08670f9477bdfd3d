tests_include = include_directories('.')
gtest_dep = declare_dependency(
  dependencies: [dependency('gtest_main'), dependency('gmock')],
  include_directories: tests_include,
)

subdir('unit/util')
subdir('unit/nir_core')
subdir('unit/compiler')
subdir('unit/gallium')
subdir('gl')
subdir('piglit')
