// Emits a function's statements as nir's structured control flow.
#pragma once

#include "glsl_front/expressions/emitter.h"

namespace eka::glsl {

// After an error the structure may be unbalanced, so nothing more is emitted.
class Flow {
public:
    Flow(Context& context, nir::Function& function)
        : context_(context), function_(function), b_(context.shader, function), emitter_(context, b_)
    {
    }

    void run(const Expr& expr);
    void begin_if(const Expr& condition);
    void begin_else();
    void end_if();

    void begin_loop();
    void break_unless(const Expr& condition);
    // `step` may be null. It runs after each pass, and after `continue`.
    void end_loop(const Expr* step);
    void begin_do();
    void end_do(const Expr& condition);

    void begin_switch(const Expr& selector);
    void add_case(u32 label);
    void add_default(bool cases_follow);
    // Around the statements that follow a run of labels.
    void begin_case_body();
    void end_switch();

    void break_();
    void continue_();
    void return_(const Expr* result);
    void discard();

private:
    // A loop, or a switch, which is a loop that runs once so that `break` leaves it.
    struct Construct {
        nir::Value selector; // Only a switch has one.
        nir::Value running;  // A deref: whether a label has matched, or whether a `do` goes on.
        nir::Value continues;
        nir::Value takes_default;
        bool has_continue = false;
        bool retries_for_default = false;
        bool in_case_body = false;
    };

    bool stopped() const { return context_.log.failed(); }
    nir::Value make_flag(bool initial);
    void break_if(nir::Value condition);
    void add_label(FunctionRef<nir::Value()> matches);
    void end_case_body();

    Context& context_;
    nir::Function& function_;
    nir::Builder b_;
    Emitter emitter_;
    std::vector<Construct> constructs_;
};

} // namespace eka::glsl
