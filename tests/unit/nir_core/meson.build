nir_testing_dep = declare_dependency(
  link_with: static_library('nir_testing', 'nir_testing.cpp', dependencies: [gtest_dep, nir_core_dep]),
  dependencies: [gtest_dep, nir_core_dep],
)

nir_core_test = executable(
  'nir_core_test',
  'builder_test.cpp',
  'passes_test.cpp',
  'property_test.cpp',
  'random_shader.cpp',
  'text_test.cpp',
  dependencies: nir_testing_dep,
)
test('nir_core', nir_core_test, protocol: 'gtest', timeout: 120)
