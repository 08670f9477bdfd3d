project('eka', 'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'],
)

add_project_arguments(
  '-fvisibility=hidden',
  '-fvisibility-inlines-hidden',
  '-ffunction-sections',
  '-fdata-sections',
  '-fno-math-errno',
  '-Wno-missing-field-initializers', # Designated initialisers leave defaults out on purpose.
  '-DEKA_VERSION="@0@"'.format(meson.project_version()),
  language: 'cpp',
)

# Debian's interpreter, which sees Debian's Jinja2 whatever else is on PATH.
python = find_program('/usr/bin/python3', 'python3')

subdir('src')
subdir('examples')
if get_option('tests')
  subdir('tests')
endif
if get_option('benchmarks')
  subdir('bench')
endif
