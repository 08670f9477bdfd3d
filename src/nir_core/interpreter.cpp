#include "nir_core/interpreter.h"

#include "nir_core/structure.h"

namespace eka::nir {
namespace {

// A deref's value is the position of its first leaf in the interpreter's memory.
class Interpreter {
public:
    Interpreter(const Shader& shader, Environment environment, u64 max_steps)
        : shader_(shader), environment_(environment), steps_left_(max_steps)
    {
        for (const Variable& variable : shader.variables) {
            addresses_.push_back(memory_.size());
            const u32* words = variable.initializer.empty() ? nullptr : variable.initializer.data();
            add_leaves(*variable.type, words);
        }
    }

    bool run(const Function& function, std::span<const Constant> arguments)
    {
        const Body& body = function.body;
        const Structure structure(body);
        std::vector<Constant> values(body.size()), sources;
        for (u32 id = 1; id < body.size(); ++id) {
            if (steps_left_ == 0)
                return false;
            --steps_left_;
            const Value value{id};
            const Instr& instr = body[value];
            sources.clear();
            for (const Value source : instr.sources())
                sources.push_back(values[source.id]);

            if (is_edge(instr.op)) {
                id = structure.target(value).id;
                for (const Constant& argument : sources)
                    values[++id] = argument;
            } else if (instr.op == Op::if_) {
                id = sources[0].bits[0] ? id : structure.next_marker(value).id;
            } else if (instr.op == Op::return_) {
                break;
            } else if (instr.op == Op::call) {
                if (!run(*shader_.functions[instr.index(Index::function)], sources))
                    return false;
            } else if (instr.op == Op::deref_param) {
                values[id] = arguments[instr.index(Index::parameter)];
            } else {
                values[id] = execute(function, instr, sources);
            }
        }
        return true;
    }

private:
    void add_leaves(const Type& type, const u32*& words)
    {
        if (type.is_vector_or_scalar() || type.is_opaque()) {
            Constant& leaf = memory_.emplace_back(Constant{type.value_type()});
            for (u32 i = 0; words && i < leaf.type.words(); ++i)
                leaf.bits[leaf.type.is_64_bit() ? i / 2 : i] |= u64{*words++}
                                                                << (leaf.type.is_64_bit() ? 32 * (i % 2) : 0);
        }
        for (u32 i = 0; i < type.child_count(); ++i)
            add_leaves(type.child(i), words);
    }

    Constant execute(const Function& function, const Instr& instr, std::span<const Constant> sources)
    {
        const auto pointee = [&]() -> const Type& {
            return deref_type(shader_, function, function.body, instr.source(0));
        };
        Constant result{instr.type};
        switch (instr.op) {
        case Op::constant: return constant_of(instr);
        case Op::vec:
        case Op::swizzle:
            for (u32 i = 0; i < instr.type.components; ++i)
                result.bits[i] = instr.op == Op::vec ? sources[i].bits[0] : sources[0].bits[instr.swizzle_channel(i)];
            return result;
        case Op::deref_var: result.bits[0] = addresses_[instr.index(Index::variable)]; return result;
        case Op::deref_array: {
            const u64 index = sources[1].bits[0] < pointee().child_count() ? sources[1].bits[0] : 0;
            result.bits[0] = sources[0].bits[0] + index * pointee().child(0).leaf_count();
            return result;
        }
        case Op::deref_struct:
            result = sources[0];
            for (u32 i = 0; i < instr.index(Index::field); ++i)
                result.bits[0] += pointee().child(i).leaf_count();
            return result;
        case Op::load_deref: return memory_.at(sources[0].bits[0]);
        case Op::store_deref:
            for (const u32 i : SetBits(instr.index(Index::write_mask)))
                memory_.at(sources[0].bits[0]).bits.at(i) = sources[1].bits[i];
            return result;
        case Op::copy_deref:
            for (u32 i = 0; i < pointee().leaf_count(); ++i)
                memory_.at(sources[0].bits[0] + i) = memory_.at(sources[1].bits[0] + i);
            return result;
        default:
            return info_of(instr.op).op_class == OpClass::alu ? evaluate(instr.op, instr.type, sources)
                                                              : environment_(instr, sources);
        }
    }

    const Shader& shader_;
    Environment environment_;
    u64 steps_left_;
    std::vector<u64> addresses_; // By variable.
    std::vector<Constant> memory_;
};

} // namespace

bool interpret(const Shader& shader, Environment environment, u64 max_steps)
{
    return Interpreter(shader, environment, max_steps).run(*shader.functions.front(), {});
}

} // namespace eka::nir
