#include "gl_api/families.h"
#include "gl_api/objects/lookup.h"
#include "state_tracker/images/images.h"

#include <cstring>

namespace eka::gl::api {

namespace {

using nir::BaseType;

constexpr u32 column_stride = 16;

// By UniformScalar.
constexpr BaseType base_types[] = {BaseType::float_, BaseType::int_, BaseType::uint_};

void set_samplers(Context& ctx, Executable& executable, const UniformSlot& slot, std::span<const GLint> units)
{
    for (const GLint unit : units)
        require_value(unit >= 0 && static_cast<u32>(unit) < max_texture_units, "there is no such texture unit");
    const auto first = executable.sampler_units.begin() + slot.offset;
    if (std::equal(units.begin(), units.end(), first))
        return;
    std::copy(units.begin(), units.end(), first);
    const bool conflicted = executable.samplers_conflict;
    executable.check_samplers();
    ctx.dirty |= conflicted == executable.samplers_conflict ? Dirty::textures : Dirty::program;
}

// Whatever is not a plain copy: booleans, transposed and padded matrices, arrays with gaps.
[[gnu::noinline]] void scatter(u8* out, const UniformSlot& slot, u32 count, UniformShape shape, const u32* words)
{
    for (u32 element = 0; element < count; ++element, out += slot.stride, words += shape.rows * shape.columns) {
        for (u32 column = 0; column < shape.columns; ++column) {
            for (u32 row = 0; row < shape.rows; ++row) {
                u32 word;
                std::memcpy(&word,
                            words + (shape.transposed ? row * shape.columns + column : column * shape.rows + row),
                            sizeof word);
                if (slot.base == BaseType::bool_)
                    word = shape.scalar == UniformScalar::f ? std::bit_cast<float>(word) != 0 : word != 0;
                std::memcpy(out + column * column_stride + row * sizeof word, &word, sizeof word);
            }
        }
    }
}

template <u32 Bytes>
void store(Context& ctx, u8* out, const void* values)
{
    if (std::memcmp(out, values, Bytes) == 0)
        return;
    std::memcpy(out, values, Bytes);
    ctx.dirty |= Dirty::uniforms;
}

[[gnu::noinline]] void set_inactive_uniform(Context& ctx, GLint location, GLsizei count)
{
    const std::vector<glsl::UniformLocation>& locations = ctx.bound->executable->linked->locations;
    require_operation(bool(ctx.bound->program), "no program is in use");
    require_value(count >= 0, "the count is negative");
    require_operation(location == -1 || (static_cast<u32>(location) < locations.size() &&
                                         locations[location].uniform == glsl::UniformLocation::inactive),
                      "the program has no such location");
}

} // namespace

void set_uniform(Context& ctx, GLint location, GLsizei given_count, UniformShape shape, const void* values)
{
    Executable& executable = *ctx.bound->executable;
    if (static_cast<u32>(location) >= executable.slots.size() || executable.slots[location].base == BaseType::void_ ||
        given_count < 0) [[unlikely]]
        return set_inactive_uniform(ctx, location, given_count);
    const UniformSlot& slot = executable.slots[location];
    require_operation(slot.rows == shape.rows && slot.columns == shape.columns, "the uniform has another size");
    require_operation(given_count <= 1 || slot.is_array, "the uniform is not an array");
    const u32 count = std::min<u32>(given_count, slot.elements);
    if (slot.base != base_types[static_cast<u32>(shape.scalar)] && slot.base != BaseType::bool_) {
        require_operation(slot.base == BaseType::sampler && shape.scalar == UniformScalar::i,
                          "the uniform has another type");
        return set_samplers(ctx, executable, slot, {static_cast<const GLint*>(values), count});
    }

    u8* out = executable.uniform_data.data() + slot.offset;
    const bool plain = slot.base != BaseType::bool_ && !shape.transposed;
    if (plain && count == 1 && shape.columns == 1) {
        switch (shape.rows) {
        case 1: return store<4>(ctx, out, values);
        case 2: return store<8>(ctx, out, values);
        case 3: return store<12>(ctx, out, values);
        default: return store<16>(ctx, out, values);
        }
    }
    if (plain && shape.rows == 4)
        std::memcpy(out, values, std::size_t{count} * shape.columns * column_stride);
    else
        scatter(out, slot, count, shape, static_cast<const u32*>(values));
    ctx.dirty |= Dirty::uniforms;
}

void get_uniform(Context& ctx, GLuint program, GLint location, Results out)
{
    const Executable& executable = linked_executable(ctx, program);
    require_operation(static_cast<u32>(location) < executable.slots.size() &&
                          executable.slots[location].base != BaseType::void_,
                      "the program has no such location");
    const UniformSlot& slot = executable.slots[location];
    if (slot.base == BaseType::sampler)
        return out.integer(executable.sampler_units[slot.offset]);
    for (u32 i = 0; i < u32{slot.rows} * slot.columns; ++i) {
        u32 word;
        std::memcpy(&word,
                    &executable.uniform_data[slot.offset + i / slot.rows * column_stride + i % slot.rows * sizeof word],
                    sizeof word);
        switch (slot.base) {
        case BaseType::float_: out.number(std::bit_cast<float>(word)); break;
        case BaseType::int_: out.integer(static_cast<i32>(word)); break;
        case BaseType::bool_: out.integer(word != 0); break;
        default: out.integer(word);
        }
    }
}

void UniformBlockBinding(Context& ctx, GLuint program, GLuint index, GLuint binding)
{
    Executable* executable = shader_object<Program>(ctx, program).executable.get();
    require_value(executable && index < executable->block_bindings.size(), "no active block has the index");
    require_value(binding < ctx.limits.uniform_buffer_bindings,
                  "the binding is not below GL_MAX_UNIFORM_BUFFER_BINDINGS");
    ctx.set(executable->block_bindings[index], binding, Dirty::uniform_buffers);
}

} // namespace eka::gl::api
