count_fragments = executable('count-fragments', 'count_fragments.cpp',
  dependencies: [dependency('egl'), dependency('opengl'), dependency('libpng')],
)

foreach setting : ['false', 'true']
  test('example_range_base_' + setting, eka_run,
    args: ['-O', 'lower_atomic_offset_to_range_base=' + setting, count_fragments.full_path(), setting + '.png'],
    workdir: meson.current_build_dir(),
    depends: [count_fragments, vendor_libs],
  )
endforeach
