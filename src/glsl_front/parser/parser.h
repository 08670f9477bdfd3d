// Recursive descent. Statements and declarations take effect as they are read.
#pragma once

#include "glsl_front/declarations/declarer.h"
#include "glsl_front/parser/flow.h"

namespace eka::glsl {

class Parser {
public:
    // The last token is of kind `end`.
    Parser(Context& context, std::span<const Token> tokens);

    void parse_unit();

private:
    // What a `switch` has seen so far.
    struct Labels {
        const Type* selector = nullptr;
        std::vector<u32> cases;
        bool has_default = false;
    };

    // Restores the scope when a statement is rejected too.
    class Scope {
    public:
        explicit Scope(Context& context) : scopes_(context.scopes) { scopes_.enter(); }
        Scope(const Scope&) = delete;
        ~Scope() { scopes_.leave(); }

    private:
        Scopes& scopes_;
    };

    static constexpr u32 max_expression_depth = 200;
    static constexpr u32 max_statement_depth = 1000;

    // parser.cpp
    Tok peek(u32 ahead = 0) const { return next_ + ahead < end_ ? next_[ahead].kind : Tok::end; }
    const Token& take() { return next_ < end_ ? *next_++ : *end_; }
    bool accept(Tok kind) { return next_->kind == kind && ++next_; }
    const Token& expect(Tok kind, std::string_view wanted)
    {
        return next_->kind == kind ? take() : reject_token(wanted);
    }
    [[noreturn]] const Token& reject_token(std::string_view wanted);
    // Runs `parse`; when that is rejected, skips the statement or declaration that it started at.
    void recovering(FunctionRef<void()> parse);

    // expressions.cpp
    Expr& expression();
    Expr& assignment();
    Expr& conditional();
    Expr& binary(u32 least_precedence);
    Expr& unary();
    Expr& postfix(Expr& primary);
    Expr& primary();
    Operands arguments();
    Expr& initializer(const Type& type);

    // statements.cpp
    void statement(bool opens_scope = true);
    void statement_or_reject(bool opens_scope);
    void statements_to_brace();
    void simple_statement();
    Expr& parenthesized_condition();
    void loop_condition();
    void loop_body(bool opens_scope);
    void if_statement();
    void for_statement();
    void while_statement();
    void do_statement();
    void switch_statement();
    void label(Labels& labels);
    void jump_statement();
    void return_statement(Location at);

    // declarations.cpp
    const Type* named_type(const Token& token) const;
    bool at_declaration() const;
    Qualifiers qualifiers();
    void layout_list(Qualifiers& qualifiers);
    const Type& type_specifier();
    const Type& array_suffix(const Type& element);
    const Type& struct_specifier();
    std::vector<Declarator> members();
    void declaration();
    void precision_statement();
    void block(const Qualifiers& qualifiers);
    void variables(const Qualifiers& qualifiers, const Type& type);
    void variable(const Declarator& declarator);
    std::vector<Declarator> parameters();
    void function(const Declarator& declarator);

    Context& context_;
    const Language& language_;
    Log& log_;
    const Token* next_;
    const Token* end_;
    Declarer declarer_;
    Flow initializers_;
    Flow* flow_ = &initializers_;
    const Overload* function_ = nullptr;
    bool saw_return_ = false;
    u32 loop_depth_ = 0;
    u32 switch_depth_ = 0;
    u32 expression_depth_ = 0;
    u32 statement_depth_ = 0;
};

// Sets a variable until the end of a C++ scope.
template <typename T>
class Override {
public:
    Override(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
    Override(const Override&) = delete;
    ~Override() { variable_ = saved_; }

private:
    T& variable_;
    T saved_;
};

} // namespace eka::glsl
