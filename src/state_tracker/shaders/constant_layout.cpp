#include "state_tracker/shaders/constant_layout.h"

#include <charconv>

namespace eka::gl {

using nir::Value;

ConstantLayout::ConstantLayout(const glsl::LinkedProgram& program) : size(static_cast<u32>(program.uniform_data.size()))
{
    for (const glsl::Uniform& uniform : program.uniforms) {
        if (uniform.kind != glsl::UniformKind::state)
            continue;
        std::string name = uniform.name;
        u32 index = 0;
        if (const std::size_t open = name.find('['); open != std::string::npos) {
            std::from_chars(&name[open + 1], name.data() + name.size(), index);
            name.erase(open, name.find(']') - open + 1);
        }
        for (u32 element = 0; element < std::max(uniform.array_size, 1u); ++element) {
            const StateUniform state =
                find_state_uniform(name, index + element, uniform.offset + element * uniform.array_stride);
            if (state.write)
                uniforms.push_back(state);
        }
    }
}

u32 ConstantLayout::place(std::string_view name, u32 index, u32 bytes)
{
    const StateUniform wanted = find_state_uniform(name, index, size);
    assert(wanted.write);
    for (const StateUniform& placed : uniforms) {
        if (placed.write == wanted.write && placed.index == wanted.index && !placed.bytes)
            return placed.offset;
    }
    uniforms.push_back(wanted);
    size += align_up(bytes, 16);
    return wanted.offset;
}

void ConstantLayout::append(const std::array<float, 4>& literal, std::span<const StateUniform> pieces)
{
    u32 covered = 0;
    for (StateUniform piece : pieces) {
        covered |= low_bits(std::max(piece.bytes / 4, 1)) << piece.offset / 4;
        piece.offset += size;
        uniforms.push_back(piece);
    }
    for (const u32 component : SetBits(~covered & 0xf))
        uniforms.push_back(literal_uniform(literal[component], size + 4 * component));
    size += sizeof literal;
}

Value ConstantLayout::load(nir::Builder& b, u32 components, std::string_view name, u32 index)
{
    return load_constant(b, components, place(name, index, 16));
}

Value ConstantLayout::transform(nir::Builder& b, Value vector, std::string_view matrix, u32 index)
{
    const u32 width = b.type_of(vector).components;
    const u32 offset = place(matrix, index, 16 * width);
    Value sum;
    for (u32 column = 0; column < width; ++column) {
        const Value elements = load_constant(b, width, offset + 16 * column);
        const Value term = b.fmul(elements, b.channel(vector, column));
        sum = sum ? b.fadd(sum, term) : term;
    }
    return sum;
}

Value load_constant(nir::Builder& b, u32 components, u32 offset)
{
    return b.load_ubo({nir::Scalar::f32, components}, {}, b.imm_u32(offset), 0, 1, offset, 4 * components);
}

} // namespace eka::gl
