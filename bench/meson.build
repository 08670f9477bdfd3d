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
import('fs').copyfile('drop_submits.json')
