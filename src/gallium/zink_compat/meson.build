zink_compiler_lib = static_library('zink_compiler',
  files(
    'compiler/compiler.cpp',
    'compiler/emit_control.cpp',
    'compiler/emit_io.cpp',
    'compiler/emit_resources.cpp',
    'compiler/emit_values.cpp',
    'compiler/lower.cpp',
    'compiler/program_interface.cpp',
    'compiler/spirv_module.cpp',
  ),
  dependencies: pipe_dep,
)
zink_compiler_dep = declare_dependency(link_with: zink_compiler_lib, dependencies: pipe_dep)

zink_compat_deps = [zink_compiler_dep, auxiliary_dep, dependency('vulkan')]
zink_compat_lib = static_library('zink_compat',
  files(
    'adapter.cpp',
    'bindings.cpp',
    'buffer_transfer.cpp',
    'command_stream.cpp',
    'context.cpp',
    'device.cpp',
    'draw.cpp',
    'dynamic_state.cpp',
    'formats.cpp',
    'memory.cpp',
    'pipeline.cpp',
    'pipeline_cache.cpp',
    'program.cpp',
    'queries.cpp',
    'render_pass.cpp',
    'resources.cpp',
    'screen.cpp',
    'texture_transfer.cpp',
    'timeline.cpp',
  ),
  dependencies: zink_compat_deps,
)
zink_compat_dep = declare_dependency(link_with: zink_compat_lib, dependencies: zink_compat_deps)
