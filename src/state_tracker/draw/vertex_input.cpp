// Each shader input gets a vertex buffer of its own, so that the layout changes only with formats and strides.
#include "state_tracker/draw/draw.h"

#include <cstring>

namespace eka::gl {

namespace {

constexpr u32 current_ring_size = 64 * 1024;

void set_layout(DrawState& draw, u32 input, u32 slot, pipe::VertexFormat format, pipe::VertexStep step)
{
    pipe::VertexLayout& layout = draw.state.vertex_layout;
    const pipe::VertexAttribute attribute = {format, static_cast<u16>(slot), 0};
    if (std::bit_cast<u64>(layout.attributes[input]) == std::bit_cast<u64>(attribute) && layout.steps[slot] == step)
        return;
    layout.attributes[input] = attribute;
    layout.steps[slot] = step;
    draw.pipe_dirty |= pipe::Dirty::vertex_layout;
}

u32 slot_of(const DrawState& draw, u32 input)
{
    return draw.state.vertex_layout.attributes[input].buffer;
}

// What an array becomes when it is uploaded.
ArrayFormat uploaded_format(const ArrayFormat& array)
{
    if (array.native)
        return {array.format, align_up<u8>(array.size, 4)};
    if (array.format.conversion != pipe::VertexConversion::integer)
        return {};
    const bool is_signed = static_cast<u32>(array.format.type) % 2 != 0;
    return {{is_signed ? pipe::VertexType::i32 : pipe::VertexType::u32, 4, pipe::VertexConversion::integer}};
}

void pack_arrays(Context& ctx)
{
    DrawState& draw = *ctx.draw;
    const ArrayState& arrays = arrays_to_draw(ctx);
    const u32 inputs = draw.variant->inputs;
    u32 slot = 0;
    draw.uploaded_inputs = draw.current_inputs = 0;
    draw.reads_locked_buffer = false;
    for (const u32 input : SetBits(inputs)) {
        const u32 source = arrays.source_of(input);
        const ArrayAttribute& attribute = arrays.attributes[source];
        const ArrayBinding& binding = arrays.bindings[attribute.binding];
        const Buffer* buffer = binding.buffer.get();
        const u64 offset = binding.offset + attribute.relative_offset;
        // An array with nothing behind it gives the current value instead of a fault.
        if (!(arrays.enabled >> source & 1) || (buffer ? offset >= buffer->size : !binding.offset || ctx.is_core())) {
            draw.current_inputs |= 1u << input;
            set_layout(draw, input, slot, draw.variant->natural_format(input), {});
        } else if (buffer && attribute.format.native && binding.stride <= max_vertex_stride &&
                   !((offset | binding.stride) & (attribute.format.alignment - 1u))) {
            set_layout(draw, input, slot, attribute.format.format, {binding.stride, binding.divisor});
            draw.state.vertex_buffers[slot] = {buffer->storage.get(), offset};
        } else {
            draw.uploaded_inputs |= 1u << input;
            const ArrayFormat uploaded = uploaded_format(attribute.format);
            set_layout(draw, input, slot, uploaded.format, {uploaded.size, binding.divisor});
        }
        draw.reads_locked_buffer |= buffer && buffer->is_locked() && arrays.enabled >> source & 1;
        ++slot;
    }
    pipe::VertexLayout& layout = draw.state.vertex_layout;
    if (std::exchange(layout.attribute_mask, inputs) != inputs)
        draw.pipe_dirty |= pipe::Dirty::vertex_layout;
    layout.buffer_count = slot;
    draw.pipe_dirty |= pipe::Dirty::vertex_buffers;
}

void upload_current_values(Context& ctx)
{
    DrawState& draw = *ctx.draw;
    const u32 size = std::popcount(draw.current_inputs) * sizeof(AttributeValue);
    if (!draw.current_values)
        draw.current_values = ctx.screen.create_buffer(current_ring_size, pipe::BufferUsage::stream);
    if (draw.current_end + size > current_ring_size) {
        ctx.pipe->discard_buffer(*draw.current_values);
        draw.current_end = 0;
    }
    const pipe::BufferRange range = {draw.current_values.get(), draw.current_end, size};
    constexpr pipe::MapFlags flags = pipe::MapFlags::write | pipe::MapFlags::unsynchronized;
    std::byte* out = ctx.pipe->map_buffer(range, flags);
    for (const u32 input : SetBits(draw.current_inputs)) {
        std::memcpy(out, &ctx.bound->current_attributes[input == attribute::position ? 0 : input],
                    sizeof(AttributeValue));
        out += sizeof(AttributeValue);
    }
    ctx.pipe->unmap_buffer(range, flags);
    draw.current_offset = std::exchange(draw.current_end, draw.current_end + size);
    draw.current_uploaded = draw.current_inputs;
}

template <u32 Size>
void copy_elements(const std::byte* from, u64 stride, std::byte* to, u64 count)
{
    for (u64 i = 0; i < count; ++i)
        std::memcpy(to + i * Size, from + i * stride, Size);
}

void convert_elements(const ArrayFormat& format, const std::byte* from, u64 stride, std::byte* to, u64 count)
{
    switch (format.native ? format.size : 0) {
    case 4: return copy_elements<4>(from, stride, to, count);
    case 8: return copy_elements<8>(from, stride, to, count);
    case 12: return copy_elements<12>(from, stride, to, count);
    case 16: return copy_elements<16>(from, stride, to, count);
    }
    const u32 size = uploaded_format(format).size;
    for (u64 i = 0; i < count; ++i, from += stride, to += size) {
        if (format.native)
            std::memcpy(to, from, format.size);
        else
            std::memcpy(to, fetch_attribute(format.format, from).data(), size);
    }
}

// Shows `use` the first of `count` elements, and how many of them exist.
void read_elements(Context& ctx, const ArrayState& arrays, u32 source, u64 first, u64 count,
                   FunctionRef<void(const std::byte*, u64)> use)
{
    const ArrayAttribute& attribute = arrays.attributes[source];
    const ArrayBinding& binding = arrays.bindings[attribute.binding];
    const u64 start = binding.offset + attribute.relative_offset + first * binding.stride;
    if (!binding.buffer)
        return use(reinterpret_cast<const std::byte*>(start), binding.offset ? count : 0);
    if (start >= binding.buffer->size || binding.buffer->size - start < attribute.format.size)
        return;
    if (binding.stride)
        count = std::min(count, (binding.buffer->size - start - attribute.format.size) / binding.stride + 1);
    read_buffer(ctx, *binding.buffer, start, (count - 1) * binding.stride + attribute.format.size,
                [&](const std::byte* bytes) { use(bytes, count); });
}

} // namespace

void pack_vertex_input(Context& ctx, Dirty dirty)
{
    DrawState& draw = *ctx.draw;
    if (has_any(dirty, Dirty::vertex_arrays))
        pack_arrays(ctx);
    if (has_any(dirty, Dirty::current_attributes))
        draw.current_uploaded = 0;
    if (!draw.current_inputs)
        return;
    if (draw.current_uploaded != draw.current_inputs)
        upload_current_values(ctx);
    u32 offset = draw.current_offset;
    for (const u32 input : SetBits(draw.current_inputs)) {
        draw.state.vertex_buffers[slot_of(draw, input)] = {draw.current_values.get(), offset};
        offset += sizeof(AttributeValue);
    }
    draw.pipe_dirty |= pipe::Dirty::vertex_buffers;
}

AttributeValue read_array_element(Context& ctx, const ArrayState& arrays, u32 attribute, u32 element)
{
    AttributeValue value = as_attribute({0, 0, 0, 1});
    read_elements(ctx, arrays, attribute, element, 1, [&](const std::byte* bytes, u64 count) {
        if (count)
            value = fetch_attribute(arrays.attributes[attribute].format.format, bytes);
    });
    return value;
}

void use_interleaved_values(ArrayState& arrays, u32 attributes, Buffer* buffer, const AttributeValue* values,
                            const Variant& variant)
{
    arrays.enabled |= attributes;
    auto offset = reinterpret_cast<std::uintptr_t>(values);
    const u32 stride = std::popcount(attributes) * sizeof(AttributeValue);
    for (const u32 attribute : SetBits(attributes)) {
        arrays.attributes[attribute] = {{variant.natural_format(attribute)}, attribute};
        arrays.bindings[attribute] = {buffer, offset, stride};
        offset += sizeof(AttributeValue);
    }
}

void upload_arrays(Context& ctx, pipe::Draw& packed, u32 lowest, u32 highest)
{
    DrawState& draw = *ctx.draw;
    const ArrayState& arrays = arrays_to_draw(ctx);
    // Renumbering the vertices from zero saves the space before the lowest, but a shader could see it, and arrays
    // that stay in their buffers would have to follow.
    const bool renumbers =
        !draw.variant->reads_ids && (draw.uploaded_inputs | draw.current_inputs) == draw.variant->inputs;
    for (const u32 input : SetBits(draw.uploaded_inputs)) {
        const u32 source = arrays.source_of(input);
        const ArrayAttribute& attribute = arrays.attributes[source];
        const ArrayBinding& binding = arrays.bindings[attribute.binding];
        const u64 first = binding.divisor ? packed.first_instance : lowest;
        const u64 count =
            binding.divisor ? divide_round_up<u64>(packed.instances, binding.divisor) : u64{highest} - lowest + 1;
        const u64 size = uploaded_format(attribute.format).size;
        const u64 skipped = renumbers && !binding.divisor ? 0 : first * size;
        require(skipped + count * size <= ctx.caps.max_buffer_size, GL_OUT_OF_MEMORY,
                "the draw's vertices span too much memory");
        const pipe::Transient space = ctx.pipe->allocate_transient(skipped + count * size, 16);
        read_elements(ctx, arrays, source, first, count, [&](const std::byte* bytes, u64 available) {
            convert_elements(attribute.format, bytes, binding.stride, space.data + skipped, available);
        });
        draw.state.vertex_buffers[slot_of(draw, input)] = {space.buffer, space.offset};
    }
    draw.pipe_dirty |= pipe::Dirty::vertex_buffers;
    if (renumbers && packed.index_size)
        packed.base_vertex = static_cast<i32>(static_cast<u32>(packed.base_vertex) - lowest);
    else if (renumbers)
        packed.first -= lowest;
}

} // namespace eka::gl
