// A Vulkan query cannot outlast a render pass, so one of ours is the sum of many, opened by draws and closed with
// the pass.
#pragma once

#include "gallium/pipe/context.h"
#include "gallium/zink_compat/command_stream.h"

namespace eka::zink {

struct Query;

u64 nanoseconds(const Device& device, u64 ticks);

// Shared with its queries, which may be destroyed after the context.
class Queries : public std::enable_shared_from_this<Queries> {
public:
    Queries(const Device& device, Timeline& timeline) : device_(device), timeline_(timeline) {}
    ~Queries();

    std::unique_ptr<pipe::Query> create(pipe::QueryType type);
    void begin(CommandStream& stream, pipe::Query& query);
    void end(CommandStream& stream, pipe::Query& query);
    // Within a render pass: starts and stops counting for the active queries.
    void resume(CommandStream& stream);
    void suspend(CommandStream& stream);

    // The result is ready when the device reaches this stamp.
    static u64 last_stamp(const pipe::Query& query);
    u64 result(pipe::Query& query);

private:
    friend Query;

    enum Kind : u8 { occlusion, generated, written, timer, kind_count };
    struct Slot {
        VkQueryPool pool = VK_NULL_HANDLE;
        u32 index = 0;
        u64 stamp = 0;
    };

    static Kind kind_of(pipe::QueryType type);
    VkQueryType vulkan_type(Kind kind) const;
    Slot add_slot(CommandStream& stream, Query& query);
    void close(CommandStream& stream, Kind kind);
    void release_slots(Query& query);

    const Device& device_;
    Timeline& timeline_;
    std::array<Query*, timer> active_{};
    std::array<Slot, timer> open_{};
    std::array<std::deque<Slot>, kind_count> free_; // Each is reusable once its stamp has been reached.
    std::vector<VkQueryPool> pools_;
};

} // namespace eka::zink
