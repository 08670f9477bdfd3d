// A return sets a flag and leaves any loop around it. What follows a construct that may have returned is left, inside
// a loop, and otherwise runs under `if (!returned)`. Wrapping the function in a one-trip loop would be shorter, but
// GPUs pay for a loop even when it never repeats.

#include "nir_core/passes/lower_returns.h"

#include "nir_core/builder.h"
#include "nir_core/structure.h"

namespace eka::nir {
namespace {

class ReturnLowering {
public:
    ReturnLowering(Builder& b, const Body& body) : b_(b), body_(body), structure_(body), map_(body) {}

    void run()
    {
        flag_ = b_.temporary(basic_type(BaseType::bool_), "returned");
        b_.store(flag_, b_.imm_bool(false));
        open_.push_back({.section_end = {body_.size()}});
        while (next_ < body_.size()) {
            const Value value{next_++};
            const Instr& instr = body_[value];
            if (instr.op == Op::return_) {
                lower_return();
            } else if (closes_section(instr.op)) {
                close_section(value, instr);
            } else {
                map_[value] = b_.emit(map_.remap(instr));
                if (opens_section(instr.op))
                    open_construct(value);
            }
        }
        close_guards({});
    }

private:
    struct Construct {
        Value section_end;
        Value loop_end; // Of the innermost loop.
        u32 guards = 0; // Open in the current section.
        bool returns = false;
        bool section_cut = false; // The rest of the section, with its arguments, was dropped.
    };

    std::vector<Value> zeros_for(Value marker)
    {
        std::vector<Value> zeros(structure_.phi_count(marker));
        for (u32 i = 0; i < zeros.size(); ++i)
            zeros[i] = b_.zero(body_[{marker.id + 1 + i}].type);
        return zeros;
    }

    void open_construct(Value marker)
    {
        const Value middle = structure_.next_marker(marker);
        const bool is_loop = body_[marker].op == Op::loop;
        open_.push_back({middle, is_loop ? structure_.next_marker(middle) : open_.back().loop_end});
    }

    void lower_return()
    {
        Construct& top = open_.back();
        b_.store(flag_, b_.imm_bool(true));
        if (top.loop_end)
            b_.break_(zeros_for(top.loop_end));
        top.returns = top.section_cut = true;
        next_ = top.section_end.id;
    }

    // Carries values out of the guards, in which they were defined.
    std::vector<Value> close_guards(std::vector<Value> values)
    {
        for (; open_.back().guards > 0; --open_.back().guards) {
            b_.begin_else(values);
            for (Value& value : values)
                value = b_.zero(b_.type_of(value));
            b_.end_if(values);
            for (Value& value : values)
                value = b_.phi(b_.type_of(value));
        }
        return values;
    }

    void close_section(Value marker, const Instr& instr)
    {
        const Value target = structure_.target(marker);
        std::vector<Value> arguments;
        if (std::exchange(open_.back().section_cut, false) || instr.source_count == 0) {
            arguments = zeros_for(target);
        } else {
            const std::span<const Value> mapped = map_.remap(instr).sources();
            arguments.assign(mapped.begin(), mapped.end());
        }
        b_.emit(instr.op, {}, close_guards(std::move(arguments)));
        for (u32 phis = structure_.phi_count(marker); phis > 0; --phis, ++next_)
            map_[{next_}] = b_.phi(body_[{next_}].type);

        if (opens_section(instr.op)) {
            open_.back().section_end = structure_.next_marker(marker);
            return;
        }
        const bool returns = open_.back().returns;
        open_.pop_back();
        if (returns)
            skip_rest_if_returned(instr.op == Op::end_loop);
    }

    void skip_rest_if_returned(bool after_loop)
    {
        Construct& top = open_.back();
        top.returns = true;
        if (!top.loop_end && next_ != top.section_end.id) {
            b_.begin_if(b_.bnot(b_.load(flag_)));
            ++top.guards;
        } else if (top.loop_end && after_loop) {
            b_.begin_if(b_.load(flag_));
            b_.break_(zeros_for(top.loop_end));
            b_.end_if();
        }
    }

    Builder& b_;
    const Body& body_;
    const Structure structure_;
    ValueMap map_;
    std::vector<Construct> open_;
    Value flag_;
    u32 next_ = 1;
};

} // namespace

bool returns_early(const Body& body)
{
    int depth = 0;
    for (const Value value : body) {
        const Op op = body[value].op;
        if (op == Op::return_)
            return depth > 0;
        depth += opens_section(op) - closes_section(op);
    }
    return false;
}

Body lower_returns(Shader& shader, const Function& function)
{
    Body lowered;
    Builder b(shader, function, lowered);
    ReturnLowering(b, function.body).run();
    return lowered;
}

} // namespace eka::nir
