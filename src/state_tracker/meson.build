gl_registry = '/usr/share/khronos-api/gl.xml'

extension_names = custom_target(
  input: ['generate_extension_names.py', gl_registry],
  output: ['extension_names.h', 'extension_names.cpp'],
  command: [python, '-B', '@INPUT@', '@OUTPUT@'],
)

state_tracker_sources = files(
  'assembly/bindings.cpp',
  'assembly/instructions.cpp',
  'assembly/scanner.cpp',
  'assembly/translate.cpp',
  'context.cpp',
  'debug.cpp',
  'draw/detours.cpp',
  'draw/hidden_edges.cpp',
  'draw/pack_fixed_state.cpp',
  'draw/pack_program.cpp',
  'draw/read_back.cpp',
  'draw/validate.cpp',
  'draw/vertex_input.cpp',
  'draw/window_rectangle.cpp',
  'extensions.cpp',
  'legacy/evaluator.cpp',
  'legacy/feedback.cpp',
  'legacy/immediate.cpp',
  'legacy/material.cpp',
  'legacy/matrix.cpp',
  'objects/buffer.cpp',
  'objects/name_table.cpp',
  'objects/program.cpp',
  'objects/vertex_array.cpp',
  'shaders/constant_layout.cpp',
  'shaders/fixed_fragment.cpp',
  'shaders/fixed_vertex.cpp',
  'shaders/lower_fragment.cpp',
  'shaders/lower_outputs.cpp',
  'shaders/lower_samplers.cpp',
  'shaders/state_uniforms.cpp',
  'shaders/variant.cpp',
)
subdir('images')

state_tracker_deps = [glsl_front_dep, glsl_link_dep]
state_tracker_lib = static_library('state_tracker', state_tracker_sources, extension_names,
                                   dependencies: state_tracker_deps)
state_tracker_dep = declare_dependency(link_with: state_tracker_lib, sources: extension_names[0],
                                       dependencies: state_tracker_deps)
