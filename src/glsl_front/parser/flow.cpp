#include "glsl_front/parser/flow.h"

namespace eka::glsl {

using nir::Value;

Value Flow::make_flag(bool initial)
{
    const Value flag = b_.temporary(nir::basic_type(BaseType::bool_));
    b_.store(flag, b_.imm_bool(initial));
    return flag;
}

void Flow::break_if(Value condition)
{
    b_.begin_if(condition);
    b_.break_();
    b_.end_if();
}

void Flow::run(const Expr& expr)
{
    if (!stopped())
        emitter_.run(expr);
}

void Flow::begin_if(const Expr& condition)
{
    if (!stopped())
        b_.begin_if(emitter_.value(condition));
}

void Flow::begin_else()
{
    if (!stopped())
        b_.begin_else();
}

void Flow::end_if()
{
    if (!stopped())
        b_.end_if();
}

void Flow::begin_loop()
{
    if (stopped())
        return;
    constructs_.emplace_back();
    b_.begin_loop();
}

void Flow::break_unless(const Expr& condition)
{
    if (!stopped())
        break_if(b_.bnot(emitter_.value(condition)));
}

void Flow::end_loop(const Expr* step)
{
    if (stopped())
        return;
    b_.begin_latch();
    if (step)
        emitter_.run(*step);
    b_.end_loop();
    constructs_.pop_back();
}

// No jump leaves a latch section, so the condition found there is tested at the top.
void Flow::begin_do()
{
    if (stopped())
        return;
    const Value running = make_flag(true);
    constructs_.push_back({.running = running});
    b_.begin_loop();
    break_if(b_.bnot(b_.load(running)));
}

void Flow::end_do(const Expr& condition)
{
    if (stopped())
        return;
    b_.begin_latch();
    b_.store(constructs_.back().running, emitter_.value(condition));
    b_.end_loop();
    constructs_.pop_back();
}

void Flow::begin_switch(const Expr& selector)
{
    if (stopped())
        return;
    constructs_.push_back({emitter_.value(selector), make_flag(false), make_flag(false), make_flag(false)});
    b_.begin_loop();
    b_.store(constructs_.back().running, b_.imm_bool(false));
}

void Flow::end_case_body()
{
    if (std::exchange(constructs_.back().in_case_body, false))
        b_.end_if();
}

void Flow::add_label(FunctionRef<Value()> matches)
{
    if (stopped())
        return;
    end_case_body();
    const Value running = constructs_.back().running;
    const Value fell_through = b_.load(running);
    b_.store(running, b_.bor(fell_through, matches()));
}

void Flow::add_case(u32 label)
{
    add_label([&] { return b_.ieq(constructs_.back().selector, b_.imm_u32(label)); });
}

// A default that comes before other cases must wait until they have all failed, and then runs in a second pass.
void Flow::add_default(bool cases_follow)
{
    add_label([&] {
        constructs_.back().retries_for_default = cases_follow;
        return cases_follow ? b_.load(constructs_.back().takes_default) : b_.imm_bool(true);
    });
}

void Flow::begin_case_body()
{
    if (!stopped() && !std::exchange(constructs_.back().in_case_body, true))
        b_.begin_if(b_.load(constructs_.back().running));
}

void Flow::end_switch()
{
    if (stopped())
        return;
    end_case_body();
    const Construct ended = constructs_.back();
    constructs_.pop_back();
    if (ended.retries_for_default) {
        break_if(b_.load(ended.running));
        b_.store(ended.takes_default, b_.imm_bool(true));
    } else {
        b_.break_();
    }
    b_.end_loop();

    if (ended.has_continue) {
        b_.begin_if(b_.load(ended.continues));
        continue_();
        b_.end_if();
    }
}

void Flow::break_()
{
    if (!stopped())
        b_.break_();
}

void Flow::continue_()
{
    if (stopped())
        return;
    Construct& innermost = constructs_.back();
    if (!innermost.selector)
        return b_.continue_();
    innermost.has_continue = true;
    b_.store(innermost.continues, b_.imm_bool(true));
    b_.break_();
}

void Flow::return_(const Expr* result)
{
    if (stopped())
        return;
    if (result) {
        const Leaves leaves = emitter_.leaves(*result);
        emitter_.store(b_.deref_param(static_cast<u32>(function_.parameters.size()) - 1), *result->type, leaves);
    }
    b_.return_();
}

void Flow::discard()
{
    if (!stopped())
        b_.discard();
}

} // namespace eka::glsl
