nir_generated_headers = custom_target(
  input: 'generate_opcodes.py',
  output: ['opcodes.h', 'builder_methods.h'],
  command: [python, '-B', '@INPUT@', '@OUTPUT@'],
  depend_files: files('opcodes.py', 'templates/opcodes.h.j2', 'templates/builder_methods.h.j2'),
)

nir_core_dep = declare_dependency(sources: nir_generated_headers, dependencies: util_dep)
