// A program compiles as two libraries, the stages before rasterisation and the fragment stage, as soon as it is made.
// A draw links them quickly; a pipeline that proves hot is built again whole in the background.
#pragma once

#include "gallium/auxiliary/work_queue.h"
#include "gallium/zink_compat/pipeline_cache.h"
#include "gallium/zink_compat/timeline.h"

namespace eka::zink {

class Screen;

class Program final : public pipe::Program {
public:
    Program(Screen& screen, pipe::ProgramDesc desc);
    ~Program() override;

    // Takes no lock once the pipeline exists.
    VkPipeline pipeline(const PipelineState& state)
    {
        for (Pipeline* known = pipelines_.load(std::memory_order_acquire); known; known = known->next) {
            if (known->state == &state) {
                if (known->binds_until_hot.load(std::memory_order_relaxed)) [[unlikely]]
                    count_bind(*known);
                return known->best.load(std::memory_order_acquire);
            }
        }
        return add_pipeline(state);
    }

    const pipe::StreamOutLayout& stream_out() const { return desc_.stream_out; }

    Uses uses;
    const Layout* layout = nullptr;
    u8 color_outputs = 0; // A mask of the targets that it writes.
    bool draws_can_merge = true;

private:
    struct Pipeline {
        const PipelineState* state;
        Pipeline* next;
        std::atomic<VkPipeline> best;
        std::atomic<u32> binds_until_hot;
        VkPipeline first;
        pipe::WorkQueue::Task optimize;
    };
    struct Part {
        std::vector<VkPipelineShaderStageCreateInfo> stages;
        VkPipeline library = VK_NULL_HANDLE;
        bool compiled = false;
        pipe::WorkQueue::Task task;
    };

    void compile(Part& part, nir::Stage first, nir::Stage last, VkGraphicsPipelineLibraryFlagsEXT kind);
    VkPipeline build_whole(const PipelineState& state) const;
    VkPipeline add_pipeline(const PipelineState& state);
    void count_bind(Pipeline& pipeline);

    std::atomic<Pipeline*> pipelines_ = nullptr;
    Screen& screen_;
    const pipe::ProgramDesc desc_;
    const ProgramInterface interface_;
    Part geometry_, fragment_;
    std::mutex mutex_;
};

} // namespace eka::zink
