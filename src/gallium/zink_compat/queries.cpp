#include "gallium/zink_compat/queries.h"

#include <algorithm>

namespace eka::zink {

using pipe::QueryType;

struct Query final : pipe::Query {
    Query(std::shared_ptr<Queries> of, QueryType what) : owner(std::move(of)), type(what), kind(Queries::kind_of(what))
    {
    }
    ~Query() override
    {
        std::ranges::replace(owner->active_, this, nullptr);
        owner->release_slots(*this);
    }

    std::shared_ptr<Queries> owner;
    QueryType type;
    Queries::Kind kind;
    std::vector<Queries::Slot> slots; // Not yet in `total`.
    u64 total = 0;
    u64 end_stamp = 0;
};

u64 nanoseconds(const Device& device, u64 ticks)
{
    const u32 bits = device.adapter.timestamp_bits;
    const u64 valid = bits < 64 ? ticks & ((u64{1} << bits) - 1) : ticks;
    return static_cast<u64>(static_cast<long double>(valid) * device.limits.timestampPeriod);
}

Queries::~Queries()
{
    for (const VkQueryPool pool : pools_)
        device_.vk.DestroyQueryPool(device_.handle, pool, nullptr);
}

Queries::Kind Queries::kind_of(QueryType type)
{
    switch (type) {
    case QueryType::samples_passed:
    case QueryType::any_samples_passed: return occlusion;
    case QueryType::primitives_generated: return generated;
    case QueryType::primitives_written: return written;
    default: return timer;
    }
}

// A stream-out query gives two numbers: the primitives written, and those that there were to write.
VkQueryType Queries::vulkan_type(Kind kind) const
{
    if (kind == occlusion || kind == timer)
        return kind == timer ? VK_QUERY_TYPE_TIMESTAMP : VK_QUERY_TYPE_OCCLUSION;
    return kind == generated && device_.features.primitives_generated ? VK_QUERY_TYPE_PRIMITIVES_GENERATED_EXT
                                                                      : VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT;
}

std::unique_ptr<pipe::Query> Queries::create(QueryType type)
{
    return std::make_unique<Query>(shared_from_this(), type);
}

Queries::Slot Queries::add_slot(CommandStream& stream, Query& query)
{
    std::deque<Slot>& free = free_[query.kind];
    if (free.empty() || !timeline_.has_reached(free.front().stamp)) {
        constexpr u32 pool_size = 64;
        pools_.push_back(device_.create(device_.vk.CreateQueryPool, {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr,
                                                                     0, vulkan_type(query.kind), pool_size}));
        for (u32 index = 0; index < pool_size; ++index)
            free.push_front({pools_.back(), index});
    }
    Slot slot = free.front();
    free.pop_front();
    device_.vk.ResetQueryPool(device_.handle, slot.pool, slot.index, 1);
    slot.stamp = stream.stamp;
    stream.note_work();
    stream.weight += 4096;
    return query.slots.emplace_back(slot);
}

void Queries::release_slots(Query& query)
{
    free_[query.kind].insert(free_[query.kind].end(), query.slots.begin(), query.slots.end());
    query.slots.clear();
}

void Queries::close(CommandStream& stream, Kind kind)
{
    if (open_[kind].pool)
        device_.vk.CmdEndQuery(stream.commands(), open_[kind].pool, open_[kind].index);
    open_[kind] = {};
}

void Queries::begin(CommandStream& stream, pipe::Query& base)
{
    auto& query = static_cast<Query&>(base);
    release_slots(query);
    query.total = 0;
    if (query.kind == timer) {
        const Slot slot = add_slot(stream, query);
        device_.vk.CmdWriteTimestamp2(stream.commands(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, slot.pool, slot.index);
        return;
    }
    close(stream, query.kind);
    active_[query.kind] = &query;
}

void Queries::end(CommandStream& stream, pipe::Query& base)
{
    auto& query = static_cast<Query&>(base);
    if (query.type == QueryType::timestamp) {
        begin(stream, query);
    } else if (query.kind == timer) {
        const Slot slot = add_slot(stream, query);
        device_.vk.CmdWriteTimestamp2(stream.commands(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, slot.pool, slot.index);
    } else if (active_[query.kind] == &query) {
        close(stream, query.kind);
        active_[query.kind] = nullptr;
    }
    // Even a query that counted nothing must not become available before earlier ones.
    query.end_stamp = stream.has_work() ? stream.stamp : timeline_.submitted;
}

void Queries::resume(CommandStream& stream)
{
    for (const Kind kind : {occlusion, written, generated}) {
        Query* query = active_[kind];
        if (!query || open_[kind].pool)
            continue;
        // Two queries of one Vulkan type cannot be open together.
        if (kind == generated && active_[written] && !device_.features.primitives_generated)
            continue;
        const bool precise = query->type == QueryType::samples_passed && device_.features.core.occlusionQueryPrecise;
        open_[kind] = add_slot(stream, *query);
        device_.vk.CmdBeginQuery(stream.commands(), open_[kind].pool, open_[kind].index,
                                 precise ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
    }
}

void Queries::suspend(CommandStream& stream)
{
    for (const Kind kind : {occlusion, written, generated})
        close(stream, kind);
}

u64 Queries::last_stamp(const pipe::Query& query)
{
    return static_cast<const Query&>(query).end_stamp;
}

u64 Queries::result(pipe::Query& base)
{
    auto& query = static_cast<Query&>(base);
    u64 ticks = 0;
    for (const Slot& slot : query.slots) {
        u64 values[2] = {};
        check(device_.vk.GetQueryPoolResults(device_.handle, slot.pool, slot.index, 1, sizeof values, values,
                                             sizeof values, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
        if (query.kind == timer)
            query.total = nanoseconds(device_, ticks = values[0] - ticks);
        else
            query.total += values[query.kind == generated && !device_.features.primitives_generated];
    }
    release_slots(query);
    return query.type == QueryType::any_samples_passed ? query.total != 0 : query.total;
}

} // namespace eka::zink
