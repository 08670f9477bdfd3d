gl_test_sources = files(
  'assembly_programs_test.cpp',
  'atomic_counters_test.cpp',
  'dispatch_test.cpp',
  'draws_test.cpp',
  'fixed_function_test.cpp',
  'harness.cpp',
  'objects_test.cpp',
  'programs_test.cpp',
  'textures_test.cpp',
  'variants_test.cpp',
)

gl_tests = executable('gl_tests', gl_test_sources, dependencies: [gtest_dep, dependency('egl'), dependency('opengl')])

winsys_dir = meson.project_build_root() / 'src/winsys'
gl_test_runs = {
  'gl': ['*', 'lower_atomic_offset_to_range_base=false'],
  'gl_counters_range_base': ['AtomicCounters.*', 'lower_atomic_offset_to_range_base=true'],
}
foreach name, run : gl_test_runs
  env = environment({'__EGL_VENDOR_LIBRARY_FILENAMES': winsys_dir / 'eka_egl_vendor.json', 'EKA_OPTIONS': run[1]})
  env.prepend('LD_LIBRARY_PATH', winsys_dir)
  test(name, gl_tests, args: '--gtest_filter=' + run[0], env: env, depends: vendor_libs, timeout: 300)
endforeach
subdir('winsys')
