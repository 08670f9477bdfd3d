winsys_test = executable('winsys_test', 'egl_test.cpp', 'glx_test.cpp',
  dependencies: [gtest_dep, dependency('egl'), dependency('glx'), dependency('opengl'), dependency('x11')],
)
test('winsys', find_program('xvfb-run'),
  args: ['--auto-servernum', '--server-args=-screen 0 64x64x24 -noreset', eka_run, winsys_test],
  depends: vendor_libs,
  timeout: 120,
)
test('guest', find_program('check_guest.sh'), args: core_lib)
