// Eka's pixel and vertex formats in Vulkan's terms.
#pragma once

#include "gallium/pipe/state.h"

#include <vulkan/vulkan_core.h>

namespace eka::zink {

VkFormat vulkan_format(Format format);
// VK_FORMAT_UNDEFINED where Vulkan has none.
VkFormat vulkan_format(pipe::VertexFormat format);
// The sRGB twin of a linear format and the reverse, or Format::none.
Format twin_format(Format format);

// Aspect's bits are Vulkan's.
inline VkImageAspectFlags vulkan_aspects(Aspect aspects)
{
    return bits_of(aspects);
}

} // namespace eka::zink
