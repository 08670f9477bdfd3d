#include "nir_core/rewrite.h"

#include "nir_core/structure.h"
#include "nir_core/validate.h"

namespace eka::nir {
namespace {

class Copier {
public:
    Copier(Builder& b, const Body& body) : b_(b), body_(body), structure_(body), map_(body) {}

    void run(Visitor visit)
    {
        open_.push_back({.section_end = {body_.size()}});
        while (next_ < body_.size()) {
            const Value value{next_++};
            const Instr& instr = body_[value];
            if (info_of(instr.op).op_class != OpClass::control) {
                map_[value] = visit(b_, map_.remap(instr));
                continue;
            }
            if (instr.op == Op::return_) {
                visit(b_, instr);
                reachable_ = false;
            } else {
                copy_control(value, instr);
            }
            if (!reachable_)
                next_ = open_.back().section_end.id;
        }
    }

private:
    struct Construct {
        Value section_end;
        u32 loop = 0;           // Position in open_ of the innermost loop.
        u32 start = 0;          // In the new body.
        bool dissolved = false; // An if whose condition is constant.
        bool continued = false;
        bool left = false; // Reached by a break, or by the end of a then branch.
        std::vector<Value> then_arguments;
    };

    std::span<const Value> arguments(const Instr& edge)
    {
        return reachable_ ? map_.remap(edge).sources() : std::span<const Value>();
    }

    void copy_control(Value value, const Instr& instr)
    {
        Construct& top = open_.back();
        switch (instr.op) {
        case Op::if_: begin_if(value, map_[instr.source(0)]); break;
        case Op::else_:
            if (top.dissolved) {
                end_dissolved_if(structure_.next_marker(value), instr);
                break;
            }
            top.then_arguments.assign(arguments(instr).begin(), arguments(instr).end());
            b_.begin_else(top.then_arguments);
            top.left = std::exchange(reachable_, true);
            top.section_end = structure_.next_marker(value);
            break;
        case Op::end_if: top.dissolved ? end_dissolved_if(value, instr) : end_if(value, instr); break;
        case Op::loop:
            b_.begin_loop(arguments(instr));
            open_.push_back({.section_end = structure_.next_marker(value), .loop = static_cast<u32>(open_.size())});
            break;
        case Op::latch:
            b_.begin_latch(arguments(instr));
            reachable_ |= top.continued;
            top.section_end = structure_.next_marker(value);
            break;
        case Op::end_loop:
            b_.end_loop(arguments(instr));
            reachable_ = top.left;
            open_.pop_back();
            break;
        case Op::break_:
        case Op::continue_:
            b_.emit(map_.remap(instr));
            (instr.op == Op::break_ ? open_[top.loop].left : open_[top.loop].continued) = true;
            reachable_ = false;
            break;
        default: map_[value] = b_.phi(instr.type);
        }
    }

    void begin_if(Value marker, Value condition)
    {
        Construct construct{.section_end = structure_.next_marker(marker),
                            .loop = open_.back().loop,
                            .start = b_.body().size(),
                            .dissolved = b_.is_constant(condition)};
        if (!construct.dissolved) {
            b_.begin_if(condition);
        } else if (!b_[condition].constant_bits()) {
            next_ = construct.section_end.id + 1;
            construct.section_end = structure_.next_marker(construct.section_end);
        }
        open_.push_back(std::move(construct));
    }

    void end_dissolved_if(Value end, const Instr& edge)
    {
        next_ = end.id + 1;
        for (const Value argument : arguments(edge))
            map_[{next_++}] = argument;
        open_.pop_back();
    }

    void end_if(Value marker, const Instr& instr)
    {
        const Construct& top = open_.back();
        const std::span<const Value> else_arguments = arguments(instr);
        b_.end_if(else_arguments);
        const u32 phis = reachable_ || top.left ? structure_.phi_count(marker) : 0;
        for (u32 i = 0; i < phis; ++i, ++next_) {
            // A phi that can only be one earlier value stays, unused, to keep the arguments in step.
            const Value phi = b_.phi(body_[{next_}].type);
            const Value first = top.left ? top.then_arguments[i] : else_arguments[i];
            const Value second = reachable_ ? else_arguments[i] : first;
            map_[{next_}] = first == second && first.id < top.start ? first : phi;
        }
        reachable_ |= top.left;
        open_.pop_back();
    }

    Builder& b_;
    const Body& body_;
    const Structure structure_;
    ValueMap map_;
    std::vector<Construct> open_;
    u32 next_ = 1;
    bool reachable_ = true;
};

} // namespace

void copy_body(Builder& b, const Body& body, Visitor visit)
{
    Copier(b, body).run(visit);
}

void rewrite(Shader& shader, FunctionRef<void(Builder&)> before, Visitor visit, FunctionRef<void(Builder&)> after)
{
    Body rebuilt;
    rebuilt.reserve(shader.main().size() + 16);
    Builder b(shader, *shader.functions.front(), rebuilt);
    before(b);
    copy_body(b, shader.main(), visit);
    after(b);
    shader.main() = std::move(rebuilt);
    debug_validate(shader);
}

void rewrite(Shader& shader, Visitor visit)
{
    const auto nothing = [](Builder&) {};
    rewrite(shader, nothing, visit, nothing);
}

bool replace_each(Shader& shader, Op op, Visitor visit)
{
    if (!contains(shader.main(), op))
        return false;
    rewrite(shader, [&](Builder& b, const Instr& instr) { return instr.op == op ? visit(b, instr) : b.emit(instr); });
    return true;
}

bool contains(const Body& body, Op op)
{
    for (const Value value : body) {
        if (body[value].op == op)
            return true;
    }
    return false;
}

} // namespace eka::nir
