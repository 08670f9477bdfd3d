#include "nir_core/shader.h"

#include <algorithm>

namespace eka::nir {

Body::Body()
{
    static constexpr Instr absent{Op::return_, {}, 0, 0};
    instrs_.push_back(&absent);
}

Value Body::append(Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices)
{
    assert(sources.size() <= 0xffff);
    auto* instr = new (arena_.allocate(sizeof(Instr) + sources.size_bytes() + indices.size_bytes()))
        Instr{op, type, static_cast<u16>(sources.size()), static_cast<u16>(indices.size())};
    // Loops, because there are too few words to pay for a call to memcpy.
    auto* next_source = reinterpret_cast<Value*>(instr + 1);
    for (const Value source : sources)
        new (next_source++) Value(source);
    auto* next_index = reinterpret_cast<u32*>(next_source);
    for (const u32 index : indices)
        new (next_index++) u32(index);
    instrs_.push_back(instr);
    return {size() - 1};
}

Shader::Shader(Stage of) : stage(of), arenas{std::make_shared<Arena>()}
{
    functions.push_back(std::make_unique<Function>());
    functions.front()->name = "main";
}

u32 Shader::add_variable(const Variable& variable)
{
    variables.push_back(variable);
    return static_cast<u32>(variables.size()) - 1;
}

Shader Shader::clone() const
{
    Shader copy(stage);
    copy.declared = declared;
    copy.usage = usage;
    copy.variables = variables;
    copy.arenas.insert(copy.arenas.end(), arenas.begin(), arenas.end());
    copy.functions.clear();
    for (const auto& function : functions) {
        Function& twin = *copy.functions.emplace_back(std::make_unique<Function>());
        twin.name = function->name;
        twin.parameters = function->parameters;
        twin.body.reserve(function->body.size());
        for (const Value value : function->body) {
            const Instr& instr = function->body[value];
            twin.body.append(instr.op, instr.type, instr.sources(), instr.indices());
        }
    }
    return copy;
}

const Type& deref_type(const Shader& shader, const Function& function, const Body& body, Value deref)
{
    const Instr& instr = body[deref];
    switch (instr.op) {
    case Op::deref_var: return *shader.variables[instr.index(Index::variable)].type;
    case Op::deref_param: return *function.parameters[instr.index(Index::parameter)];
    case Op::deref_struct: return deref_type(shader, function, body, instr.source(0)).child(instr.index(Index::field));
    default: return deref_type(shader, function, body, instr.source(0)).child(0);
    }
}

const Instr& deref_root(const Body& body, Value deref)
{
    while (body[deref].source_count > 0)
        deref = body[deref].source(0);
    return body[deref];
}

} // namespace eka::nir
