
# Out of the library path and of egl_vendor.d, so that installing never makes Eka the system's driver.
driver_install_dir = get_option('libdir') / 'eka'
glvnd_headers = dependency('libglvnd').partial_dependency(includes: true)

core_lib = shared_library('eka_core',
  files(
    'config.cpp',
    'context.cpp',
    'egl/contexts.cpp',
    'egl/displays.cpp',
    'egl/surfaces.cpp',
    'egl/vendor.cpp',
    'glx/configs.cpp',
    'glx/contexts.cpp',
    'glx/drawables.cpp',
    'glx/fonts.cpp',
    'glx/vendor.cpp',
    'runtime.cpp',
    'surface.cpp',
    'x11.cpp',
  ),
  dependencies: [gl_api_dep, zink_compat_dep, glvnd_headers, dependency('x11'), dependency('x11-xcb'), dependency('xcb')],
  link_args: [
    '-static-libstdc++',
    '-static-libgcc',
    '-Wl,--gc-sections',
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    '-Wl,-z,nodelete', # Its threads and exit handler outlast GLVND's dlclose.
  ],
  link_depends: 'exports.map',
  install: true,
  install_dir: driver_install_dir,
)

vendor_libs = []
foreach api : ['GLX', 'EGL']
  vendor_libs += shared_library(api + '_eka', api.to_lower() / 'library.cpp',
    soversion: 0,
    dependencies: glvnd_headers,
    link_with: core_lib,
    install: true,
    install_dir: driver_install_dir,
    install_rpath: '$ORIGIN',
  )
endforeach

egl_vendor_file = configure_file(
  input: 'eka_egl_vendor.json',
  output: 'eka_egl_vendor.json',
  configuration: configuration_data(),
  install_dir: driver_install_dir,
)
