compiler_test = executable('compiler_test',
  'atomic_counters_test.cpp',
  'compiler_testing.cpp',
  'errors_test.cpp',
  'link_test.cpp',
  'meaning_test.cpp',
  dependencies: [nir_testing_dep, glsl_front_dep, glsl_link_dep],
)
test('compiler', compiler_test, protocol: 'gtest', timeout: 120)

test('tools', python,
  args: ['-B', files('test_tools.py'), meson.project_build_root() / 'src/tools'],
  depends: [ekac, eka_run, vendor_libs],
)
