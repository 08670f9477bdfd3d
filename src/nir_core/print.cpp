#include "nir_core/signature.h"
#include "nir_core/structure.h"
#include "nir_core/text.h"
#include "nir_core/text_attributes.h"

#include <cmath>
#include <fmt/core.h>
#include <set>

namespace eka::nir {
namespace {

// Only those that differ from a default-constructed object's.
template <typename Object>
std::string print_attributes(Object object)
{
    std::vector<i64> defaults;
    Object plain{};
    visit_attributes(plain, [&](std::string_view, auto field, Names) { defaults.push_back(static_cast<i64>(field)); });

    std::string text;
    auto expected = defaults.begin();
    visit_attributes(object, [&](std::string_view name, auto field, Names values) {
        const auto number = static_cast<i64>(field);
        if (number != *expected++)
            text += values.empty() ? fmt::format(" {}={}", name, number) : fmt::format(" {}={}", name, values[number]);
    });
    return text;
}

// Names that a front end invents may hold any character.
std::string identifier(std::string_view name)
{
    std::string text(name.empty() ? "_" : name);
    for (char& letter : text)
        letter = std::isalnum(static_cast<unsigned char>(letter)) || letter == '.' ? letter : '_';
    return text;
}

std::string print_type(const Type& type)
{
    const Type& inner = type.innermost();
    if (!inner.has_fields())
        return name_of(type);
    std::string text = inner.base == BaseType::block
                           ? fmt::format("block {}", packing_names[static_cast<u32>(inner.packing)])
                           : std::string("struct");
    text += fmt::format(" {} (", identifier(inner.name));
    for (const Field& field : inner.fields) {
        text += fmt::format("{}{} {}{}", &field == inner.fields.data() ? "" : ", ", print_type(*field.type),
                            identifier(field.name), print_attributes(field.qualifiers));
    }
    return text + ")" + name_of(type).substr(inner.name.size());
}

std::string print_number(Scalar scalar, u64 bits)
{
    if (scalar == Scalar::bool_)
        return std::string(bool_names[bits != 0]);
    if (scalar == Scalar::f32 && std::isfinite(std::bit_cast<float>(static_cast<u32>(bits))))
        return fmt::format("{}", std::bit_cast<float>(static_cast<u32>(bits)));
    if (scalar == Scalar::f64 && std::isfinite(std::bit_cast<double>(bits)))
        return fmt::format("{}", std::bit_cast<double>(bits));
    return bits > 0xffffff ? fmt::format("{:#x}", bits) : fmt::format("{}", bits);
}

class Printer {
public:
    explicit Printer(const Shader& shader) : shader_(shader) {}

    std::string run()
    {
        for (const Variable& variable : shader_.variables)
            variable_names_.push_back(unique_name(variable.name));
        for (const auto& function : shader_.functions)
            function_names_.push_back(unique_name(function->name));

        text_ = fmt::format("{} {{\n", name_of(shader_.stage));
        print_declarations();
        for (u32 i = 1; i < shader_.functions.size(); ++i) {
            std::string parameters;
            for (const Type* type : shader_.functions[i]->parameters)
                parameters += (parameters.empty() ? "" : ", ") + print_type(*type);
            line(1, fmt::format("function @{} ({}) {{", function_names_[i], parameters));
            print_body(shader_.functions[i]->body, 2);
            line(1, "}");
        }
        print_body(shader_.main(), 1);
        return text_ + "}\n";
    }

private:
    std::string unique_name(std::string_view wanted)
    {
        std::string name = identifier(wanted);
        while (!taken_.insert(name).second)
            name += fmt::format(".{}", taken_.size());
        return name;
    }

    void line(int depth, std::string_view content)
    {
        text_.append(4 * std::max(depth, 0), ' ').append(content).push_back('\n');
    }

    void print_declarations()
    {
        const auto declare = [&](std::string_view what, const std::string& attributes) {
            if (!attributes.empty())
                line(1, fmt::format("{}{}", what, attributes));
        };
        declare("declare", print_attributes(shader_.declared));
        for (u32 slot = 0; slot < io_slot_count; ++slot)
            declare(fmt::format("input_slot {}", slot), print_attributes(shader_.declared.inputs[slot]));
        for (u32 slot = 0; slot < io_slot_count; ++slot)
            declare(fmt::format("output_slot {}", slot), print_attributes(shader_.declared.outputs[slot]));

        for (u32 id = 0; id < shader_.variables.size(); ++id) {
            const Variable& variable = shader_.variables[id];
            std::string words;
            for (const u32 word : variable.initializer)
                words += (words.empty() ? " = " : ", ") + print_number(Scalar::u32, word);
            line(1, fmt::format("{} {} @{}{}{}", mode_names[static_cast<u32>(variable.mode)],
                                print_type(*variable.type), variable_names_[id], print_attributes(variable), words));
        }
    }

    std::string print_index(const Instr& instr, Index index) const
    {
        const u32 value = instr.index(index);
        if (index == Index::variable || index == Index::function) {
            const auto& names = index == Index::variable ? variable_names_ : function_names_;
            return value < names.size() ? "@" + names[value] : "@?";
        }
        std::string text;
        if (index == Index::channels) {
            for (u32 i = 0; i < instr.type.components; ++i)
                text += "xyzw"[instr.swizzle_channel(i)];
        } else if (index == Index::kind) {
            text = name_of(sampler_type(SamplerKind::unpack(value)));
        } else {
            const Names values = info_of(index).values;
            text = value < values.size() ? std::string(values[value]) : print_number(Scalar::u32, value);
        }
        return fmt::format("{}={}", info_of(index).name, text);
    }

    std::string print_operands(const Instr& instr) const
    {
        std::string text;
        const auto add = [&](const std::string& operand) { text += (text.empty() ? " " : ", ") + operand; };
        const OpInfo& info = info_of(instr.op);
        for (u32 i = 0; i < instr.source_count; ++i) {
            if (info.variadic || i >= info.sources.size() || !signature_of(instr.op).sources[i].optional)
                add(fmt::format("%{}", instr.source(i).id));
            else if (instr.source(i))
                add(fmt::format("{}=%{}", info.sources[i], instr.source(i).id));
        }
        for (u32 i = 0; instr.op == Op::constant && i < instr.type.components; ++i)
            add(print_number(instr.type.scalar, instr.constant_bits(i)));
        for (const Index index : info.indices) {
            const bool is_detail = index == Index::slots || index == Index::component;
            if (!is_detail || instr.index(index) != default_index(index))
                add(print_index(instr, index));
        }
        return text;
    }

    void print_body(const Body& body, int depth)
    {
        for (const Value value : body) {
            const Instr& instr = body[value];
            std::string result;
            if (instr.type.scalar != Scalar::none) {
                const u32 width = instr.type.components;
                result = fmt::format("%{} = {}{} ", value.id, scalar_names[static_cast<u32>(instr.type.scalar)],
                                     width > 1 ? fmt::format("x{}", width) : "");
            }
            depth -= closes_section(instr.op);
            line(depth, fmt::format("{}{}{}", result, info_of(instr.op).name, print_operands(instr)));
            depth += opens_section(instr.op);
        }
    }

    const Shader& shader_;
    std::set<std::string> taken_;
    std::vector<std::string> variable_names_, function_names_;
    std::string text_;
};

} // namespace

std::string print(const Shader& shader)
{
    return Printer(shader).run();
}

} // namespace eka::nir
