#include "state_tracker/images/client_format.h"

#include <algorithm>

namespace eka::gl {
namespace {

struct FormatRow {
    GLenum name, integer_name;
    std::string_view channels; // In the order of the elements.
    Since since;
};

constexpr Since legacy_and_es = {0, never, 0};

constexpr FormatRow formats[] = {
    {GL_RGBA, GL_RGBA_INTEGER, "rgba", everywhere},
    {GL_RGB, GL_RGB_INTEGER, "rgb", everywhere},
    {GL_BGRA, GL_BGRA_INTEGER, "bgra", everywhere},
    {GL_RED, GL_RED_INTEGER, "r", everywhere},
    {GL_RG, GL_RG_INTEGER, "rg", everywhere},
    {GL_BGR, GL_BGR_INTEGER, "bgr", desktop_only},
    {GL_GREEN, GL_GREEN_INTEGER, "g", desktop_only},
    {GL_BLUE, GL_BLUE_INTEGER, "b", desktop_only},
    {GL_ABGR_EXT, GL_NONE, "abgr", desktop_only},
    {GL_ALPHA, GL_ALPHA_INTEGER, "a", everywhere},
    {GL_LUMINANCE, GL_LUMINANCE_INTEGER_EXT, "r", legacy_and_es},
    {GL_LUMINANCE_ALPHA, GL_LUMINANCE_ALPHA_INTEGER_EXT, "ra", legacy_and_es},
    {GL_COLOR_INDEX, GL_NONE, "r", compatibility_only},
    {GL_STENCIL_INDEX, GL_NONE, "r", everywhere},
    {GL_DEPTH_COMPONENT, GL_NONE, "r", everywhere},
    {GL_DEPTH_STENCIL, GL_NONE, "r", everywhere},
};

struct TypeRow {
    GLenum name;
    u8 bytes;
    ChannelKind kind;
    Since since;
    std::array<u8, 4> packed_bits{}; // By element.
    bool reversed = false;           // The first element has the lowest bits.

    u32 packed_elements() const { return 4 - std::ranges::count(packed_bits, 0); }
};

using enum ChannelKind;

constexpr TypeRow types[] = {
    {GL_UNSIGNED_BYTE, 1, unorm, everywhere},
    {GL_FLOAT, 4, sfloat, everywhere},
    {GL_BYTE, 1, snorm, everywhere},
    {GL_UNSIGNED_SHORT, 2, unorm, everywhere},
    {GL_SHORT, 2, snorm, everywhere},
    {GL_UNSIGNED_INT, 4, unorm, everywhere},
    {GL_INT, 4, snorm, everywhere},
    {GL_HALF_FLOAT, 2, sfloat, everywhere},
    {GL_HALF_FLOAT_OES, 2, sfloat, es_only},
    {GL_BITMAP, 1, unorm, compatibility_only},
    {GL_UNSIGNED_BYTE_3_3_2, 1, unorm, desktop_only, {3, 3, 2}},
    {GL_UNSIGNED_BYTE_2_3_3_REV, 1, unorm, desktop_only, {3, 3, 2}, true},
    {GL_UNSIGNED_SHORT_5_6_5, 2, unorm, everywhere, {5, 6, 5}},
    {GL_UNSIGNED_SHORT_5_6_5_REV, 2, unorm, desktop_only, {5, 6, 5}, true},
    {GL_UNSIGNED_SHORT_4_4_4_4, 2, unorm, everywhere, {4, 4, 4, 4}},
    {GL_UNSIGNED_SHORT_4_4_4_4_REV, 2, unorm, desktop_only, {4, 4, 4, 4}, true},
    {GL_UNSIGNED_SHORT_5_5_5_1, 2, unorm, everywhere, {5, 5, 5, 1}},
    {GL_UNSIGNED_SHORT_1_5_5_5_REV, 2, unorm, desktop_only, {5, 5, 5, 1}, true},
    {GL_UNSIGNED_INT_8_8_8_8, 4, unorm, desktop_only, {8, 8, 8, 8}},
    {GL_UNSIGNED_INT_8_8_8_8_REV, 4, unorm, desktop_only, {8, 8, 8, 8}, true},
    {GL_UNSIGNED_INT_10_10_10_2, 4, unorm, desktop_only, {10, 10, 10, 2}},
    {GL_UNSIGNED_INT_2_10_10_10_REV, 4, unorm, everywhere, {10, 10, 10, 2}, true},
    {GL_UNSIGNED_INT_10F_11F_11F_REV, 4, ufloat, everywhere, {11, 11, 10}, true},
    {GL_UNSIGNED_INT_5_9_9_9_REV, 4, shared_exponent, everywhere, {9, 9, 9}, true},
    {GL_UNSIGNED_INT_24_8, 4, unorm, everywhere, {24, 8}},
    {GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8, sfloat, everywhere, {32, 32}, true},
};

ChannelKind unnormalized(ChannelKind kind)
{
    return kind == unorm ? uint : kind == snorm ? sint : kind;
}

void check_pair(const Context& ctx, const ClientFormat& client, const FormatRow& format, const TypeRow& type)
{
    const u32 packed = type.packed_elements();
    const GLenum enum_on_desktop = ctx.is_es() ? GL_INVALID_OPERATION : GL_INVALID_ENUM;
    require_enum(!client.is_bitmap() || client.base == GL_COLOR_INDEX || client.base == GL_STENCIL_INDEX,
                 "GL_BITMAP needs an index format");
    require(client.base != GL_DEPTH_STENCIL || packed == 2, enum_on_desktop,
            "GL_DEPTH_STENCIL needs a packed depth and stencil type");
    if (packed == 2) {
        require_operation(client.base == GL_DEPTH_STENCIL, "the type needs the format GL_DEPTH_STENCIL");
    } else if (packed == 3) {
        require_operation(client.base == GL_RGB && (type.kind == unorm || !client.integer),
                          "the type needs the format GL_RGB");
    } else if (packed == 4) {
        require_operation(format.channels.size() == 4, "the type needs a format of four components");
    }
    require(!client.integer || type.kind != sfloat, enum_on_desktop, "an integer format cannot have a float type");
}

} // namespace

ClientFormat client_format(const Context& ctx, GLenum format, GLenum type)
{
    const FormatRow* format_row = std::ranges::find_if(
        formats, [&](const FormatRow& row) { return format == row.name || (format && format == row.integer_name); });
    const TypeRow* type_row = std::ranges::find(types, type, &TypeRow::name);
    require_enum(format_row != std::end(formats) && ctx.has(format_row->since), "invalid format");
    require_enum(type_row != std::end(types) && ctx.has(type_row->since), "invalid type");

    ClientFormat client{.format = format,
                        .type = type,
                        .base = format_row->name,
                        .integer = format != format_row->name,
                        .element_bytes = std::min<u8>(type_row->bytes, 4)};
    check_pair(ctx, client, *format_row, *type_row);

    const bool packed = type_row->packed_elements() > 0;
    const auto element_layout = [&](PixelLayout& layout, u32 element, u32 channel) {
        layout.bytes = packed ? type_row->bytes : type_row->bytes * format_row->channels.size();
        layout.bits[channel] = packed ? type_row->packed_bits[element] : 8 * type_row->bytes;
        u32 before = 0;
        for (u32 i = 0; i < element; ++i)
            before += packed ? type_row->packed_bits[i] : 8 * type_row->bytes;
        layout.shift[channel] =
            packed && !type_row->reversed ? 8 * layout.bytes - before - layout.bits[channel] : before;
    };
    for (u32 i = 0; i < format_row->channels.size(); ++i)
        element_layout(client.layout, i, std::string_view("rgba").find(format_row->channels[i]));
    const bool is_index = client.base == GL_COLOR_INDEX || client.base == GL_STENCIL_INDEX;
    client.layout.kind = client.integer || is_index ? unnormalized(type_row->kind) : type_row->kind;

    if (client.is_luminance()) {
        client.expand = {Channel::r, Channel::r, Channel::r, Channel::a};
    } else if (client.base == GL_DEPTH_COMPONENT) {
        client.aspects = Aspect::depth;
    } else if (client.base == GL_STENCIL_INDEX) {
        client.aspects = Aspect::stencil;
        client.stencil_layout = client.layout;
    } else if (client.base == GL_DEPTH_STENCIL) {
        client.aspects = Aspect::depth_stencil;
        client.stencil_layout.kind = uint;
        element_layout(client.stencil_layout, 1, 0);
    }
    return client;
}

bool is_integer_format(GLenum format)
{
    return format != GL_NONE && std::ranges::count(formats, format, &FormatRow::integer_name) > 0;
}

std::pair<GLenum, GLenum> natural_format_and_type(const Context& ctx, const InternalFormat& format)
{
    const PixelLayout& layout = format.layout();
    const GLenum base = format.is(FormatTrait::legacy) && ctx.is_desktop() ? GL_RGBA : format.base;
    const FormatRow& row = *std::ranges::find(formats, base, &FormatRow::name);
    if (format.is_integer())
        return {row.integer_name, format.es_types[0]    ? format.es_types[0]
                                  : layout.kind == sint ? GL_INT
                                                        : GL_UNSIGNED_INT};
    if (format.es_types[0])
        return {base, format.es_types[0]};
    const bool is_bytes = layout.kind == unorm && layout.bits[0] == 8;
    return {base, is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT};
}

} // namespace eka::gl
