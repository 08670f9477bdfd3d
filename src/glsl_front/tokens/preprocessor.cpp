#include "glsl_front/tokens/preprocessor.h"

#include "glsl_front/tokens/condition.h"
#include "glsl_front/tokens/lexer.h"
#include "glsl_front/tokens/macro_expander.h"

#include <algorithm>

namespace eka::glsl {
namespace {

using Line = std::span<const Token>;

bool same_definition(const Macro& a, const Macro& b)
{
    const auto same_token = [](const Token& x, const Token& y) {
        return x.kind == y.kind &&
               (x.kind == Tok::macro_parameter ? x.length == y.length : x.spelling() == y.spelling());
    };
    return a.kind == b.kind && std::ranges::equal(a.parameters, b.parameters) &&
           std::ranges::equal(a.body, b.body, same_token);
}

class Preprocessor {
public:
    Preprocessor(const std::string& text, nir::Stage stage, Language& language, Arena& arena, NameTable& names,
                 Log& log)
        : stage_(stage), language_(language), arena_(arena), names_(names), log_(log), lexer_(text.c_str(), names, log),
          expander_(source_, arena, names, log)
    {
    }

    Token next()
    {
        const Token token = expander_.next();
        open_braces_ += (token.kind == Tok::left_brace) - (token.kind == Tok::right_brace);
        return token;
    }

private:
    struct Conditional {
        Location at;
        bool live;
        bool taken; // A branch was live, or the whole conditional is skipped.
        bool saw_else = false;
    };
    struct Source {
        Preprocessor& preprocessor;
        Token operator()() const { return preprocessor.next_outside_directives(); }
    };

    bool live() const { return conditionals_.empty() || conditionals_.back().live; }

    Token next_outside_directives()
    {
        for (;;) {
            if (!live())
                lexer_.skip_to_directive();
            const Token token = lexer_.next();
            if (token.kind == Tok::hash && token.starts_line) {
                directive(token.at);
                continue;
            }
            if (!saw_code_)
                fix_version();
            saw_code_ = true;
            if (token.kind == Tok::end && !conditionals_.empty())
                log_.abort(conditionals_.back().at, "#if without #endif");
            if (live())
                return token;
        }
    }

    void directive(Location at)
    {
        line_.clear();
        for (Token token = lexer_.next_in_line(); token.kind != Tok::newline; token = lexer_.next_in_line())
            line_.push_back(token);
        if (line_.empty())
            return;

        const std::string_view name = line_[0].spelling();
        const Line rest = Line(line_).subspan(1);
        if (name == "version" && live())
            return version(at, rest);
        fix_version();
        if (name == "if" || name == "ifdef" || name == "ifndef") {
            const bool outer = live();
            const bool holds =
                outer && (name == "if" ? condition(at, rest) : is_defined(at, rest) == (name == "ifdef"));
            conditionals_.push_back({at, holds, holds || !outer});
        } else if (name == "elif" || name == "else" || name == "endif") {
            continue_conditional(at, name, rest);
        } else if (live()) {
            unconditional_directive(at, name, rest);
        }
    }

    void unconditional_directive(Location at, std::string_view name, Line rest)
    {
        if (name == "define")
            define(at, rest);
        else if (name == "undef")
            undefine(at, rest);
        else if (name == "extension")
            extension(at, rest);
        else if (name == "line")
            renumber(at, rest);
        else if (name == "pragma")
            pragma(at, rest);
        else if (name == "error")
            log_.error(at, "#error{}", spell(rest));
        else
            log_.error(at, "unknown directive `#{}'", name);
    }

    static std::string spell(Line tokens)
    {
        std::string text;
        for (const Token& token : tokens)
            text.append(token.follows_space, ' ').append(token.spelling());
        return text;
    }

    void expect_nothing(Line rest)
    {
        if (!rest.empty())
            log_.error(rest[0].at, "unexpected `{}' at the end of a directive", rest[0].spelling());
    }

    void continue_conditional(Location at, std::string_view name, Line rest)
    {
        if (conditionals_.empty())
            log_.abort(at, "#{} without #if", name);
        Conditional& open = conditionals_.back();
        if (name != "elif")
            expect_nothing(rest);
        if (name == "endif")
            return conditionals_.pop_back();
        if (open.saw_else)
            log_.abort(at, "#{} after #else", name);
        open.saw_else = name == "else";
        open.live = !open.taken && (open.saw_else || condition(at, rest));
        open.taken |= open.live;
    }

    bool condition(Location at, Line rest)
    {
        const std::vector<Token> expanded = expander_.expand_line(rest, true);
        Line tokens = expanded;
        const i64 value = evaluate_condition(tokens, language_.es, at, log_);
        expect_nothing(tokens);
        return value != 0;
    }

    Name& macro_name(Location at, Line rest)
    {
        if (rest.empty() || rest[0].kind != Tok::identifier)
            log_.abort(at, "the directive needs the name of a macro");
        return *rest[0].name;
    }

    bool is_defined(Location at, Line rest)
    {
        const Name& name = macro_name(at, rest);
        expect_nothing(rest.subspan(1));
        return name.macro != nullptr;
    }

    // Removes "(a, b)" from the front of `rest`.
    std::span<Name* const> read_parameters(Location at, Line& rest)
    {
        std::vector<Name*> parameters;
        std::size_t next = 1;
        const auto kind = [&] { return next < rest.size() ? rest[next].kind : Tok::end; };
        while (kind() != Tok::right_paren) {
            const bool separated = parameters.empty() || (kind() == Tok::comma && ++next);
            if (!separated || kind() != Tok::identifier)
                log_.abort(at, "malformed list of macro parameters");
            if (std::ranges::count(parameters, rest[next].name))
                log_.error(at, "two macro parameters are named `{}'", rest[next].spelling());
            parameters.push_back(rest[next++].name);
        }
        rest = rest.subspan(next + 1);
        return arena_.copy<Name*>(parameters);
    }

    void define(Location at, Line rest)
    {
        Name& name = macro_name(at, rest);
        rest = rest.subspan(1);
        if (name.text.starts_with("GL_") || name.text == "defined" || (name.macro && name.macro->predefined))
            return log_.error(at, "the macro name `{}' is reserved", name.text);

        Macro& macro = *arena_.make<Macro>();
        if (!rest.empty() && rest[0].kind == Tok::left_paren && !rest[0].follows_space) {
            macro.kind = Macro::Kind::function;
            macro.parameters = read_parameters(at, rest);
        }
        if (!rest.empty() && (rest.front().kind == Tok::paste || rest.back().kind == Tok::paste))
            return log_.error(at, "`##' cannot be at either end of a macro");

        const std::span<Token> body = arena_.copy(rest);
        for (Token& token : body) {
            if (token.kind == Tok::paste && language_.es && language_.version == 100)
                log_.error(token.at, "`##' cannot be used in GLSL ES 1.00");
            if (token.kind == Tok::hash)
                log_.error(token.at, "GLSL has no `#' operator");
            if (token.kind != Tok::identifier)
                continue;
            if (const auto found = std::ranges::find(macro.parameters, token.name); found != macro.parameters.end())
                token = {.kind = Tok::macro_parameter, .length = static_cast<u32>(found - macro.parameters.begin())};
        }
        macro.body = body;
        if (name.macro && !same_definition(*name.macro, macro))
            log_.error(at, "macro `{}' is redefined differently", name.text);
        name.macro = &macro;
    }

    void undefine(Location at, Line rest)
    {
        Name& name = macro_name(at, rest);
        expect_nothing(rest.subspan(1));
        // Desktop programs hide an extension from their own code this way.
        if (name.text.starts_with("GL_") ? language_.es : name.macro && name.macro->predefined)
            return log_.error(at, "the macro name `{}' is reserved", name.text);
        name.macro = nullptr;
    }

    void version(Location at, Line rest)
    {
        if (version_is_fixed_)
            log_.abort(at, "#version must come before everything but comments");
        const auto number =
            !rest.empty() && rest[0].kind == Tok::number ? parse_integer(rest[0].spelling()) : std::nullopt;
        if (!number || !number->suffix.empty() || !number->is_decimal || number->value > 9999 || rest.size() > 2)
            log_.abort(at, "#version takes a version number, and may take a profile");
        language_.set_version(at, static_cast<u32>(number->value), rest.size() > 1 ? rest[1].spelling() : "");
        fix_version();
    }

    void predefine(std::string_view name, Macro::Kind kind, Line body = {})
    {
        names_.intern(name)->macro = arena_.make<Macro>(Macro{.kind = kind, .predefined = true, .body = body});
    }

    void fix_version()
    {
        if (std::exchange(version_is_fixed_, true))
            return;
        const auto number = [&](u32 value) { return Line(arena_.make<Token>(expander_.make_number(value, {})), 1); };
        const Line one = number(1);
        const auto flag = [&](std::string_view name) { predefine(name, Macro::Kind::object, one); };

        predefine("__LINE__", Macro::Kind::line);
        predefine("__FILE__", Macro::Kind::file);
        predefine("__VERSION__", Macro::Kind::object, number(language_.version));
        if (language_.es)
            flag("GL_ES");
        if (language_.has({130, 100}))
            flag("GL_FRAGMENT_PRECISION_HIGH");
        if (language_.has({150, 0}))
            flag("GL_core_profile");
        if (language_.has({150, 0}) && language_.compatibility)
            flag("GL_compatibility_profile");
        language_.for_each_offered_extension(flag);
    }

    void extension(Location at, Line rest)
    {
        if (rest.size() != 3 || rest[0].kind != Tok::identifier || rest[1].kind != Tok::colon)
            return log_.error(at, "the form is `#extension NAME : BEHAVIOR'");
        if (saw_code_ && language_.es)
            return log_.error(at, "#extension must come before the shader's code");
        // A late directive holds for the whole unit, so it must not take away what earlier code uses.
        if (!saw_code_ || rest[2].spelling() != "disable")
            language_.set_extension(at, rest[0].spelling(), rest[2].spelling());
    }

    void renumber(Location at, Line rest)
    {
        const std::vector<Token> expanded = expander_.expand_line(rest, false);
        Line tokens = expanded;
        const auto line = static_cast<u32>(evaluate_condition(tokens, true, at, log_));
        // Older versions number the directive's own line.
        lexer_.set_line(language_.has({330, 100}) ? line : line + 1);
        if (!tokens.empty())
            lexer_.set_source(static_cast<u16>(evaluate_condition(tokens, true, at, log_)));
        expect_nothing(tokens);
    }

    void pragma(Location at, Line rest)
    {
        if (open_braces_ > 0 && !rest.empty() && (rest[0].spelling() == "debug" || rest[0].spelling() == "optimize"))
            log_.error(at, "`#pragma {}' cannot be used inside a function", rest[0].spelling());
        constexpr std::string_view invariant_all[] = {"STDGL", "invariant", "(", "all", ")"};
        if (!std::ranges::equal(rest, invariant_all, {}, &Token::spelling))
            return;
        if (stage_ == nir::Stage::fragment && language_.has({0, 300}))
            log_.error(at, "`#pragma STDGL invariant(all)' cannot be used in a fragment shader");
        language_.all_invariant = language_.has({120, 100});
    }

    nir::Stage stage_;
    Language& language_;
    Arena& arena_;
    NameTable& names_;
    Log& log_;
    Lexer lexer_;
    Source source_{*this};
    MacroExpander expander_;
    std::vector<Conditional> conditionals_;
    std::vector<Token> line_;
    bool version_is_fixed_ = false;
    bool saw_code_ = false;
    i32 open_braces_ = 0;
};

} // namespace

std::vector<Token> preprocess(const std::string& text, nir::Stage stage, Language& language, Arena& arena,
                              NameTable& names, Log& log)
{
    Preprocessor preprocessor(text, stage, language, arena, names, log);
    std::vector<Token> tokens;
    tokens.reserve(text.size() / 4 + 1);
    while (tokens.emplace_back(preprocessor.next()).kind != Tok::end) {
    }
    return tokens;
}

} // namespace eka::glsl
