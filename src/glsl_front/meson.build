glsl_front_dep = declare_dependency(dependencies: nir_core_dep)
