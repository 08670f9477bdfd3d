count_fragments = executable('count-fragments', 'count_fragments.cpp',
  dependencies: [dependency('egl'), dependency('opengl'), dependency('libpng')],
)

foreach setting : ['false', 'true']
  test('example_range_base_' + setting, eka_run,
    args: ['-O', 'lower_atomic_offset_to_range_base=' + setting, count_fragments, setting + '.png'],
    workdir: meson.current_build_dir(),
    depends: vendor_libs,
  )
endforeach
