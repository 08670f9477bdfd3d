#include "state_tracker/objects/vertex_array.h"

#include "util/half.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace eka::gl {

namespace {

using pipe::VertexConversion;
using pipe::VertexType;

template <typename T>
T load(const std::byte* element, u32 index)
{
    T value;
    std::memcpy(&value, element + index * sizeof value, sizeof value);
    return value;
}

u32 convert_integer(i64 value, i64 greatest, VertexConversion conversion)
{
    if (conversion == VertexConversion::integer)
        return static_cast<u32>(value);
    const auto number = static_cast<double>(value);
    const bool normalized = conversion == VertexConversion::normalized;
    return std::bit_cast<u32>(static_cast<float>(normalized ? std::max(number / greatest, -1.0) : number));
}

template <typename T>
u32 fetch_integer(const std::byte* element, u32 index, VertexConversion conversion)
{
    return convert_integer(load<T>(element, index), std::numeric_limits<T>::max(), conversion);
}

u32 fetch_component(pipe::VertexFormat format, const std::byte* element, u32 index)
{
    const auto bits = [](double number) { return std::bit_cast<u32>(static_cast<float>(number)); };
    const u32 width = index == 3 ? 2 : 10;
    switch (format.type) {
    case VertexType::u8: return fetch_integer<u8>(element, index, format.conversion);
    case VertexType::i8: return fetch_integer<i8>(element, index, format.conversion);
    case VertexType::u16: return fetch_integer<u16>(element, index, format.conversion);
    case VertexType::i16: return fetch_integer<i16>(element, index, format.conversion);
    case VertexType::u32: return fetch_integer<u32>(element, index, format.conversion);
    case VertexType::i32: return fetch_integer<i32>(element, index, format.conversion);
    case VertexType::f16: return bits(half_to_float(load<u16>(element, index)));
    case VertexType::f32: return load<u32>(element, index);
    case VertexType::f64: return bits(load<double>(element, index));
    case VertexType::fixed: return bits(load<i32>(element, index) / 65536.0);
    case VertexType::u2_10_10_10:
        return convert_integer(load<u32>(element, 0) >> 10 * index & low_bits(width), low_bits(width),
                               format.conversion);
    case VertexType::i2_10_10_10: {
        const auto at_top = static_cast<i32>(load<u32>(element, 0) << (32 - width - 10 * index));
        return convert_integer(at_top >> (32 - width), low_bits(width - 1), format.conversion);
    }
    case VertexType::f10_11_11: {
        const u32 mantissa = index == 2 ? 5 : 6;
        return bits(
            unsigned_minifloat_to_float(load<u32>(element, 0) >> 11 * index & low_bits(mantissa + 5), mantissa));
    }
    }
    return 0;
}

} // namespace

ArrayFormat array_format(const pipe::Screen& screen, pipe::VertexFormat format)
{
    constexpr u8 component_sizes[] = {1, 1, 2, 2, 4, 4, 2, 4, 8, 4, 4, 4, 4};
    const u8 alignment = component_sizes[static_cast<u32>(format.type)];
    const bool packed = format.type >= VertexType::u2_10_10_10;
    return {format, static_cast<u8>(packed ? 4 : alignment * format.components), alignment, screen.supports(format)};
}

AttributeValue fetch_attribute(pipe::VertexFormat format, const std::byte* element)
{
    AttributeValue value = {0, 0, 0, format.conversion == VertexConversion::integer ? 1 : std::bit_cast<u32>(1.0F)};
    for (u32 i = 0; i < format.components; ++i)
        value[i] = fetch_component(format, element, i);
    if (format.bgra)
        std::swap(value[0], value[2]);
    return value;
}

ArrayState::ArrayState()
{
    for (u32 i = 0; i < attribute_count; ++i)
        attributes[i].binding = i;
    for (const u32 i : {attribute::normal, attribute::secondary_color})
        attributes[i].format = {{VertexType::f32, 3}, 12};
    for (const u32 i : {attribute::fog, attribute::color_index})
        attributes[i].format = {{VertexType::f32, 1}, 4};
}

} // namespace eka::gl
