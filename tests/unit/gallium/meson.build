test('gallium', executable('gallium_test',
  'auxiliary_test.cpp',
  'pipe_draw_test.cpp',
  'pipe_testing.cpp',
  'pipe_transfer_test.cpp',
  'spirv_test.cpp',
  dependencies: [nir_testing_dep, zink_compat_dep, dependency('SPIRV-Tools')],
), protocol: 'gtest', timeout: 300)
