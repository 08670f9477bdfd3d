// Every render pass starts with a barrier and a fresh look at all bindings. Within one, a draw looks only at the
// groups that changed; if it finds a hazard there, the pass starts again.
#pragma once

#include "gallium/zink_compat/bindings.h"
#include "gallium/zink_compat/dynamic_state.h"
#include "gallium/zink_compat/program.h"
#include "gallium/zink_compat/queries.h"

namespace eka::pipe {
class Blitter;
}

namespace eka::zink {

// How far each buffer has been filled, as the device counted it.
struct StreamOutCounters {
    explicit StreamOutCounters(Screen& screen) : buffer(screen, 4 * pipe::max_stream_out_buffers, Placement::device) {}

    Buffer buffer;
    u32 valid = 0; // A mask of buffers; the others start from the beginning.
    u32 stride = 0;
};

struct StreamOut final : pipe::StreamOut {
    std::shared_ptr<StreamOutCounters> counters;
};

class Context final : public pipe::Context, private pipe::UploadRing::Driver {
public:
    explicit Context(Screen& screen);
    ~Context() override;

    // draw.cpp
    void draw(const pipe::State& state, pipe::Dirty dirty, const pipe::Draw& draw) override;
    std::unique_ptr<pipe::StreamOut> create_stream_out() override;
    void restart_stream_out(pipe::StreamOut& position) override;
    u32 captured_vertices(pipe::StreamOut& position) override;

    // render_pass.cpp
    void clear(const pipe::Framebuffer& framebuffer, const pipe::Clear& clear) override;
    void memory_barrier() override { end_pass(); }

    // buffer_transfer.cpp
    pipe::Transient allocate_transient(u64 size, u32 alignment) override;
    void write_buffer(pipe::Buffer& buffer, u64 offset, std::span<const std::byte> data) override;
    void copy_buffer(pipe::Buffer& destination, u64 offset, const pipe::BufferRange& source) override;
    void discard_buffer(pipe::Buffer& buffer) override;
    std::byte* map_buffer(const pipe::BufferRange& range, pipe::MapFlags flags) override;
    void unmap_buffer(const pipe::BufferRange& range, pipe::MapFlags flags) override;

    // texture_transfer.cpp
    void write_texture(const pipe::TextureRegion& region, Aspect aspect,
                       FunctionRef<void(pipe::MappedImage)> fill) override;
    void read_texture(const pipe::TextureRegion& region, Aspect aspect,
                      FunctionRef<void(pipe::MappedImage)> use) override;
    void copy_texture(const pipe::TextureRegion& destination, const pipe::TextureRegion& source) override;
    void blit(const pipe::Blit& blit) override;

    // context.cpp
    std::unique_ptr<pipe::Query> create_query(pipe::QueryType type) override { return queries_->create(type); }
    void begin_query(pipe::Query& query) override;
    void end_query(pipe::Query& query) override { queries_->end(stream_, query); }
    std::optional<u64> query_result(pipe::Query& query, bool wait) override;
    std::shared_ptr<pipe::Fence> flush() override;

private:
    // Beside pipe's groups: queries have to be resumed, or the ring has chunks to retire.
    static constexpr auto chores = static_cast<pipe::Dirty>(1u << 31);
    static constexpr u64 heavy_batch = 64 << 20;

    // The views and size of the open pass. Views outlive the batch, so equal handles are the same view.
    struct Pass {
        std::array<VkImageView, pipe::max_color_targets + 1> views{};
        u32 width = 0, height = 0, layers = 0, samples = 0;

        bool operator==(const Pass&) const = default;
    };

    // Programs probe an image pixel by pixel, so one that keeps being read while unchanged is fetched whole.
    struct LastRead {
        std::weak_ptr<pipe::Texture> texture;
        std::tuple<u32, i32, Aspect, u64> level_slice_aspect_version;
        u32 repeats = 0;
        std::shared_ptr<Buffer> whole;
    };

    void prepare(const pipe::State& state, pipe::Dirty dirty, const pipe::Draw& draw);
    pipe::Dirty prepare_pass(const pipe::State& state, pipe::Dirty dirty, const pipe::Draw& draw);
    void note_draw_buffers(const pipe::State& state, const pipe::Draw& draw);
    void prepare_assembly(const pipe::Draw& draw);
    void draw_alone(const pipe::Draw& draw, u32 first, u32 count);
    void draw_widened(const pipe::State& state, pipe::Dirty dirty, const pipe::Draw& draw);
    void begin_capture(const pipe::State& state);
    void end_capture();

    static Pass describe_pass(const pipe::Framebuffer& framebuffer);
    // `clear` is done by loading, and must cover the framebuffer with full masks.
    void begin_pass(const pipe::Framebuffer& framebuffer, const pipe::Clear* clear = nullptr);
    void end_pass();
    void clear_attachments(const pipe::Framebuffer& framebuffer, const pipe::Clear& clear);

    VkCommandBuffer begin_transfer(Uses* source, Uses& destination);
    void rename(Buffer& buffer);
    bool rename_around(Buffer& buffer, u64 offset, u64 size);
    void wait_for(const Uses& uses, Stamp Use::* which);
    std::shared_ptr<Buffer> download(const pipe::TextureRegion& region, Aspect aspect);
    bool blit_by_transfer(const pipe::Blit& blit);

    void with_blitter(FunctionRef<void(pipe::Blitter&)> work);
    void submit();
    void submit_if_heavy()
    {
        if (stream_.weight > heavy_batch) [[unlikely]]
            submit();
    }
    pipe::UploadRing::Chunk create_chunk(u64 size) override;
    bool has_finished(u64 serial) override { return stream_.timeline.has_reached(serial); }

    const pipe::State* last_state_ = nullptr;
    pipe::Dirty stale_ = pipe::Dirty::all; // What the next draw must look at, whatever its caller says.
    u32 assembly_ = 0;                     // The last draw's topology, index size and restart flag.
    VkBuffer index_buffer_ = VK_NULL_HANDLE;
    u32 index_size_ = 0;
    bool draws_can_merge_ = false;
    bool in_pass_ = false;
    bool blitting_ = false;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    const PipelineState* pipeline_state_ = nullptr;

    Screen& screen_;
    CommandStream stream_;
    pipe::UploadRing ring_{*this};    // For draws.
    pipe::UploadRing staging_{*this}; // For transfers.
    DynamicState dynamic_;
    Bindings bindings_;
    StorageCache storage_;
    Pass pass_;
    LastRead last_read_;
    std::shared_ptr<StreamOutCounters> capture_; // Null unless the device is capturing.
    u32 captured_buffers_ = 0;
    std::shared_ptr<Queries> queries_;
    std::unique_ptr<pipe::Blitter> blitter_;
    std::array<u64, 32> recent_stamps_{}; // Of the latest batches, in a circle.
    u32 batch_count_ = 0;
};

} // namespace eka::zink
