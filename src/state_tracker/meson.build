gl_registry = '/usr/share/khronos-api/gl.xml'

extension_names = custom_target(
  input: ['generate_extension_names.py', gl_registry],
  output: ['extension_names.h', 'extension_names.cpp'],
  command: [python, '-B', '@INPUT@', '@OUTPUT@'],
)

state_tracker_sources = files(
  'extensions.cpp',
  'objects/name_table.cpp',
)
subdir('images')

state_tracker_deps = [nir_core_dep]
state_tracker_lib = static_library('state_tracker', state_tracker_sources, extension_names,
                                   dependencies: state_tracker_deps)
state_tracker_dep = declare_dependency(link_with: state_tracker_lib, sources: extension_names[0],
                                       dependencies: state_tracker_deps)
