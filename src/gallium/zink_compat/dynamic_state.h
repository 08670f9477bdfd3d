// Fixed-function state. It remembers what the command buffer holds, and records only what differs. Whatever the
// device cannot set dynamically goes into the pipeline's key instead.
#pragma once

#include "gallium/pipe/context.h"
#include "gallium/zink_compat/command_stream.h"
#include "gallium/zink_compat/pipeline_cache.h"

#include <utility>

namespace eka::zink {

class DynamicState {
public:
    static constexpr pipe::Dirty groups = pipe::Dirty::viewport | pipe::Dirty::scissor | pipe::Dirty::raster |
                                          pipe::Dirty::multisample | pipe::Dirty::depth_stencil | pipe::Dirty::blend |
                                          pipe::Dirty::vertex_layout;

    DynamicState(CommandStream& stream, PipelineCache& cache);

    // For a new command buffer. The next update must have every group dirty.
    void forget()
    {
        known_ = false;
        topology_ = VK_PRIMITIVE_TOPOLOGY_MAX_ENUM;
    }
    // These return the groups that depend on what changed.
    pipe::Dirty set_targets(const TargetFormats& targets);
    pipe::Dirty set_color_outputs(u8 mask)
    {
        return std::exchange(color_outputs_, mask) == mask ? pipe::Dirty::none : pipe::Dirty::blend;
    }
    void set_topology(pipe::Topology topology, bool restart);
    void update(const pipe::State& state, pipe::Dirty dirty);

    const PipelineState& pipeline_state()
    {
        const PipelineState* state = states_[topology_class_];
        return state ? *state : find_pipeline_state();
    }

private:
    // Stores the value, and says whether it has to be recorded.
    template <typename T>
    bool changes(T& held, const std::type_identity_t<T>& value);
    template <typename T>
    bool changes_fixed(T& held, const std::type_identity_t<T>& value);

    void update_viewport(const pipe::Viewport& viewport);
    void update_raster(const pipe::Raster& raster, bool multisampled);
    void update_lines(const pipe::Raster& raster, bool multisampled);
    void update_multisample(const pipe::Multisample& multisample, bool multisampled);
    void center_samples(u32 count);
    void update_depth_stencil(const pipe::DepthStencil& tests);
    void update_stencil_face(VkStencilFaceFlags faces, const pipe::StencilFace& face, pipe::StencilFace& held);
    void update_blend(const pipe::Blend& blend);
    void update_vertex_input(const pipe::VertexLayout& layout);
    const PipelineState& find_pipeline_state();

    CommandStream& stream_;
    const Functions& vk_;
    const Features& features_;
    PipelineCache& cache_;
    std::array<const PipelineState*, 3> states_{}; // For triangles, points and lines; null until looked up.
    u32 topology_class_ = 0;
    bool known_ = false;
    u8 color_outputs_ = 0;
    u32 known_targets_ = 0;

    VkPrimitiveTopology topology_ = VK_PRIMITIVE_TOPOLOGY_MAX_ENUM;
    bool restart_ = false;
    u32 centered_samples_ = 0; // How many samples have been moved to the centre.
    pipe::Viewport viewport_;
    pipe::Rect scissor_;
    pipe::Raster raster_;
    std::array<float, 3> depth_bias_{};
    std::array<u16, 2> stipple_{};
    pipe::DepthStencil tests_;
    std::array<float, 4> blend_constant_{};
    FixedState fixed_;
    TargetFormats targets_;
    VertexInput vertex_input_;
};

} // namespace eka::zink
