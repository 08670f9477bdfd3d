// GL lists a uniform for each basic type or array of one, so structs and outer arrays are spelled out.
#include "glsl_link/uniforms/uniforms.h"

#include <algorithm>
#include <cstring>

namespace eka::glsl {
namespace {

class Reflector {
public:
    Reflector(LinkedProgram& program, const UniformStorage& storage, const Uniform& model)
        : program_(program), storage_(storage), model_(model), initializer_(storage.shared->variable.initializer)
    {
    }

    // `copy` counts through the arrays around this part.
    void add(const std::string& name, const MemoryLayout& layout, u32 offset, u32 copy)
    {
        const Type& type = *layout.type;
        if (type.has_fields()) {
            for (u32 i = 0; i < type.fields.size(); ++i)
                add(name + (name.empty() ? "" : ".") + std::string(type.fields[i].name), layout.children[i],
                    offset + layout.children[i].offset, copy);
        } else if (type.is_array() && (type.element->is_array() || type.element->has_fields())) {
            for (u32 i = 0; i < type.length; ++i)
                add(fmt::format("{}[{}]", name, i), layout.children[0], offset + i * layout.stride,
                    copy * type.length + i);
        } else if (is_used(type.leaf_count())) {
            add_entry(name, layout, offset, copy * type.flat_length());
        }
    }

private:
    bool is_used(u32 leaves)
    {
        if (storage_.used_leaves.empty())
            return true;
        const auto first = storage_.used_leaves.begin() + std::exchange(next_leaf_, next_leaf_ + leaves);
        return std::find(first, first + leaves, true) != first + leaves;
    }

    void add_entry(const std::string& name, const MemoryLayout& layout, u32 offset, u32 first_copy)
    {
        const MemoryLayout& element = layout.type->is_array() ? layout.children[0] : layout;
        Uniform& uniform = program_.uniforms.emplace_back(model_);
        uniform.name = layout.type->is_array() ? name + "[0]" : name;
        uniform.type = element.type;
        uniform.array_size = layout.type->length;
        if (element.type->base == BaseType::sampler) {
            uniform.kind = UniformKind::sampler;
            uniform.owner = element.first_sampler + first_copy;
        } else if (element.type->base == BaseType::atomic_uint) {
            uniform.offset += 4 * first_copy;
            uniform.array_stride = uniform.array_size ? 4 : 0;
        } else {
            uniform.offset = offset;
            uniform.array_stride = uniform.array_size ? layout.stride : 0;
            uniform.matrix_stride = element.stride;
            uniform.row_major = element.row_major;
            initialize(uniform);
        }
    }

    void initialize(const Uniform& uniform)
    {
        const u32 words = uniform.type->value_type().words();
        for (u32 element = 0; !initializer_.empty() && element < std::max(uniform.array_size, 1u); ++element) {
            for (u32 column = 0; column < uniform.type->columns; ++column) {
                const u32 offset = uniform.offset + element * uniform.array_stride + column * uniform.matrix_stride;
                std::memcpy(&program_.uniform_data[offset], initializer_.data(), words * sizeof(u32));
                initializer_ = initializer_.subspan(words);
            }
        }
    }

    LinkedProgram& program_;
    const UniformStorage& storage_;
    const Uniform& model_;
    std::span<const u32> initializer_; // What is left of it.
    u32 next_leaf_ = 0;
};

} // namespace

void reflect_uniform(LinkedProgram& program, UniformStorage& storage, const Uniform& model)
{
    const SharedVariable& shared = *storage.shared;
    storage.first_uniform = static_cast<u32>(program.uniforms.size());
    Reflector(program, storage, model)
        .add(std::string(shared.variable.name.empty() ? "" : shared.name()), storage.layout, storage.layout.offset, 0);
    storage.uniform_count = static_cast<u32>(program.uniforms.size()) - storage.first_uniform;
}

} // namespace eka::glsl
