auxiliary_lib = static_library('auxiliary',
  files(
    'blit_shaders.cpp',
    'blitter.cpp',
    'suballocator.cpp',
    'upload_ring.cpp',
    'work_queue.cpp',
  ),
  dependencies: pipe_dep,
)
auxiliary_dep = declare_dependency(link_with: auxiliary_lib, dependencies: pipe_dep)
