test('util', executable('util_test', 'format_test.cpp', 'options_test.cpp',
  dependencies: [gtest_dep, util_dep],
), protocol: 'gtest', env: {'EKA_SOURCE_ROOT': meson.project_source_root()})
