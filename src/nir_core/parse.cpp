#include "nir_core/signature.h"
#include "nir_core/text.h"
#include "nir_core/text_attributes.h"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>
#include <map>
#include <optional>

namespace eka::nir {
namespace {

constexpr u32 max_type_depth = 64;
constexpr u32 max_sources = 0xffff;

// Splits text into words, single punctuation marks and line ends.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text) { next(); }

    [[noreturn]] void fail(std::string_view message) const
    {
        throw ParseError(fmt::format("line {}: {}", taken_line_, message));
    }

    std::string_view peek() const { return current_; }
    bool at_line_end() const { return current_ == "\n" || current_ == "}" || current_.empty(); }

    std::string_view next()
    {
        taken_line_ = line_;
        line_ += current_ == "\n";
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
        if (rest_.starts_with("//"))
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        const std::size_t word = std::min(rest_.find_first_of(" \t\r\n,=(){}[]/"), rest_.size());
        const std::string_view token = rest_.substr(0, std::max<std::size_t>(word, 1));
        rest_.remove_prefix(token.size());
        return std::exchange(current_, token);
    }

    bool accept(std::string_view token)
    {
        if (current_ != token)
            return false;
        next();
        return true;
    }

    void expect(std::string_view token)
    {
        if (const std::string_view found = next(); found != token)
            fail(fmt::format("expected '{}' instead of '{}'", token, found == "\n" ? "the end of the line" : found));
    }

    void skip_blank_lines()
    {
        while (accept("\n")) {
        }
    }

    template <typename Number>
    Number number(std::string_view word) const
    {
        Number value{};
        std::from_chars_result result{};
        if constexpr (std::is_integral_v<Number>) {
            const bool hex = word.starts_with("0x");
            result = std::from_chars(word.data() + 2 * hex, word.data() + word.size(), value, hex ? 16 : 10);
        } else {
            result = std::from_chars(word.data(), word.data() + word.size(), value);
        }
        if (result.ec != std::errc() || result.ptr != word.data() + word.size())
            fail(fmt::format("'{}' is not a number that fits here", word));
        return value;
    }

private:
    std::string_view rest_, current_;
    u32 line_ = 1, taken_line_ = 1;
};

std::optional<u32> position_in(Names names, std::string_view word)
{
    const auto found = std::ranges::find(names, word);
    return found == names.end() ? std::nullopt : std::optional<u32>(found - names.begin());
}

class Parser {
public:
    explicit Parser(std::string_view text) : in_(text) {}

    Shader run()
    {
        in_.skip_blank_lines();
        shader_.stage = static_cast<Stage>(choice(stage_names, "stage"));
        functions_["@main"] = 0;
        parse_block(*shader_.functions.front());
        in_.skip_blank_lines();
        if (!in_.next().empty())
            in_.fail("text follows the shader");
        for (const auto& [name, id] : functions_) {
            if (shader_.functions[id]->name.empty())
                in_.fail(fmt::format("function {} is called but not defined", name));
        }
        return std::move(shader_);
    }

private:
    using Ids = std::map<std::string_view, u32>;

    u32 choice(Names names, std::string_view what)
    {
        const std::string_view word = in_.next();
        const std::optional<u32> position = position_in(names, word);
        if (!position)
            in_.fail(fmt::format("'{}' is no {}", word, what));
        return *position;
    }

    u32 look_up(const Ids& ids, std::string_view name) const
    {
        const auto found = ids.find(name);
        if (found == ids.end())
            in_.fail(fmt::format("'{}' is not defined", name));
        return found->second;
    }

    void define(Ids& ids, std::string_view name, char sigil, u32 id) const
    {
        if (!name.starts_with(sigil) || !ids.emplace(name, id).second)
            in_.fail(fmt::format("'{}' is not a new name that starts with {}", name, sigil));
    }

    u32 function_id(std::string_view name)
    {
        if (!functions_.contains(name)) {
            define(functions_, name, '@', static_cast<u32>(shader_.functions.size()));
            shader_.functions.push_back(std::make_unique<Function>());
        }
        return functions_[name];
    }

    template <typename Object>
    void parse_attributes(Object& object)
    {
        while (!in_.at_line_end() && in_.peek() != "," && in_.peek() != ")" && in_.peek() != "=") {
            const std::string_view key = in_.next();
            bool known = false;
            visit_attributes(object, [&]<typename T>(std::string_view name, T& field, Names values) {
                if (name != key)
                    return;
                known = true;
                in_.expect("=");
                field = static_cast<T>(values.empty() ? in_.number<i64>(in_.next()) : choice(values, name));
            });
            if (!known)
                in_.fail(fmt::format("there is no attribute '{}'", key));
        }
    }

    const Type& parse_type(u32 depth = 0)
    {
        const std::string_view word = in_.next();
        const Type* type = find_builtin_type(word);
        if (word == "struct" || word == "block")
            type = &parse_record(word == "block" ? BaseType::block : BaseType::struct_, depth);
        if (!type)
            in_.fail(fmt::format("'{}' is no type", word));

        std::vector<u32> lengths;
        for (; in_.accept("["); in_.expect("]"))
            lengths.push_back(in_.peek() == "]" ? 0 : in_.number<u32>(in_.next()));
        if (lengths.size() > max_type_depth)
            in_.fail("arrays nest too deeply");
        for (; !lengths.empty(); lengths.pop_back())
            type = &array_type(shader_.arena(), *type, lengths.back());
        return *type;
    }

    const Type& parse_record(BaseType base, u32 depth)
    {
        if (depth > max_type_depth)
            in_.fail("types nest too deeply");
        const auto packing = static_cast<Packing>(base == BaseType::block ? choice(packing_names, "packing") : 0);
        const std::string_view name = in_.next();
        std::vector<Field> fields;
        in_.expect("(");
        do {
            Field& field = fields.emplace_back();
            field.type = &parse_type(depth + 1);
            field.name = in_.next();
            parse_attributes(field.qualifiers);
        } while (in_.accept(","));
        in_.expect(")");
        return record_type(shader_.arena(), base, name, fields, packing);
    }

    static u64 word_count(const Type& type)
    {
        u64 count = type.value_type().words() * type.columns;
        for (const Field& field : type.fields)
            count += word_count(*field.type);
        return type.is_array() ? type.length * word_count(*type.element) : count;
    }

    void parse_variable(Mode mode)
    {
        Variable variable{.type = &parse_type(), .mode = mode};
        const std::string_view name = in_.next();
        define(variables_, name, '@', static_cast<u32>(shader_.variables.size()));
        variable.name = shader_.arena().copy(name.substr(1));
        parse_attributes(variable);
        if (in_.accept("=")) {
            std::vector<u32> words;
            do
                words.push_back(in_.number<u32>(in_.next()));
            while (in_.accept(","));
            if (words.size() != word_count(*variable.type))
                in_.fail("the initialiser does not fill the variable");
            variable.initializer = shader_.arena().copy<u32>(words);
        }
        shader_.add_variable(variable);
    }

    void parse_function()
    {
        const std::string_view name = in_.next();
        Function& function = *shader_.functions[function_id(name)];
        if (!function.name.empty())
            in_.fail(fmt::format("function {} is defined twice", name));
        function.name = shader_.arena().copy(name.substr(1));
        in_.expect("(");
        for (; !in_.accept(")"); in_.accept(","))
            function.parameters.push_back(&parse_type());
        parse_block(function);
    }

    void parse_block(Function& function)
    {
        const bool is_main = &function == shader_.functions.front().get();
        Ids values;
        in_.expect("{");
        for (in_.skip_blank_lines(); !in_.accept("}"); in_.skip_blank_lines()) {
            const std::string_view word = in_.next();
            if (word.empty()) {
                in_.fail("the text ends before its '}'");
            } else if (const std::optional<u32> mode = position_in(mode_names, word)) {
                parse_variable(static_cast<Mode>(*mode));
            } else if (word == "function" && is_main) {
                parse_function();
            } else if (word == "declare") {
                parse_attributes(shader_.declared);
            } else if (word == "input_slot" || word == "output_slot") {
                const u32 slot = in_.number<u32>(in_.next());
                if (slot >= io_slot_count)
                    in_.fail("there is no such slot");
                parse_attributes((word == "input_slot" ? shader_.declared.inputs : shader_.declared.outputs)[slot]);
            } else if (word.starts_with('%')) {
                in_.expect("=");
                const ValueType type = parse_value_type();
                define(values, word, '%', parse_instr(function.body, values, in_.next(), type).id);
            } else {
                parse_instr(function.body, values, word, {});
            }
            if (!in_.at_line_end())
                in_.fail(fmt::format("unexpected '{}'", in_.next()));
        }
    }

    ValueType parse_value_type()
    {
        const std::string_view word = in_.next();
        const std::size_t times = word.find('x');
        const std::optional<u32> scalar = position_in(scalar_names, word.substr(0, times));
        const u32 count = !scalar || times == std::string_view::npos ? 1 : in_.number<u32>(word.substr(times + 1));
        if (!scalar || count - 1 >= 4)
            in_.fail(fmt::format("'{}' is no value type", word));
        return {static_cast<Scalar>(*scalar), count};
    }

    u64 parse_constant(Scalar scalar)
    {
        if (scalar == Scalar::bool_)
            return choice(bool_names, "truth value");
        const std::string_view word = in_.next();
        if (scalar == Scalar::f32 && !word.starts_with("0x"))
            return std::bit_cast<u32>(in_.number<float>(word));
        if (scalar == Scalar::f64 && !word.starts_with("0x"))
            return std::bit_cast<u64>(in_.number<double>(word));
        return word.starts_with('-') ? in_.number<i64>(word) : in_.number<u64>(word);
    }

    u32 parse_index(Index index)
    {
        if (!info_of(index).values.empty())
            return choice(info_of(index).values, info_of(index).name);
        const std::string_view word = in_.next();
        if (index == Index::kind) {
            const Type* type = find_builtin_type(word);
            if (!type || type->base != BaseType::sampler)
                in_.fail(fmt::format("'{}' is no sampler type", word));
            return type->sampler.pack();
        }
        if (index != Index::channels)
            return in_.number<u32>(word);
        if (word.size() > 4 || word.find_first_not_of("xyzw") != std::string_view::npos)
            in_.fail(fmt::format("'{}' is no swizzle", word));
        u32 packed = 0;
        for (u32 i = 0; i < word.size(); ++i)
            packed |= static_cast<u32>(std::string_view("xyzw").find(word[i])) << 2 * i;
        return packed;
    }

    Value parse_instr(Body& body, const Ids& values, std::string_view name, ValueType type)
    {
        const OpInfo* info = std::ranges::find(op_infos, name, &OpInfo::name);
        if (info == std::end(op_infos))
            in_.fail(fmt::format("there is no operation '{}'", name));
        const auto op = static_cast<Op>(info - op_infos);

        std::vector<Value> sources(info->variadic ? 0 : info->sources.size());
        std::vector<u32> indices;
        for (const Index index : info->indices)
            indices.push_back(default_index(index));
        for (u32 i = 0; op == Op::constant && i < type.components; ++i, in_.accept(",")) {
            const u64 bits = parse_constant(type.scalar);
            indices.push_back(static_cast<u32>(bits));
            if (type.is_64_bit())
                indices.push_back(static_cast<u32>(bits >> 32));
        }

        for (u32 position = 0; !in_.at_line_end(); in_.accept(",")) {
            const std::string_view word = in_.next();
            if (word.starts_with('%')) {
                if (info->variadic && sources.size() < max_sources)
                    sources.emplace_back();
                while (!info->variadic && position < sources.size() && signature_of(op).sources[position].optional)
                    ++position;
                if (position >= sources.size())
                    in_.fail(fmt::format("{} has too many sources", name));
                sources[position++] = {look_up(values, word)};
            } else if (word.starts_with('@') && (op == Op::deref_var || op == Op::call)) {
                indices[0] = op == Op::call ? function_id(word) : look_up(variables_, word);
            } else {
                const auto index = std::ranges::find(info->indices, word, [](Index i) { return info_of(i).name; });
                const std::optional<u32> source = info->variadic ? std::nullopt : position_in(info->sources, word);
                if (index == info->indices.end() && !source)
                    in_.fail(fmt::format("{} has no operand '{}'", name, word));
                in_.expect("=");
                if (source)
                    sources[*source] = {look_up(values, in_.next())};
                else
                    indices[index - info->indices.begin()] = parse_index(*index);
            }
        }
        return body.append(op, type, sources, indices);
    }

    Tokens in_;
    Shader shader_{Stage::vertex};
    Ids variables_, functions_;
};

} // namespace

Shader parse(std::string_view text)
{
    return Parser(text).run();
}

} // namespace eka::nir
