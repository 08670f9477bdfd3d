// Current attribute values, and vertices given one at a time.
#include "gl_api/legacy/vertices.h"

#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/recording.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

namespace {

void set_float_attribute(Context& ctx, u32 attribute, const Vec4& value)
{
    set_current_attribute(ctx, attribute, as_attribute(value));
}

void restart_primitive(Context& ctx)
{
    require_operation(phase_of(ctx) == Phase::in_primitive, "no primitive is open");
    const GLenum mode = ctx.legacy->batch.primitives.back().mode;
    end(ctx);
    begin(ctx, mode);
}

// One value read from an array, or a restart.
struct ElementValue {
    u32 attribute = restart_marker;
    AttributeValue value{};

    void operator()(Context& ctx) const
    {
        attribute == restart_marker ? restart_primitive(ctx) : set_attribute(ctx, attribute, value);
    }
};

void run_or_record(Context& ctx, const ElementValue& value)
{
    ctx.compiling_list ? record_step(ctx, true, value) : value(ctx);
}

// The position comes last.
void read_element(Context& ctx, u32 element, FunctionRef<void(const ElementValue&)> use)
{
    const ArrayState& arrays = *ctx.bound->vertex_array;
    const auto read = [&](u32 source) {
        const bool per_instance = arrays.bindings[arrays.attributes[source].binding].divisor != 0;
        use({source, read_array_element(ctx, arrays, source, per_instance ? 0 : element)});
    };
    for (const u32 source : SetBits(arrays.enabled & ~(1u | 1u << attribute::position)))
        read(source);
    if (arrays.enabled >> arrays.source_of(0) & 1)
        read(arrays.source_of(0));
}

} // namespace

void begin(Context& ctx, GLenum mode)
{
    require_operation(phase_of(ctx) != Phase::in_primitive, "a primitive is open");
    if (is_batch_full(ctx))
        end_batch(ctx);
    begin_primitive(ctx, mode);
    set_phase(ctx, Phase::in_primitive);
}

void end(Context& ctx)
{
    require_operation(phase_of(ctx) == Phase::in_primitive, "no primitive is open");
    end_primitive(ctx);
    set_phase(ctx, Phase::batching);
}

void set_attribute(Context& ctx, u32 attribute, const AttributeValue& value)
{
    if (attribute == attribute::position || (attribute == 0 && ctx.legacy->batch.in_primitive))
        return add_vertex(ctx, value);
    if (attribute == 0 && !ctx.legacy->batch.baking)
        end_batch(ctx);
    set_current_attribute(ctx, attribute, value);
}

void record_draw(Context& ctx, const DrawCall& call)
{
    require_enum(is_primitive_mode(ctx, call.mode), "unknown primitive mode");
    std::vector<u32> indices;
    read_indices(ctx, call, indices);
    std::vector<ElementValue> values;
    for (const u32 index : indices) {
        if (index == restart_marker)
            values.emplace_back();
        else
            read_element(ctx, index + call.base_vertex, [&](const ElementValue& value) { values.push_back(value); });
    }
    const std::span kept(keep(ctx, ListArray{values.data(), std::ssize(values)}), values.size());
    record_step(ctx, true, [mode = call.mode, kept](Context& on) {
        begin(on, mode);
        for (const ElementValue& value : kept)
            value(on);
        end(on);
    });
}

namespace api {

void Begin(Context& ctx, GLenum mode)
{
    begin(ctx, mode);
}

void End(Context& ctx)
{
    end(ctx);
}

void PrimitiveRestartNV(Context& ctx)
{
    restart_primitive(ctx);
}

void ArrayElement(Context& ctx, GLint element)
{
    if (ctx.state.enabled.primitive_restart && static_cast<GLuint>(element) == ctx.state.restart_index)
        return run_or_record(ctx, ElementValue());
    require_value(element >= 0, "the index is negative");
    read_element(ctx, element, [&](const ElementValue& value) { run_or_record(ctx, value); });
}

void draw_rectangle(Context& ctx, const Vec4& corners)
{
    const auto [x1, y1, x2, y2] = corners;
    begin(ctx, GL_POLYGON);
    for (const Vec4& corner : {Vec4{x1, y1, 0, 1}, Vec4{x2, y1, 0, 1}, Vec4{x2, y2, 0, 1}, Vec4{x1, y2, 0, 1}})
        set_vertex(ctx, corner);
    end(ctx);
}

Vec4 unpack_attribute(Context& ctx, GLenum type, bool normalized, u32 count, u32 word)
{
    pipe::VertexFormat format = {pipe::VertexType::f10_11_11, static_cast<u8>(count),
                                 normalized ? pipe::VertexConversion::normalized : pipe::VertexConversion::to_float};
    if (is_one_of(type, GL_INT_2_10_10_10_REV, GL_UNSIGNED_INT_2_10_10_10_REV))
        format.type = type == GL_INT_2_10_10_10_REV ? pipe::VertexType::i2_10_10_10 : pipe::VertexType::u2_10_10_10;
    else
        require_enum(type == GL_UNSIGNED_INT_10F_11F_11F_REV && count < 4 &&
                         ctx.has(Extension::ARB_vertex_type_10f_11f_11f_rev),
                     "not a packed type");
    return as_floats(fetch_attribute(format, reinterpret_cast<const std::byte*>(&word)));
}

void set_vertex(Context& ctx, const Vec4& value)
{
    add_vertex(ctx, as_attribute(value));
}

void set_normal(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::normal, value);
}

void set_color(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::color, value);
}

void set_secondary_color(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::secondary_color, value);
}

void set_tex_coord(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::tex_coord0, value);
}

void set_multi_tex_coord(Context& ctx, GLenum unit, const Vec4& value)
{
    require_enum(unit - GL_TEXTURE0 < max_texture_coords, "the unit is not below GL_MAX_TEXTURE_COORDS");
    set_float_attribute(ctx, attribute::tex_coord0 + unit - GL_TEXTURE0, value);
}

void set_fog_coord(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::fog, value);
}

void set_color_index(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::color_index, value);
}

void set_edge_flag(Context& ctx, const Vec4& value)
{
    set_float_attribute(ctx, attribute::edge_flag, {value[0] != 0 ? 1.0F : 0.0F, 1, 1, 1});
}

void set_vertex_attrib_integer(Context& ctx, GLuint index, const IntegerVector& value)
{
    require_value(index < max_generic_attributes, "the index is not below GL_MAX_VERTEX_ATTRIBS");
    set_attribute(ctx, index, value);
}

void set_vertex_attrib(Context& ctx, GLuint index, const Vec4& value)
{
    set_vertex_attrib_integer(ctx, index, as_attribute(value));
}

} // namespace api

} // namespace eka::gl
