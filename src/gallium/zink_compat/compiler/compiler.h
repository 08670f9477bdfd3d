// nir in driver form to SPIR-V for Vulkan 1.3. None of it needs a device.
#pragma once

#include "gallium/zink_compat/compiler/program_interface.h"

namespace eka::zink {

using Spirv = std::vector<u32>;

// The shader after the driver's lowerings; the same object when none applies.
std::shared_ptr<const nir::Shader> lower_shader(std::shared_ptr<const nir::Shader> shader);

// Lowers and translates one stage. An absent fragment stage gives a shader that does nothing.
Spirv compile_stage(const pipe::ProgramDesc& program, const ProgramInterface& interface, nir::Stage stage);

// Every stage that the program has; the others are left empty.
nir::PerStage<Spirv> compile_to_spirv(const pipe::ProgramDesc& program, const Target& target = {});

} // namespace eka::zink
