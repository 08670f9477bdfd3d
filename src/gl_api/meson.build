# The generator looks for commands in these.
gl_api_commands = files(
  'contexts.cpp',
  'debug.cpp',
  'draws.cpp',
  'legacy/assembly_programs.cpp',
  'legacy/attribute_stacks.cpp',
  'legacy/baking.cpp',
  'legacy/client_arrays.cpp',
  'legacy/display_lists.cpp',
  'legacy/evaluators.cpp',
  'legacy/get_legacy.cpp',
  'legacy/lighting.cpp',
  'legacy/matrices.cpp',
  'legacy/raster_position.cpp',
  'legacy/render_modes.cpp',
  'legacy/texture_units.cpp',
  'legacy/vertices.cpp',
  'objects/buffer_targets.cpp',
  'objects/buffers.cpp',
  'objects/queries.cpp',
  'objects/syncs.cpp',
  'objects/transform_feedback.cpp',
  'objects/vertex_arrays.cpp',
  'shaders/program_binary.cpp',
  'shaders/programs.cpp',
  'shaders/reflection.cpp',
  'shaders/shaders.cpp',
  'shaders/uniforms.cpp',
  'state/enables.cpp',
  'state/fragment_operations.cpp',
  'state/get.cpp',
  'state/limits.cpp',
  'state/rasterization.cpp',
)
subdir('images')

gl_api_generated = custom_target(
  input: gl_api_commands,
  output: ['entry_points.cpp', 'commands.cpp'],
  command: [python, '-B', files('generator/generate.py'), '--registry', gl_registry, '--outputs', '@OUTPUT@',
            '--sources', '@INPUT@'],
  depend_files: files(
    'generator/families.py',
    'generator/recording.py',
    'generator/registry.py',
    'generator/templates/commands.cpp.j2',
    'generator/templates/entry_points.cpp.j2',
    'generator/templates/macros.j2',
  ),
)

gl_api_lib = static_library('gl_api', gl_api_commands, gl_api_generated, 'dispatch.cpp', 'values.cpp',
                            dependencies: state_tracker_dep)
gl_api_dep = declare_dependency(link_with: gl_api_lib, dependencies: state_tracker_dep)
