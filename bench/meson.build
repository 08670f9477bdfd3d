executable(
  'gl-bench',
  'compiles.cpp',
  'draws.cpp',
  'main.cpp',
  'transfers.cpp',
  dependencies: [dependency('egl'), dependency('opengl')],
)

shared_module(
  'drop_submits',
  'drop_submits.cpp',
  dependencies: dependency('vulkan').partial_dependency(includes: true),
)
configure_file(input: 'drop_submits.json', output: 'drop_submits.json', copy: true)
