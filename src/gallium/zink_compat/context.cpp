#include "gallium/zink_compat/context.h"

#include "gallium/auxiliary/blitter.h"
#include "gallium/zink_compat/screen.h"
#include "util/log.h"

namespace eka::zink {
namespace {

class Fence final : public pipe::Fence {
public:
    explicit Fence(Timeline& timeline) : timeline_(timeline), stamp_(timeline.submitted) {}
    bool wait(u64 timeout_ns) override { return timeline_.wait(stamp_, timeout_ns); }

private:
    Timeline& timeline_;
    u64 stamp_;
};

} // namespace

Context::Context(Screen& screen)
    : screen_(screen), stream_(screen), dynamic_(stream_, screen.pipelines), bindings_(screen, stream_, ring_),
      storage_(screen.memory, stream_.timeline), queries_(std::make_shared<Queries>(screen.device, stream_.timeline))
{
}

Context::~Context()
{
    try {
        submit();
    } catch (const std::bad_alloc&) {
        log_error("a context's last commands were lost for want of memory");
    }
    stream_.timeline.wait(stream_.timeline.submitted);
}

void Context::submit()
{
    end_pass();
    if (!stream_.has_work())
        return;
    stale_ = pipe::Dirty::all | chores;
    pipeline_ = VK_NULL_HANDLE;
    index_buffer_ = VK_NULL_HANDLE;
    assembly_ = 0;
    dynamic_.forget();
    bindings_.forget();
    stream_.submit();

    // Renamed storage that no buffer has wanted for a whole circle of batches goes back to the screen.
    const u64 long_ago =
        std::exchange(recent_stamps_[batch_count_++ % recent_stamps_.size()], stream_.timeline.submitted);
    if (stream_.timeline.has_reached(long_ago))
        storage_.release_up_to(long_ago);
    ring_.trim();
    staging_.trim();
    screen_.lifetimes.collect();
}

std::shared_ptr<pipe::Fence> Context::flush()
{
    submit();
    return std::make_shared<Fence>(stream_.timeline);
}

pipe::UploadRing::Chunk Context::create_chunk(u64 size)
{
    auto buffer = std::make_shared<Buffer>(screen_, size, Placement::host);
    std::byte* data = buffer->storage.data;
    return {std::move(buffer), data};
}

void Context::with_blitter(FunctionRef<void(pipe::Blitter&)> work)
{
    if (!blitter_)
        blitter_ = std::make_unique<pipe::Blitter>(screen_, *this, screen_.device.features.stencil_export);
    queries_->suspend(stream_);
    blitting_ = true;
    try {
        work(*blitter_);
    } catch (...) {
        blitting_ = false;
        throw;
    }
    blitting_ = false;
    stale_ |= chores;
}

void Context::begin_query(pipe::Query& query)
{
    queries_->begin(stream_, query);
    stale_ |= chores;
}

std::optional<u64> Context::query_result(pipe::Query& query, bool wait)
{
    const u64 stamp = Queries::last_stamp(query);
    if (stamp > stream_.timeline.submitted)
        submit();
    if (!stream_.timeline.wait(stamp, wait ? UINT64_MAX : 0))
        return std::nullopt;
    return queries_->result(query);
}

} // namespace eka::zink
