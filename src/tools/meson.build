cli_dep = dependency('CLI11')

eka_run = executable('eka-run', 'eka_run.cpp',
  cpp_args: '-DEKA_DRIVER_FOLDER="@0@"'.format(get_option('prefix') / driver_install_dir),
  dependencies: [util_dep, cli_dep, dependency('dl')],
  install: true,
)

ekac = executable('ekac', 'ekac/build.cpp', 'ekac/emit.cpp', 'ekac/main.cpp', 'ekac/sources.cpp',
  dependencies: [glsl_front_dep, glsl_link_dep, zink_compiler_dep, cli_dep],
  install: true,
)
