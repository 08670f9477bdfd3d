# Every include is spelled from here, generated headers too: "nir_core/builder.h".
src_include = include_directories('.')

subdir('util')
subdir('nir_core')
subdir('glsl_front')
subdir('glsl_link')
subdir('gallium')
subdir('state_tracker')
subdir('gl_api')
subdir('winsys')
subdir('tools')
