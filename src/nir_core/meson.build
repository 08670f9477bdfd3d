nir_generator = [python, '-B', files('generate_opcodes.py'), '@OUTPUT@']
nir_generator_inputs = files('opcodes.py', 'rewrite_compiler.py', 'rewrites.py')

nir_generated_headers = custom_target(
  output: ['opcodes.h', 'builder_methods.h'],
  command: nir_generator,
  depend_files: nir_generator_inputs + files('templates/opcodes.h.j2', 'templates/builder_methods.h.j2'),
)
nir_generated_sources = custom_target(
  output: ['opcodes.cpp', 'evaluate.cpp', 'rules.cpp'],
  command: nir_generator,
  depend_files: nir_generator_inputs + files(
    'templates/opcodes.cpp.j2',
    'templates/evaluate.cpp.j2',
    'templates/rules.cpp.j2',
  ),
)

nir_core_sources = files(
  'builder.cpp',
  'interpreter.cpp',
  'parse.cpp',
  'passes/gather_info.cpp',
  'passes/inline_functions.cpp',
  'passes/lower_atomics_to_ssbo.cpp',
  'passes/lower_returns.cpp',
  'passes/optimize.cpp',
  'passes/promote_variables.cpp',
  'passes/remove_dead_code.cpp',
  'passes/split_copies.cpp',
  'print.cpp',
  'rewrite.cpp',
  'shader.cpp',
  'simplify.cpp',
  'structure.cpp',
  'types.cpp',
  'validate.cpp',
)

nir_core_lib = static_library(
  'nir_core',
  [nir_core_sources, nir_generated_headers, nir_generated_sources],
  dependencies: util_dep,
)
nir_core_dep = declare_dependency(link_with: nir_core_lib, sources: nir_generated_headers, dependencies: util_dep)
