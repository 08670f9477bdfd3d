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
