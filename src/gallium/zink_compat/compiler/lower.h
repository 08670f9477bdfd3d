// What nir says in GL's terms and Vulkan cannot. Each returns whether it changed the shader.
#pragma once

#include "nir_core/shader.h"

namespace eka::zink {

// GL numbers instances from zero in every draw, whereas Vulkan's InstanceIndex starts at firstInstance.
bool lower_instance_id(nir::Shader& shader);

// Vulkan's unnormalised samplers allow no offsets, comparisons or borders of GL's kind, so the shader normalises.
bool lower_rectangle_textures(nir::Shader& shader);

// Indexing an array of descriptors is optional in Vulkan, so a computed slot becomes a search among constant ones.
bool lower_computed_slots(nir::Shader& shader);

} // namespace eka::zink
