glsl_link_dep = declare_dependency(dependencies: nir_core_dep)
