#include "gallium/zink_compat/program.h"

#include "gallium/zink_compat/compiler/compiler.h"
#include "gallium/zink_compat/screen.h"
#include "nir_core/shader.h"

#include <utility>

namespace eka::zink {
namespace {

// A pipeline is bound at least once in each batch that uses it.
constexpr u32 binds_of_a_hot_pipeline = 32;

Target target_of(const Features& features)
{
    return {features.push_descriptors, features.depth_clip_control,
            features.core.shaderTessellationAndGeometryPointSize != 0};
}

} // namespace

Program::Program(Screen& screen, pipe::ProgramDesc desc)
    : screen_(screen), desc_(std::move(desc)), interface_(desc_, target_of(screen.device.features))
{
    layout = &screen.pipelines.layout(interface_.bindings);
    // Some devices go on counting primitives through a merged draw.
    draws_can_merge = !desc_.shaders[nir::Stage::geometry];
    if (const auto& fragment = desc_.shaders[nir::Stage::fragment]) {
        color_outputs = static_cast<u8>(fragment->usage.outputs);
        draws_can_merge &= !fragment->usage.uses(nir::Op::load_primitive_id) &&
                           !(fragment->usage.inputs >> nir::varying::primitive_id & 1);
    }

    fragment_.task.run = [this] {
        compile(fragment_, nir::Stage::fragment, nir::Stage::fragment,
                VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT);
    };
    geometry_.task.run = [this] {
        compile(geometry_, nir::Stage::vertex, nir::Stage::geometry,
                VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT);
    };
    screen.workers.add(fragment_.task);
    screen.workers.add(geometry_.task);
}

Program::~Program()
{
    const Device& device = screen_.device;
    std::vector<VkPipeline> handles;
    for (Pipeline* pipeline = pipelines_; pipeline; delete std::exchange(pipeline, pipeline->next)) {
        screen_.workers.cancel(pipeline->optimize);
        handles.push_back(pipeline->first);
        if (pipeline->best != pipeline->first)
            handles.push_back(pipeline->best);
    }
    for (Part* part : {&geometry_, &fragment_}) {
        screen_.workers.cancel(part->task);
        handles.push_back(part->library);
        for (const VkPipelineShaderStageCreateInfo& stage : part->stages)
            device.vk.DestroyShaderModule(device.handle, stage.module, nullptr);
    }
    screen_.lifetimes.after(uses, [&device, handles = std::move(handles)] {
        for (const VkPipeline handle : handles)
            device.vk.DestroyPipeline(device.handle, handle, nullptr);
    });
}

void Program::compile(Part& part, nir::Stage first, nir::Stage last, VkGraphicsPipelineLibraryFlagsEXT kind)
try {
    const Device& device = screen_.device;
    for (const nir::Stage stage : nir::all_stages) {
        if (stage < first || stage > last || (stage != first && !desc_.shaders[stage]))
            continue;
        const Spirv code = compile_stage(desc_, interface_, stage);
        const VkShaderModule module =
            device.create(device.vk.CreateShaderModule,
                          {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, 4 * code.size(), code.data()});
        part.stages.push_back(
            {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, vulkan_stage(stage), module, "main"});
    }
    if (device.features.pipeline_libraries)
        part.library = create_pipeline(device, {}, kind, layout->handle, part.stages);
    part.compiled = true;
} catch (const std::bad_alloc&) {
    // The draw that needs this part reports it.
}

VkPipeline Program::build_whole(const PipelineState& state) const
{
    std::vector<VkPipelineShaderStageCreateInfo> stages = geometry_.stages;
    stages.push_back(fragment_.stages.front());
    return create_pipeline(screen_.device, state.key, 0, layout->handle, stages);
}

VkPipeline Program::add_pipeline(const PipelineState& state)
{
    // The reverse of the workers' order, so that this thread takes the part that is still waiting.
    screen_.workers.finish(geometry_.task);
    screen_.workers.finish(fragment_.task);
    if (!geometry_.compiled || !fragment_.compiled)
        throw std::bad_alloc();

    const Device& device = screen_.device;
    const bool linked = device.features.pipeline_libraries;
    const VkPipeline libraries[] = {state.input_library, geometry_.library, fragment_.library, state.output_library};
    const VkPipeline handle = linked ? link_pipeline(device, layout->handle, libraries) : build_whole(state);
    // A CPU device runs both kinds equally fast, and would stall to generate code for the second.
    const bool worth_optimizing = linked && device.adapter.properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;

    const std::lock_guard lock(mutex_);
    pipelines_ = new Pipeline{&state, pipelines_, handle, worth_optimizing ? binds_of_a_hot_pipeline : 0, handle};
    return handle;
}

void Program::count_bind(Pipeline& pipeline)
{
    const std::lock_guard lock(mutex_);
    if (pipeline.binds_until_hot == 0 || --pipeline.binds_until_hot > 0)
        return;
    pipeline.optimize.run = [this, &pipeline] {
        try {
            pipeline.best = build_whole(*pipeline.state);
        } catch (const std::bad_alloc&) {
            // The linked pipeline goes on serving.
        }
    };
    screen_.workers.add(pipeline.optimize);
}

} // namespace eka::zink
