#include "gallium/zink_compat/context.h"

#include "gallium/zink_compat/screen.h"

#include <algorithm>

namespace eka::zink {
namespace {

using pipe::Dirty;

// Never zero.
u32 assembly_of(const pipe::Draw& draw)
{
    return static_cast<u32>(draw.topology) | draw.index_size << 8 | draw.primitive_restart << 16 | 1 << 24;
}

StreamOutCounters& counters_of(pipe::StreamOut& position)
{
    return *static_cast<StreamOut&>(position).counters;
}

u32 captured_buffers(const pipe::State& state)
{
    u32 mask = 0;
    if (state.stream_out.position) {
        for (const pipe::StreamOutput& output : static_cast<Program*>(state.program)->stream_out().outputs)
            mask |= 1 << output.buffer;
    }
    return mask;
}

} // namespace

void Context::draw(const pipe::State& state, Dirty dirty, const pipe::Draw& draw)
{
    u32 first = draw.first, count = draw.count;
    bool ready = assembly_of(draw) == assembly_ && !draw.count_from;
    if (draw.index_size) {
        // Whole blocks of memory are bound, so most changes of index buffer only change the first index.
        auto& indices = static_cast<Buffer&>(*draw.index_buffer);
        const u32 shift = draw.index_size / 2;
        const u64 available = indices.size >> shift;
        if (u64{first} + count > available) [[unlikely]] {
            first = std::min<u64>(first, available);
            count = static_cast<u32>(available - first);
        }
        if (!ready && draw.index_size == 1 && !stream_.device.features.byte_indices) [[unlikely]] {
            pipe::Draw clamped = draw;
            clamped.first = first;
            clamped.count = count;
            return draw_widened(state, dirty, clamped);
        }
        first += indices.storage.offset >> shift;
        stream_.read(indices.uses);
        ready &= indices.storage.buffer == index_buffer_ && !stream_.hazard;
    }

    dirty |= &state == last_state_ ? stale_ : stale_ | Dirty::all;
    if (dirty != Dirty::none || !ready) {
        // Should this throw, the next draw starts afresh.
        last_state_ = nullptr;
        if (!ready)
            dirty |= chores;
        prepare(state, dirty, draw);
        last_state_ = &state;
    }
    if (draws_can_merge_ && draw.instances == 1 && draw.first_instance == 0 && !draw.count_from) [[likely]]
        stream_.add_draw(first, count, draw.base_vertex);
    else
        draw_alone(draw, first, count);
}

inline void Context::prepare(const pipe::State& state, Dirty dirty, const pipe::Draw& draw)
{
    auto& program = static_cast<Program&>(*state.program);
    submit_if_heavy();
    if (has_any(dirty, Dirty::stream_out | Dirty::framebuffer | chores) || !in_pass_) [[unlikely]]
        dirty = prepare_pass(state, dirty, draw);
    if (has_any(dirty, Dirty::program)) {
        stream_.keep_alive(program.uses);
        dirty |= bindings_.set_layout(*program.layout) | dynamic_.set_color_outputs(program.color_outputs);
        draws_can_merge_ = program.draws_can_merge;
    }

    bindings_.gather(state, dirty);
    if (stream_.hazard) [[unlikely]] {
        end_pass();
        dirty |= prepare_pass(state, Dirty::none, draw);
        bindings_.gather(state, Bindings::resource_groups);
        // What remains is the draw's conflict with itself, which is the program's business.
        stream_.hazard = false;
    }
    bindings_.record();

    if (has_any(dirty, DynamicState::groups))
        dynamic_.update(state, dirty);
    const PipelineState& pipeline_state = dynamic_.pipeline_state();
    if (has_any(dirty, Dirty::program) || &pipeline_state != pipeline_state_) {
        const VkPipeline pipeline = program.pipeline(pipeline_state);
        pipeline_state_ = &pipeline_state;
        if (pipeline != pipeline_) {
            if (capture_) [[unlikely]] {
                // Capture cannot go on under another pipeline, and resuming it takes a barrier.
                end_pass();
                return prepare(state, stale_, draw);
            }
            stream_.vk.CmdBindPipeline(stream_.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_ = pipeline);
        }
    }

    if (has_any(dirty, chores) || ring_.has_filled_chunks()) [[unlikely]] {
        if (!blitting_) {
            queries_->resume(stream_);
            // The caller of a blit may hold space for a draw that is yet to come.
            ring_.retire(stream_.stamp);
        }
        if (state.stream_out.position && !capture_)
            begin_capture(state);
    }
    stale_ = Dirty::none;
}

// The rare part of preparing. Returns all the groups that the draw now has to look at.
Dirty Context::prepare_pass(const pipe::State& state, Dirty dirty, const pipe::Draw& draw)
{
    if (in_pass_ && has_any(dirty, Dirty::framebuffer) && describe_pass(state.framebuffer) != pass_)
        end_pass();
    if (has_any(dirty, Dirty::stream_out) || draw.count_from)
        end_capture();
    if (in_pass_)
        note_draw_buffers(state, draw);
    if (!in_pass_ || stream_.hazard) {
        begin_pass(state.framebuffer);
        note_draw_buffers(state, draw);
    }
    prepare_assembly(draw);
    return dirty | stale_ | chores;
}

void Context::note_draw_buffers(const pipe::State& state, const pipe::Draw& draw)
{
    if (draw.index_size)
        stream_.read(static_cast<Buffer*>(draw.index_buffer)->uses);
    if (draw.count_from)
        stream_.read(counters_of(*draw.count_from).buffer.uses);
    const u32 buffers = capture_ ? 0 : captured_buffers(state);
    if (!buffers)
        return;
    // Capture may also use one buffer twice, and count from its own position; neither is a hazard.
    bool hazard = stream_.hazard ||
                  counters_of(*state.stream_out.position).buffer.uses.of(stream_.timeline).write == stream_.stamp;
    for (const u32 index : SetBits(buffers)) {
        if (auto* buffer = static_cast<Buffer*>(state.stream_out.buffers[index].buffer))
            hazard |= buffer->uses.of(stream_.timeline).last == stream_.stamp;
    }
    stream_.hazard = hazard;
}

void Context::prepare_assembly(const pipe::Draw& draw)
{
    if (std::exchange(assembly_, assembly_of(draw)) != assembly_of(draw)) {
        dynamic_.set_topology(draw.topology, draw.index_size && draw.primitive_restart);
        stream_.set_indexed(draw.index_size != 0);
    }
    if (!draw.index_size)
        return;
    const VkBuffer buffer = static_cast<Buffer*>(draw.index_buffer)->storage.buffer;
    if (buffer != index_buffer_ || draw.index_size != index_size_) {
        constexpr VkIndexType types[] = {VK_INDEX_TYPE_UINT8_EXT, VK_INDEX_TYPE_UINT16, VK_INDEX_TYPE_UINT32};
        index_size_ = draw.index_size;
        stream_.vk.CmdBindIndexBuffer(stream_.commands(), index_buffer_ = buffer, 0, types[index_size_ / 2]);
    }
}

void Context::draw_alone(const pipe::Draw& draw, u32 first, u32 count)
{
    const VkCommandBuffer commands = stream_.commands();
    stream_.weight += 1024;
    if (draw.count_from) {
        const StreamOutCounters& counters = counters_of(*draw.count_from);
        if (counters.valid & 1)
            stream_.vk.CmdDrawIndirectByteCountEXT(commands, draw.instances, draw.first_instance,
                                                   counters.buffer.storage.buffer, counters.buffer.storage.offset, 0,
                                                   counters.stride);
    } else if (draw.index_size) {
        stream_.vk.CmdDrawIndexed(commands, count, draw.instances, first, draw.base_vertex, draw.first_instance);
    } else {
        stream_.vk.CmdDraw(commands, count, draw.instances, first, draw.first_instance);
    }
}

void Context::draw_widened(const pipe::State& state, Dirty dirty, const pipe::Draw& draw)
{
    auto& narrow = static_cast<Buffer&>(*draw.index_buffer);
    wait_for(narrow.uses, &Use::write);
    const pipe::Transient space = allocate_transient(u64{draw.count} * 2, 2);
    const auto* indices = reinterpret_cast<const u8*>(narrow.storage.data) + draw.first;
    std::transform(indices, indices + draw.count, reinterpret_cast<u16*>(space.data),
                   [&](u8 index) -> u16 { return draw.primitive_restart && index == 0xff ? 0xffff : index; });
    pipe::Draw wide = draw;
    wide.index_size = 2;
    wide.index_buffer = space.buffer;
    wide.first = static_cast<u32>(space.offset / 2);
    Context::draw(state, dirty, wide);
}

std::unique_ptr<pipe::StreamOut> Context::create_stream_out()
{
    auto position = std::make_unique<StreamOut>();
    position->counters = std::make_shared<StreamOutCounters>(screen_);
    return position;
}

void Context::restart_stream_out(pipe::StreamOut& position)
{
    if (capture_.get() == &counters_of(position))
        end_capture();
    counters_of(position).valid = 0;
}

u32 Context::captured_vertices(pipe::StreamOut& position)
{
    StreamOutCounters& counters = counters_of(position);
    end_capture();
    if (!(counters.valid & 1) || counters.stride == 0)
        return 0;
    wait_for(counters.buffer.uses, &Use::write);
    return *reinterpret_cast<const u32*>(counters.buffer.storage.data) / counters.stride;
}

void Context::begin_capture(const pipe::State& state)
{
    captured_buffers_ = captured_buffers(state);
    if (!captured_buffers_)
        return;
    capture_ = static_cast<StreamOut&>(*state.stream_out.position).counters;
    Buffer& counters = capture_->buffer;
    const VkCommandBuffer commands = stream_.commands();
    VkBuffer resumed[pipe::max_stream_out_buffers] = {};
    VkDeviceSize offsets[pipe::max_stream_out_buffers] = {};
    for (const u32 index : SetBits(captured_buffers_)) {
        pipe::BufferRange range = state.stream_out.buffers[index];
        if (!range.buffer || !range.size)
            range = {&counters, 0, 0};
        auto& buffer = static_cast<Buffer&>(*range.buffer);
        stream_.write(buffer.uses);
        buffer.written_end = std::max(buffer.written_end, range.offset + range.size);
        const VkDeviceSize start = buffer.storage.offset + range.offset;
        stream_.vk.CmdBindTransformFeedbackBuffersEXT(commands, index, 1, &buffer.storage.buffer, &start, &range.size);
        resumed[index] = capture_->valid >> index & 1 ? counters.storage.buffer : VK_NULL_HANDLE;
        offsets[index] = counters.storage.offset + 4 * index;
    }
    stream_.write(counters.uses);
    stream_.hazard = false; // note_draw_buffers has looked.
    capture_->stride = static_cast<Program*>(state.program)->stream_out().strides[0];
    stream_.vk.CmdBeginTransformFeedbackEXT(commands, 0, std::bit_width(captured_buffers_), resumed, offsets);
}

void Context::end_capture()
{
    if (!capture_)
        return;
    VkBuffer counters[pipe::max_stream_out_buffers] = {};
    VkDeviceSize offsets[pipe::max_stream_out_buffers] = {};
    for (const u32 index : SetBits(captured_buffers_)) {
        counters[index] = capture_->buffer.storage.buffer;
        offsets[index] = capture_->buffer.storage.offset + 4 * index;
    }
    stream_.vk.CmdEndTransformFeedbackEXT(stream_.commands(), 0, std::bit_width(captured_buffers_), counters, offsets);
    capture_->valid |= captured_buffers_;
    capture_.reset();
    // What was captured may already be bound for reading.
    stale_ |= Bindings::resource_groups | chores;
}

} // namespace eka::zink
