// pipe's enums for fixed-function state are numbered as Vulkan's are.
#include "gallium/zink_compat/dynamic_state.h"

#include "gallium/zink_compat/formats.h"

#include <algorithm>
#include <cstring>

namespace eka::zink {

using pipe::Dirty;

static_assert(static_cast<int>(pipe::Topology::patches) == VK_PRIMITIVE_TOPOLOGY_PATCH_LIST);
static_assert(static_cast<int>(pipe::BlendFactor::one_minus_src1_alpha) == VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA);
static_assert(static_cast<int>(pipe::StencilOp::decrement_wrap) == VK_STENCIL_OP_DECREMENT_AND_WRAP);

DynamicState::DynamicState(CommandStream& stream, PipelineCache& cache)
    : stream_(stream), vk_(stream.vk), features_(stream.device.features), cache_(cache)
{
}

template <typename T>
bool DynamicState::changes(T& held, const std::type_identity_t<T>& value)
{
    if (known_ && !std::memcmp(&held, &value, sizeof value))
        return false;
    held = value;
    return true;
}

template <typename T>
bool DynamicState::changes_fixed(T& held, const std::type_identity_t<T>& value)
{
    if (!changes(held, value))
        return false;
    if (!features_.dynamic_state3)
        states_ = {};
    return features_.dynamic_state3;
}

Dirty DynamicState::set_targets(const TargetFormats& targets)
{
    if (targets == targets_)
        return Dirty::none;
    // A sample mask is recorded together with the sample count.
    if (targets.samples != targets_.samples)
        fixed_.sample_mask = ~0u;
    targets_ = targets;
    states_ = {};
    return Dirty::raster | Dirty::multisample | Dirty::blend;
}

void DynamicState::set_topology(pipe::Topology topology, bool restart)
{
    using enum pipe::Topology;
    const bool is_strip = topology == line_strip || topology == triangle_strip || topology == triangle_fan ||
                          topology == line_strip_adjacency || topology == triangle_strip_adjacency;
    const bool is_line =
        topology == lines || topology == line_strip || topology == lines_adjacency || topology == line_strip_adjacency;
    restart &= is_strip || features_.list_restart;
    if (restart != restart_ || topology_ == VK_PRIMITIVE_TOPOLOGY_MAX_ENUM)
        vk_.CmdSetPrimitiveRestartEnable(stream_.commands(), restart_ = restart);
    if (static_cast<VkPrimitiveTopology>(topology) != topology_)
        vk_.CmdSetPrimitiveTopology(stream_.commands(), topology_ = static_cast<VkPrimitiveTopology>(topology));
    if (!features_.any_dynamic_topology)
        topology_class_ = is_line ? 2 : topology == points;
}

void DynamicState::update(const pipe::State& state, Dirty dirty)
{
    if (has_any(dirty, Dirty::viewport) && changes(viewport_, state.viewport))
        update_viewport(state.viewport);
    if (has_any(dirty, Dirty::scissor) && changes(scissor_, state.scissor)) {
        const VkRect2D scissor{{scissor_.x, scissor_.y}, {scissor_.width, scissor_.height}};
        vk_.CmdSetScissor(stream_.commands(), 0, 1, &scissor);
    }
    if (has_any(dirty, Dirty::raster | Dirty::multisample)) {
        const bool multisampled = targets_.samples > 1 && state.multisample.enabled;
        update_raster(state.raster, multisampled);
        update_multisample(state.multisample, multisampled);
    }
    if (has_any(dirty, Dirty::depth_stencil))
        update_depth_stencil(state.depth_stencil);
    if (has_any(dirty, Dirty::blend))
        update_blend(state.blend);
    if (has_any(dirty, Dirty::vertex_layout))
        update_vertex_input(state.vertex_layout);
    known_ = true;
}

void DynamicState::update_viewport(const pipe::Viewport& viewport)
{
    // Vulkan refuses an empty viewport.
    constexpr float sliver = 1.0f / 1024;
    const auto [low, high] = stream_.device.limits.viewportBoundsRange;
    const float width = std::max(viewport.width, sliver), height = std::max(viewport.height, sliver);
    const VkViewport converted{std::max(low, std::min(viewport.x, high - width)),
                               std::max(low, std::min(viewport.y, high - height)),
                               width,
                               height,
                               viewport.near,
                               viewport.far};
    vk_.CmdSetViewport(stream_.commands(), 0, 1, &converted);
}

void DynamicState::update_raster(const pipe::Raster& raster, bool multisampled)
{
    if (changes(raster_.cull, raster.cull))
        vk_.CmdSetCullMode(stream_.commands(), static_cast<VkCullModeFlags>(raster.cull));
    // Vulkan judges winding as if row 0 were at the top.
    if (changes(raster_.front_counter_clockwise, raster.front_counter_clockwise))
        vk_.CmdSetFrontFace(stream_.commands(),
                            raster.front_counter_clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    if (changes(raster_.discard, raster.discard))
        vk_.CmdSetRasterizerDiscardEnable(stream_.commands(), raster.discard);
    if (changes(raster_.depth_bias, raster.depth_bias))
        vk_.CmdSetDepthBiasEnable(stream_.commands(), raster.depth_bias);
    const float bias_clamp = features_.core.depthBiasClamp ? raster.depth_bias_clamp : 0;
    if (changes(depth_bias_, {raster.depth_bias_units, bias_clamp, raster.depth_bias_factor}))
        vk_.CmdSetDepthBias(stream_.commands(), depth_bias_[0], depth_bias_[1], depth_bias_[2]);
    if (features_.core.fillModeNonSolid
            ? changes_fixed(fixed_.polygon_mode, static_cast<VkPolygonMode>(raster.polygon_mode))
            : changes_fixed(fixed_.polygon_mode, VK_POLYGON_MODE_FILL))
        vk_.CmdSetPolygonModeEXT(stream_.commands(), fixed_.polygon_mode);
    if (changes_fixed(fixed_.depth_clamp, raster.depth_clamp))
        vk_.CmdSetDepthClampEnableEXT(stream_.commands(), raster.depth_clamp);
    if (features_.provoking_vertex &&
        changes_fixed(fixed_.provoking_vertex, raster.provoking_first ? VK_PROVOKING_VERTEX_MODE_FIRST_VERTEX_EXT
                                                                      : VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT))
        vk_.CmdSetProvokingVertexModeEXT(stream_.commands(), fixed_.provoking_vertex);
    update_lines(raster, multisampled);
}

void DynamicState::update_lines(const pipe::Raster& raster, bool multisampled)
{
    if (changes(raster_.line_width, raster.line_width))
        vk_.CmdSetLineWidth(stream_.commands(), features_.core.wideLines ? raster.line_width : 1);
    if (!features_.line_rasterization)
        return;
    VkLineRasterizationModeEXT mode = VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT;
    if (multisampled)
        mode = features_.rectangular_lines ? VK_LINE_RASTERIZATION_MODE_RECTANGULAR_EXT
                                           : VK_LINE_RASTERIZATION_MODE_DEFAULT_EXT;
    else if (raster.line_smooth && features_.smooth_lines)
        mode = VK_LINE_RASTERIZATION_MODE_RECTANGULAR_SMOOTH_EXT;
    if (changes_fixed(fixed_.line_mode, mode))
        vk_.CmdSetLineRasterizationModeEXT(stream_.commands(), mode);
    if (changes_fixed(fixed_.line_stipple, raster.line_stipple && mode != VK_LINE_RASTERIZATION_MODE_DEFAULT_EXT))
        vk_.CmdSetLineStippleEnableEXT(stream_.commands(), fixed_.line_stipple);
    if (changes(stipple_, {raster.line_stipple_factor, raster.line_stipple_pattern}))
        vk_.CmdSetLineStippleEXT(stream_.commands(), stipple_[0], stipple_[1]);
}

void DynamicState::update_multisample(const pipe::Multisample& multisample, bool multisampled)
{
    if (changes_fixed(fixed_.alpha_to_coverage, multisampled && multisample.alpha_to_coverage))
        vk_.CmdSetAlphaToCoverageEnableEXT(stream_.commands(), fixed_.alpha_to_coverage);
    if (features_.core.alphaToOne && changes_fixed(fixed_.alpha_to_one, multisampled && multisample.alpha_to_one))
        vk_.CmdSetAlphaToOneEnableEXT(stream_.commands(), fixed_.alpha_to_one);
    if (changes_fixed(fixed_.sample_mask, (multisampled ? multisample.sample_mask : ~0u) & low_bits(targets_.samples)))
        vk_.CmdSetSampleMaskEXT(stream_.commands(), static_cast<VkSampleCountFlagBits>(targets_.samples),
                                &fixed_.sample_mask);
    const bool centered = targets_.samples > 1 && !multisampled && features_.movable_samples & targets_.samples;
    if (features_.movable_samples && changes(centered_samples_, centered ? targets_.samples : 0))
        center_samples(centered_samples_);
}

// Vulkan cannot turn multisampling off for a multisampled target, but this covers all of a pixel's samples or none.
void DynamicState::center_samples(u32 count)
{
    vk_.CmdSetSampleLocationsEnableEXT(stream_.commands(), count != 0);
    if (!count && known_)
        return;
    // Older validation layers want locations even while they are disabled.
    count = count ? count : std::bit_floor(features_.movable_samples);
    const std::vector<VkSampleLocationEXT> centers(count, {0.5f, 0.5f});
    const VkSampleLocationsInfoEXT info{VK_STRUCTURE_TYPE_SAMPLE_LOCATIONS_INFO_EXT,
                                        nullptr,
                                        static_cast<VkSampleCountFlagBits>(count),
                                        {1, 1},
                                        count,
                                        centers.data()};
    vk_.CmdSetSampleLocationsEXT(stream_.commands(), &info);
}

void DynamicState::update_depth_stencil(const pipe::DepthStencil& tests)
{
    if (changes(tests_.depth_test, tests.depth_test))
        vk_.CmdSetDepthTestEnable(stream_.commands(), tests.depth_test);
    if (changes(tests_.stencil_test, tests.stencil_test))
        vk_.CmdSetStencilTestEnable(stream_.commands(), tests.stencil_test);
    // The settings of a test that is off can wait.
    if (tests.depth_test || !known_) {
        if (changes(tests_.depth_write, tests.depth_write))
            vk_.CmdSetDepthWriteEnable(stream_.commands(), tests.depth_write);
        if (changes(tests_.depth_func, tests.depth_func))
            vk_.CmdSetDepthCompareOp(stream_.commands(), static_cast<VkCompareOp>(tests.depth_func));
    }
    if (!tests.stencil_test && known_)
        return;
    if (tests.front == tests.back && tests_.front == tests_.back) {
        update_stencil_face(VK_STENCIL_FACE_FRONT_AND_BACK, tests.front, tests_.front);
        tests_.back = tests_.front;
    } else {
        update_stencil_face(VK_STENCIL_FACE_FRONT_BIT, tests.front, tests_.front);
        update_stencil_face(VK_STENCIL_FACE_BACK_BIT, tests.back, tests_.back);
    }
}

void DynamicState::update_stencil_face(VkStencilFaceFlags faces, const pipe::StencilFace& face, pipe::StencilFace& held)
{
    if (changes(held.reference, face.reference))
        vk_.CmdSetStencilReference(stream_.commands(), faces, face.reference);
    if (changes(held.compare_mask, face.compare_mask))
        vk_.CmdSetStencilCompareMask(stream_.commands(), faces, face.compare_mask);
    if (changes(held.write_mask, face.write_mask))
        vk_.CmdSetStencilWriteMask(stream_.commands(), faces, face.write_mask);
    if (changes(held, face))
        vk_.CmdSetStencilOp(stream_.commands(), faces, static_cast<VkStencilOp>(face.fail),
                            static_cast<VkStencilOp>(face.pass), static_cast<VkStencilOp>(face.depth_fail),
                            static_cast<VkCompareOp>(face.func));
}

void DynamicState::update_blend(const pipe::Blend& blend)
{
    if (changes(blend_constant_, blend.constant))
        vk_.CmdSetBlendConstants(stream_.commands(), blend.constant.data());
    if (changes_fixed(fixed_.logic_op_enabled, blend.logic_op_enabled && features_.core.logicOp))
        vk_.CmdSetLogicOpEnableEXT(stream_.commands(), fixed_.logic_op_enabled);
    if (changes_fixed(fixed_.logic_op, static_cast<VkLogicOp>(blend.logic_op)))
        vk_.CmdSetLogicOpEXT(stream_.commands(), fixed_.logic_op);

    const u32 count = std::max(targets_.color_count, 1u);
    const bool fresh = !known_ || count > known_targets_;
    known_targets_ = targets_.color_count; // Lavapipe 22 forgets these under a pipeline with no colour targets.
    bool enables = fresh, equations = fresh, masks = fresh;
    for (u32 index = 0; index < count; ++index) {
        const pipe::TargetBlend& target = blend.targets[index];
        // Vulkan would store garbage where the shader writes nothing.
        const bool written = color_outputs_ >> index & 1;
        enables |= changes(fixed_.blend_enables[index], written && target.enabled);
        masks |= changes(fixed_.write_masks[index], written ? target.write_mask : 0);
        if (!fresh && !target.enabled)
            continue;
        const auto factor = [](pipe::BlendFactor value) { return static_cast<VkBlendFactor>(value); };
        equations |=
            changes(fixed_.blend_equations[index],
                    {factor(target.src_color), factor(target.dst_color), static_cast<VkBlendOp>(target.color_op),
                     factor(target.src_alpha), factor(target.dst_alpha), static_cast<VkBlendOp>(target.alpha_op)});
    }
    if (!features_.dynamic_state3) {
        if (enables || equations || masks)
            states_ = {};
        return;
    }
    if (enables)
        vk_.CmdSetColorBlendEnableEXT(stream_.commands(), 0, count, fixed_.blend_enables.data());
    if (equations)
        vk_.CmdSetColorBlendEquationEXT(stream_.commands(), 0, count, fixed_.blend_equations.data());
    if (masks)
        vk_.CmdSetColorWriteMaskEXT(stream_.commands(), 0, count, fixed_.write_masks.data());
}

void DynamicState::update_vertex_input(const pipe::VertexLayout& layout)
{
    VertexInput& input = vertex_input_;
    bool changed = changes(input.buffer_count, layout.buffer_count);
    u32 count = 0;
    for (const u32 slot : SetBits(layout.attribute_mask))
        changed |= changes(input.attributes[count++], layout.attributes[slot]);
    changed |= changes(input.attribute_count, count);
    for (u32 buffer = 0; buffer < layout.buffer_count; ++buffer)
        changed |= changes(input.steps[buffer], layout.steps[buffer]);
    if (!changed)
        return;
    if (!features_.dynamic_vertex_input) {
        states_ = {};
        return;
    }

    VkVertexInputAttributeDescription2EXT attributes[pipe::max_vertex_attributes];
    VkVertexInputBindingDescription2EXT buffers[pipe::max_vertex_buffers];
    for (u32 location = 0; location < count; ++location) {
        const pipe::VertexAttribute& attribute = input.attributes[location];
        attributes[location] = {VK_STRUCTURE_TYPE_VERTEX_INPUT_ATTRIBUTE_DESCRIPTION_2_EXT,
                                nullptr,
                                location,
                                attribute.buffer,
                                vulkan_format(attribute.format),
                                attribute.offset};
    }
    for (u32 buffer = 0; buffer < input.buffer_count; ++buffer) {
        const pipe::VertexStep& step = input.steps[buffer];
        buffers[buffer] = {VK_STRUCTURE_TYPE_VERTEX_INPUT_BINDING_DESCRIPTION_2_EXT,
                           nullptr,
                           buffer,
                           step.stride,
                           static_cast<VkVertexInputRate>(step.divisor != 0),
                           std::max(step.divisor, 1u)};
    }
    vk_.CmdSetVertexInputEXT(stream_.commands(), input.buffer_count, buffers, count, attributes);
}

const PipelineState& DynamicState::find_pipeline_state()
{
    constexpr VkPrimitiveTopology classes[] = {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
                                               VK_PRIMITIVE_TOPOLOGY_LINE_LIST};
    PipelineKey key{targets_, classes[topology_class_]};
    // What is left over from earlier draws must not tell equal states apart.
    if (!features_.dynamic_state3) {
        key.fixed = fixed_;
        for (u32 target = 0; target < pipe::max_color_targets; ++target) {
            if (target >= targets_.color_count)
                key.fixed.blend_enables[target] = key.fixed.write_masks[target] = 0;
            if (!key.fixed.blend_enables[target])
                key.fixed.blend_equations[target] = {};
        }
    }
    if (!features_.dynamic_vertex_input) {
        key.vertex_input = {vertex_input_.attribute_count, vertex_input_.buffer_count};
        std::copy_n(vertex_input_.attributes.begin(), vertex_input_.attribute_count,
                    key.vertex_input.attributes.begin());
        std::copy_n(vertex_input_.steps.begin(), vertex_input_.buffer_count, key.vertex_input.steps.begin());
    }
    return *(states_[topology_class_] = &cache_.state(key));
}

} // namespace eka::zink
