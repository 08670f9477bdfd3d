util_sources = files(
  'arena.cpp',
  'fmt_instance.cpp',
  'format/byte_shuffle.cpp',
  'format/channels.cpp',
  'format/compression.cpp',
  'format/convert.cpp',
  'format/etc2.cpp',
  'format/format.cpp',
  'format/rgtc.cpp',
  'format/s3tc.cpp',
  'log.cpp',
  'options.cpp',
)

fmt_headers = dependency('fmt').partial_dependency(includes: true)
util_deps = [fmt_headers, dependency('threads')]
util_lib = static_library(
  'util',
  util_sources,
  cpp_args: '-fno-trapping-math', # Lets conversions that choose between results use vectors.
  include_directories: src_include,
  dependencies: util_deps,
)
util_dep = declare_dependency(link_with: util_lib, include_directories: src_include, dependencies: util_deps)
