#include "nir_core/validate.h"

#include "nir_core/signature.h"
#include "nir_core/structure.h"
#include "nir_core/text.h"
#include "util/log.h"

#include <fmt/core.h>

namespace eka::nir {
namespace {

// Each check gives the rule that is broken, or null.
using Fault = const char*;

class Validator {
public:
    Validator(const Shader& shader, const Function& function)
        : shader_(shader), function_(function), body_(function.body), scope_of_(body_.size())
    {
    }

    std::string run()
    {
        for (const Value value : body_) {
            Fault fault = check_types(body_[value], value);
            fault = fault ? fault : check_nesting(body_[value], value);
            fault = fault ? fault : check_operation(body_[value]);
            if (fault)
                return describe(value, fault);
        }
        if (open_.size() > 1)
            return fmt::format("{}: a construct is not closed", function_.name);

        const Structure structure(body_);
        for (const Value value : body_) {
            if (const Fault fault = is_edge(body_[value].op) ? check_edge(structure, value) : nullptr)
                return describe(value, fault);
        }
        return {};
    }

private:
    struct Section {
        Op marker = Op::call;
        u32 scope = 0;
        u32 phi_scope = 0;
        bool may_jump = false;
        bool may_return = true;
        bool ended = false; // By a jump, or by a construct that nothing leaves.
        bool left = false;  // The construct's end is reached from an earlier section, or by a break.
        bool continued = false;
        u32 loop = 0;
    };

    std::string describe(Value value, Fault fault) const
    {
        return fmt::format("{}: %{} ({}): {}", function_.name, value.id, info_of(body_[value].op).name, fault);
    }

    static bool fits(TypePattern pattern, ValueType type, Scalar& generic, u8& shared)
    {
        if (type.components < 1 || type.components > 4 || type.scalar == Scalar::none)
            return false;
        if (pattern.count == shared_count && shared == 0)
            shared = type.components;
        if (pattern.count != any_count && type.components != (pattern.count == shared_count ? shared : pattern.count))
            return false;
        if (pattern.fixed_scalar() != Scalar::none)
            return type.scalar == pattern.fixed_scalar();
        if (generic == Scalar::none)
            generic = type.scalar;
        const bool is_integer = type.scalar == Scalar::u32 || type.scalar == Scalar::u64;
        return type.scalar == generic && (pattern.letter != 'f' || type.is_float()) &&
               (pattern.letter != 'i' || is_integer);
    }

    Fault check_types(const Instr& instr, Value value) const
    {
        const OpInfo& info = info_of(instr.op);
        const Signature& signature = signature_of(instr.op);
        if (!info.variadic && instr.source_count != signature.sources.size())
            return "wrong number of sources";
        if (instr.index_count != (instr.op == Op::constant ? instr.type.words() : info.indices.size()))
            return "wrong number of indices";

        Scalar generic = Scalar::none;
        u8 shared = 0;
        for (u32 i = 0; i < instr.source_count; ++i) {
            const TypePattern pattern = signature.sources[info.variadic ? 0 : i];
            const Value source = instr.source(i);
            if (!source && pattern.optional)
                continue;
            if (!source || source.id >= value.id || !scope_is_open_[scope_of_[source.id]])
                return "a source is absent or not visible";
            if (info.op_class != OpClass::alu && instr.op != Op::vec)
                generic = Scalar::none;
            if (!fits(pattern, body_[source].type, generic, shared))
                return "a source has the wrong type";
        }
        if (signature.result.letter == '-')
            return instr.type == ValueType{} ? nullptr : "there is no result";
        if (signature.result.letter == '?')
            return instr.type.components - 1u < 4 ? nullptr : "the result needs a type";
        return fits(signature.result, instr.type, generic, shared) ? nullptr : "the result has the wrong type";
    }

    u32 new_scope()
    {
        scope_is_open_.push_back(true);
        return static_cast<u32>(scope_is_open_.size()) - 1;
    }

    Fault check_nesting(const Instr& instr, Value value)
    {
        Section& top = open_.back();
        scope_of_[value.id] = top.scope;
        const bool reached = !top.ended;
        reached_.push_back(reached);
        if (closes_section(instr.op)) {
            const Op opener = instr.op == Op::else_    ? Op::if_
                              : instr.op == Op::end_if ? Op::else_
                              : instr.op == Op::latch  ? Op::loop
                                                       : Op::latch;
            if (top.marker != opener)
                return "the marker is out of place";
            scope_is_open_[top.scope] = false;
        }

        switch (instr.op) {
        case Op::if_:
            open_.push_back({Op::if_, new_scope(), 0, top.may_jump, top.may_return, top.ended, false, false, top.loop});
            break;
        case Op::loop:
            open_.push_back({Op::loop, new_scope(), new_scope(), true, top.may_return, top.ended, false, false,
                             static_cast<u32>(open_.size())});
            break;
        case Op::else_:
            top.marker = Op::else_;
            top.scope = new_scope();
            top.left = reached;
            top.ended = open_[open_.size() - 2].ended;
            break;
        case Op::latch:
            top.marker = Op::latch;
            top.scope = new_scope();
            top.may_jump = top.may_return = false;
            top.ended &= !top.continued;
            break;
        case Op::end_if:
        case Op::end_loop: {
            const bool left = top.left || (instr.op == Op::end_if && reached);
            if (instr.op == Op::end_loop)
                scope_is_open_[top.phi_scope] = false;
            open_.pop_back();
            open_.back().ended = !left;
            break;
        }
        case Op::break_:
        case Op::continue_:
            if (!top.may_jump)
                return "a jump must be in the body of a loop";
            (instr.op == Op::break_ ? open_[top.loop].left : open_[top.loop].continued) |= reached;
            top.ended = true;
            break;
        case Op::return_: top.ended = true; return top.may_return ? nullptr : "a latch section cannot return";
        case Op::phi: {
            const Op previous = body_[{value.id - 1}].op;
            if (previous == Op::loop || previous == Op::phi)
                scope_of_[value.id] = previous == Op::loop ? top.phi_scope : scope_of_[value.id - 1];
            else if (previous != Op::end_if && previous != Op::latch && previous != Op::end_loop)
                return "a phi must follow a marker";
            break;
        }
        default: break;
        }
        return nullptr;
    }

    Fault check_edge(const Structure& structure, Value value) const
    {
        const Instr& edge = body_[value];
        const Value target = structure.target(value);
        if (edge.source_count == 0 && !reached_[value.id])
            return nullptr;
        if (edge.source_count != structure.phi_count(target))
            return "the arguments do not match the phis";
        for (u32 i = 0; i < edge.source_count; ++i) {
            if (body_[edge.source(i)].type != body_[{target.id + 1 + i}].type)
                return "an argument's type is not its phi's";
        }
        return nullptr;
    }

    Fault check_operation(const Instr& instr) const
    {
        const auto require = [](bool holds, Fault fault) { return holds ? nullptr : fault; };
        const auto type_of = [&](u32 source) { return body_[instr.source(source)].type; };
        const auto pointee = [&](u32 source) -> const Type& {
            return deref_type(shader_, function_, body_, instr.source(source));
        };
        const auto io_fits = [&](ValueType type) {
            return require(instr.index(Index::location) < io_slot_count &&
                               u64{instr.index(Index::component)} + type.words() <= 4,
                           "the access leaves its slot");
        };

        switch (instr.op) {
        case Op::vec:
            return require(instr.source_count == instr.type.components && type_of(0).scalar == instr.type.scalar,
                           "the parts do not make the result");
        case Op::swizzle:
            for (u32 i = 0; i < instr.type.components; ++i) {
                if (instr.swizzle_channel(i) >= type_of(0).components)
                    return "a channel is out of range";
            }
            return require(type_of(0).scalar == instr.type.scalar, "the result has the wrong type");
        case Op::fdot: return require(type_of(0) == type_of(1), "the sources differ in width");
        case Op::deref_var: return require(instr.index(Index::variable) < shader_.variables.size(), "no such variable");
        case Op::deref_param:
            return require(instr.index(Index::parameter) < function_.parameters.size(), "no such parameter");
        case Op::deref_array:
            return require(pointee(0).is_array() || pointee(0).is_matrix(), "the parent is no array or matrix");
        case Op::deref_struct: return require(instr.index(Index::field) < pointee(0).fields.size(), "no such field");
        case Op::load_deref:
        case Op::store_deref:
            return require(pointee(0).is_vector_or_scalar() &&
                               pointee(0).value_type() == (instr.op == Op::load_deref ? instr.type : type_of(1)),
                           "the value's type is not the deref's");
        case Op::call:
            return require(instr.index(Index::function) < shader_.functions.size() &&
                               shader_.functions[instr.index(Index::function)]->parameters.size() == instr.source_count,
                           "no such function with this many parameters");
        case Op::load_input:
        case Op::load_vertex_input: return io_fits(instr.type);
        case Op::store_output: return io_fits(type_of(0));
        default:
            if (!instr.has(Index::base))
                return nullptr;
            return require(u64{instr.index(Index::base)} + (instr.has(Index::slots) ? instr.index(Index::slots) : 1) <=
                               32,
                           "the slot is out of range");
        }
    }

    const Shader& shader_;
    const Function& function_;
    const Body& body_;
    std::vector<u32> scope_of_;
    std::vector<bool> scope_is_open_{true};
    std::vector<bool> reached_{true};
    std::vector<Section> open_{Section{}};
};

} // namespace

std::string validate(const Shader& shader)
{
    for (const auto& function : shader.functions) {
        std::string fault = Validator(shader, *function).run();
        if (!fault.empty())
            return fault;
    }
    return {};
}

void debug_validate([[maybe_unused]] const Shader& shader)
{
#ifndef NDEBUG
    const std::string fault = validate(shader);
    if (!fault.empty())
        log_error(fmt::format("invalid nir: {}\n{}", fault, print(shader)));
    assert(fault.empty());
#endif
}

} // namespace eka::nir
