// The statements of an assembly program. It has no control flow, so a register is simply its latest value.
#include "nir_core/passes/optimize.h"
#include "state_tracker/assembly/assembly_program.h"
#include "state_tracker/assembly/bindings.h"
#include "state_tracker/assembly/instructions.h"
#include "state_tracker/objects/vertex_array.h"
#include "state_tracker/shaders/fixed_function.h"
#include "state_tracker/shaders/lower_state.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace eka::gl {

using nir::Scalar;
using nir::Stage;
using nir::TextureDim;
using nir::Value;

namespace {

constexpr nir::ValueType vec4 = {Scalar::f32, 4};

struct Symbol {
    enum class Kind : u8 { temporary, address, input, output, parameter, array };

    Kind kind;
    u32 slot = 0; // Of an input or an output.
    Value value;  // Of a temporary or an address, once written.
    std::vector<AssemblyParameter> parameters;
    std::optional<u32> offset; // Of an array, once it is indexed by an address.
};

struct TextureTarget {
    std::string_view name;
    nir::SamplerKind kind;
};

constexpr TextureTarget texture_targets[] = {
    {"1D", {TextureDim::d1}},
    {"2D", {TextureDim::d2}},
    {"3D", {TextureDim::d3}},
    {"CUBE", {TextureDim::cube}},
    {"RECT", {TextureDim::rect}},
    {"SHADOW1D", {.dim = TextureDim::d1, .shadow = true}},
    {"SHADOW2D", {.dim = TextureDim::d2, .shadow = true}},
    {"SHADOWRECT", {.dim = TextureDim::rect, .shadow = true}},
};

class Translator {
public:
    Translator(std::string_view text, u32 start, Stage stage, bool clips, ConstantLayout& constants)
        : result_{std::make_shared<nir::Shader>(stage)}, b(*result_.shader, *result_.shader->functions.front()),
          scanner_(text, start), stage_(stage), constants_(constants), clips_(clips)
    {
    }

    TranslatedAssembly run()
    {
        for (; scanner_.accept("OPTION"); scanner_.expect(";"))
            option();
        for (; scanner_.peek() != "END"; scanner_.expect(";")) {
            if (!declaration())
                instruction();
        }
        // The conventional attributes would be these generic ones on some implementations, so a program may not use
        // both.
        const u64 conventional = inputs_ >> attribute::position;
        const u64 aliased = (conventional & 0xff01) | (conventional & 0x1e) << 1;
        scanner_.require(!is_vertex() || !(inputs_ & aliased), "an attribute is bound by both of its names");
        result_.counts.attributes = std::popcount(inputs_);
        is_vertex() ? finish_vertex() : finish_fragment();
        nir::remove_dead_code(*result_.shader);
        nir::gather_info(*result_.shader);
        return std::move(result_);
    }

private:
    bool is_vertex() const { return stage_ == Stage::vertex; }

    void option()
    {
        const std::string_view name = scanner_.identifier();
        nir::Declarations& declared = result_.shader->declared;
        const auto choose = [&](GLenum& setting, GLenum value) {
            scanner_.require(!setting || setting == value, "the option contradicts another");
            setting = value;
        };
        scanner_.require(is_vertex() == (name == "ARB_position_invariant"), "unknown option");
        if (is_vertex())
            position_invariant_ = true;
        else if (name == "ARB_precision_hint_fastest" || name == "ARB_precision_hint_nicest")
            choose(precision_, name.ends_with("fastest") ? GL_FASTEST : GL_NICEST);
        else if (name == "ARB_fog_linear" || name == "ARB_fog_exp" || name == "ARB_fog_exp2")
            choose(fog_mode_, name.ends_with("linear") ? GL_LINEAR : name.ends_with("exp") ? GL_EXP : GL_EXP2);
        else if (name == "ARB_draw_buffers")
            draw_buffers_ = true;
        else if (name == "ARB_fragment_program_shadow")
            shadows_ = true;
        else if (name == "ARB_fragment_coord_origin_upper_left")
            declared.origin_upper_left = true;
        else if (name == "ARB_fragment_coord_pixel_center_integer")
            declared.pixel_center_integer = true;
        else
            scanner_.require(false, "unknown option");
    }

    const AssemblyInstruction* arithmetic(std::string_view name) const
    {
        const AssemblyInstruction* found = find_assembly_instruction(name);
        return found && found->stages & (is_vertex() ? AssemblyInstruction::vertex : AssemblyInstruction::fragment)
                   ? found
                   : nullptr;
    }

    bool is_reserved(std::string_view name) const
    {
        const std::string padded = fmt::format(" {} ", name);
        const std::string_view common = " ALIAS ATTRIB END OPTION OUTPUT PARAM SWZ TEMP program result state ";
        const std::string_view own = is_vertex() ? " ADDRESS ARL vertex " : " KIL TEX TXB TXP fragment texture ";
        return arithmetic(name) || common.find(padded) != common.npos || own.find(padded) != own.npos;
    }

    std::string_view new_name()
    {
        scanner_.require(!is_reserved(scanner_.peek()) && !names_.contains(scanner_.peek()),
                         "the name is reserved or already declared");
        return scanner_.identifier();
    }

    void declare(std::string_view name, Symbol symbol) { names_[name] = std::make_shared<Symbol>(std::move(symbol)); }

    const std::shared_ptr<Symbol>& known_name()
    {
        const auto found = names_.find(scanner_.peek());
        scanner_.require(found != names_.end(), "the name is not declared");
        scanner_.next();
        return found->second;
    }

    void declare_registers(Symbol::Kind kind, u32& count, u32 limit)
    {
        do {
            scanner_.require(++count <= limit, "too many registers");
            declare(new_name(), {kind});
        } while (scanner_.accept(","));
    }

    std::vector<AssemblyParameter> parameters(bool in_array)
    {
        std::vector<AssemblyParameter> parsed = parse_parameters(scanner_, stage_, in_array);
        result_.counts.parameters += static_cast<u32>(parsed.size());
        return parsed;
    }

    void declare_parameter()
    {
        const std::string_view name = new_name();
        if (scanner_.accept("="))
            return declare(name, {.kind = Symbol::Kind::parameter, .parameters = parameters(false)});
        scanner_.expect("[");
        const bool sized = scanner_.at_number();
        const u32 size = sized ? scanner_.integer_below(max_assembly_constants + 1) : 0;
        for (const char* token : {"]", "=", "{"})
            scanner_.expect(token);
        Symbol array = {Symbol::Kind::array};
        do {
            for (AssemblyParameter& parameter : parameters(true))
                array.parameters.push_back(std::move(parameter));
            scanner_.require(array.parameters.size() <= max_assembly_constants, "the array is too long");
        } while (scanner_.accept(","));
        scanner_.require(!sized || size == array.parameters.size(), "the array's size is not that of its initialiser");
        scanner_.expect("}");
        declare(name, std::move(array));
    }

    bool declaration()
    {
        const std::string_view keyword = scanner_.peek();
        if (scanner_.accept("TEMP")) {
            declare_registers(Symbol::Kind::temporary, result_.counts.temporaries, max_assembly_temporaries);
        } else if (is_vertex() && scanner_.accept("ADDRESS")) {
            declare_registers(Symbol::Kind::address, result_.counts.address_registers, 1);
        } else if (scanner_.accept("PARAM")) {
            declare_parameter();
        } else if (scanner_.accept("ATTRIB") || scanner_.accept("OUTPUT") || scanner_.accept("ALIAS")) {
            const std::string_view name = new_name();
            scanner_.expect("=");
            if (keyword == "ALIAS") {
                const std::shared_ptr<Symbol> target = known_name();
                names_[name] = target;
            } else {
                scanner_.expect(keyword == "OUTPUT" ? "result" : nir::name_of(stage_));
                declare(name, keyword == "OUTPUT" ? Symbol{Symbol::Kind::output, output_slot()}
                                                  : Symbol{Symbol::Kind::input, input_slot()});
            }
        } else {
            return false;
        }
        return true;
    }

    u32 input_slot()
    {
        const u32 slot = parse_input(scanner_, stage_);
        inputs_ |= slot_bit(slot);
        return slot;
    }

    u32 output_slot()
    {
        const u32 slot = parse_output(scanner_, stage_, draw_buffers_);
        scanner_.require(!position_invariant_ || slot != nir::varying::position,
                         "a position-invariant program cannot write the position");
        return slot;
    }

    Value origin() { return b.constant(vec4, as_attribute({0, 0, 0, 1})); }

    Value load_input(u32 slot)
    {
        if (slot == window_position_input)
            return b.load_frag_coord();
        if (slot == nir::varying::fog)
            return b.vec({b.load_input(Scalar::f32, slot, 0), b.channels(origin(), 1, 3)});
        return b.load_input(vec4, slot, 0);
    }

    u32 place(std::span<const AssemblyParameter> list)
    {
        const u32 first = constants_.size;
        for (const AssemblyParameter& parameter : list)
            constants_.append(parameter.literal, parameter.pieces);
        scanner_.require((placed_ += static_cast<u32>(list.size())) <= max_assembly_constants, "too many parameters");
        return first;
    }

    Value load_parameter(const AssemblyParameter& parameter)
    {
        if (parameter.pieces.empty())
            return b.constant(vec4, as_attribute(parameter.literal));
        for (const auto& [pieces, offset] : loose_parameters_) {
            if (pieces == parameter.pieces)
                return load_constant(b, 4, offset);
        }
        return load_constant(b, 4, loose_parameters_.emplace_back(parameter.pieces, place({&parameter, 1})).second);
    }

    Value load_element(Symbol& array)
    {
        const auto size = static_cast<u32>(array.parameters.size());
        if (scanner_.at_number())
            return load_parameter(array.parameters[scanner_.integer_below(size)]);
        const Symbol& address = *known_name();
        scanner_.require(address.kind == Symbol::Kind::address && scanner_.accept_member("x"),
                         "expected an address register's x");
        Value index = address.value ? address.value : b.imm_u32(0);
        if (scanner_.accept("+"))
            index = b.iadd(index, b.imm_u32(scanner_.integer_below(max_assembly_constants)));
        else if (scanner_.accept("-"))
            index = b.isub(index, b.imm_u32(scanner_.integer_below(max_assembly_constants + 1)));
        if (!array.offset)
            array.offset = place(array.parameters);
        const Value inside = b.umin(index, b.imm_u32(size - 1));
        const Value bytes = b.imul(inside, b.imm_u32(sizeof(Vec4)));
        return b.load_ubo(vec4, {}, b.iadd(bytes, b.imm_u32(*array.offset)), 0, 1, *array.offset, size * sizeof(Vec4));
    }

    Value source_register()
    {
        const std::string_view first = scanner_.peek();
        if (scanner_.accept(nir::name_of(stage_)))
            return load_input(input_slot());
        if (first == "state" || first == "program" || first == "{" || scanner_.at_number())
            return load_parameter(parameters(false).front());
        Symbol& symbol = *known_name();
        switch (symbol.kind) {
        case Symbol::Kind::temporary: return symbol.value ? symbol.value : b.zero(vec4);
        case Symbol::Kind::input: return load_input(symbol.slot);
        case Symbol::Kind::parameter: return load_parameter(symbol.parameters.front());
        default: scanner_.require(symbol.kind == Symbol::Kind::array, "the register cannot be read");
        }
        scanner_.expect("[");
        const Value element = load_element(symbol);
        scanner_.expect("]");
        return element;
    }

    // Letters of one of the sets that the stage knows.
    std::vector<u8> channels_of(std::string_view letters) const
    {
        const bool as_color = !is_vertex() && letters.find_first_of("rgba") == 0;
        const std::string_view set = as_color ? "rgba" : "xyzw";
        scanner_.require(letters.find_first_not_of(set) == letters.npos, "unknown component");
        std::vector<u8> channels;
        for (const char letter : letters)
            channels.push_back(static_cast<u8>(set.find(letter)));
        return channels;
    }

    bool negates() { return !scanner_.accept("+") && scanner_.accept("-"); }

    Value operand(bool scalar)
    {
        const bool negated = negates();
        Value value = source_register();
        if (scalar || scanner_.peek() == ".") {
            scanner_.expect(".");
            std::vector<u8> channels = channels_of(scanner_.identifier());
            scanner_.require(channels.size() == 1 || (channels.size() == 4 && !scalar),
                             "the swizzle has the wrong length");
            channels.resize(scalar ? 1 : 4, channels.front());
            value = b.swizzle(value, channels);
        }
        return negated ? b.fneg(value) : value;
    }

    Value extended_swizzle()
    {
        const Value source = source_register();
        std::array<Value, 4> parts;
        std::string letters;
        for (Value& part : parts) {
            scanner_.expect(",");
            const bool negated = negates();
            if (scanner_.at_number()) {
                part = b.imm_f32(static_cast<float>(scanner_.integer_below(2)));
            } else {
                scanner_.require(scanner_.peek().size() == 1, "expected one component");
                letters += scanner_.identifier();
                part = b.channel(source, channels_of(letters).back());
            }
            part = negated ? b.fneg(part) : part;
        }
        return b.vec(parts);
    }

    Value texture_lookup(std::string_view opcode)
    {
        const Value coord = operand(false);
        scanner_.expect(",");
        scanner_.expect("texture");
        const u32 unit = scanner_.optional_subscript(max_assembly_textures);
        scanner_.expect(",");
        const auto* target = std::find_if(std::begin(texture_targets), std::end(texture_targets),
                                          [&](const TextureTarget& known) { return known.name == scanner_.peek(); });
        scanner_.require(target != std::end(texture_targets) && (shadows_ || !target->kind.shadow),
                         "unknown texture target");
        scanner_.require(!(result_.textures >> unit & 1) || result_.texture_kinds[unit] == target->kind,
                         "the unit is used with another target");
        scanner_.next();
        result_.textures |= 1u << unit;
        result_.texture_kinds[unit] = target->kind;
        ++result_.counts.texture_instructions;
        return sample_unit(b, target->kind, unit, coord, opcode == "TXP",
                           opcode == "TXB" ? b.channel(coord, 3) : Value());
    }

    // Returns the register, and the mask of the components to write.
    std::pair<Value&, u32> destination()
    {
        Symbol result = {Symbol::Kind::output};
        Symbol& symbol = scanner_.accept("result") ? (result.slot = output_slot(), result) : *known_name();
        scanner_.require(symbol.kind == Symbol::Kind::temporary || symbol.kind == Symbol::Kind::output,
                         "the register cannot be written");
        u32 mask = scanner_.accept(".") ? 0 : 0xf;
        for (const u8 channel : mask ? std::vector<u8>() : channels_of(scanner_.identifier())) {
            scanner_.require(mask >> channel == 0, "the mask is out of order");
            mask |= 1u << channel;
        }
        return {symbol.kind == Symbol::Kind::output ? outputs_[symbol.slot] : symbol.value, mask};
    }

    void load_address()
    {
        Symbol& address = *known_name();
        scanner_.require(address.kind == Symbol::Kind::address && scanner_.accept_member("x"),
                         "expected an address register's x");
        scanner_.expect(",");
        address.value = b.f2i32(b.ffloor(operand(true)));
    }

    void kill()
    {
        ++result_.counts.texture_instructions;
        const Value value = operand(false);
        const Value negative = b.any(b.flt(value, b.imm_f32(0)));
        killed_ = killed_ ? b.bor(killed_, negative) : negative;
    }

    void instruction()
    {
        scanner_.require(++result_.counts.instructions <= max_assembly_instructions, "too many instructions");
        if (scanner_.accept(is_vertex() ? "ARL" : "KIL"))
            return is_vertex() ? load_address() : kill();
        std::string_view opcode = scanner_.peek();
        const bool saturates = !is_vertex() && opcode.ends_with("_SAT");
        opcode.remove_suffix(saturates ? 4 : 0);
        const bool samples = !is_vertex() && (opcode == "TEX" || opcode == "TXP" || opcode == "TXB");
        const AssemblyInstruction* computes = arithmetic(opcode);
        scanner_.require(computes || samples || opcode == "SWZ", "unknown instruction");
        scanner_.next();
        const auto [target, mask] = destination();
        scanner_.expect(",");

        Value value = computes ? compute(*computes) : samples ? texture_lookup(opcode) : extended_swizzle();
        if (b.type_of(value).components == 1)
            value = b.splat(value, 4);
        if (saturates)
            value = b.fsat(value);
        target = b.merge(target ? target : origin(), value, mask);
    }

    Value compute(const AssemblyInstruction& instruction)
    {
        std::array<Value, 3> operands;
        for (u32 i = 0; i < instruction.operands.size(); ++i) {
            if (i != 0)
                scanner_.expect(",");
            operands[i] = operand(instruction.operands[i] == 's');
        }
        return instruction.build(b, operands[0], operands[1], operands[2]);
    }

    void finish_vertex()
    {
        Value& position = outputs_[nir::varying::position];
        if (position_invariant_) {
            position = constants_.transform(b, load_input(attribute::position), "gl_ModelViewProjectionMatrix");
            outputs_[clip_vertex_slot] = constants_.transform(b, load_input(attribute::position), "gl_ModelViewMatrix");
        } else if (position) {
            outputs_[clip_vertex_slot] = constants_.transform(b, position, "gl_ProjectionMatrixInverse");
        }
        for (u32 slot = 0; slot < outputs_.size(); ++slot) {
            const bool is_scalar = slot == nir::varying::point_size || slot == nir::varying::fog;
            if (outputs_[slot] && (slot != clip_vertex_slot || clips_))
                b.store_output(is_scalar ? b.channel(outputs_[slot], 0) : outputs_[slot], slot, 0);
        }
    }

    void finish_fragment()
    {
        for (u32 slot = 0; slot < outputs_.size(); ++slot) {
            Value value = outputs_[slot];
            if (value && slot == nir::fragment_result::depth)
                value = b.channel(value, 2);
            else if (value && fog_mode_)
                value = apply_fog(b, fog_mode_, b.fsat(value), constants_);
            if (value)
                b.store_output(value, slot, 0);
        }
        if (killed_) {
            b.begin_if(killed_);
            b.discard();
            b.end_if();
        }
    }

    TranslatedAssembly result_;
    nir::Builder b;
    Scanner scanner_;
    const Stage stage_;
    ConstantLayout& constants_;
    std::map<std::string_view, std::shared_ptr<Symbol>> names_;
    std::vector<std::pair<std::vector<StateUniform>, u32>> loose_parameters_; // With their offsets.
    u32 placed_ = 0;
    u64 inputs_ = 0;
    std::array<Value, nir::io_slot_count> outputs_;
    Value killed_;
    GLenum fog_mode_ = GL_NONE, precision_ = GL_NONE;
    bool position_invariant_ = false, draw_buffers_ = false, shadows_ = false;
    const bool clips_;
};

} // namespace

TranslatedAssembly translate_assembly(std::string_view text, Stage stage, bool clips, ConstantLayout& constants)
{
    const std::string_view header = stage == Stage::vertex ? "!!ARBvp1.0" : "!!ARBfp1.0";
    if (!text.starts_with(header))
        throw AssemblyError{0, "the program does not start with its target's header"};
    return Translator(text, static_cast<u32>(header.size()), stage, clips, constants).run();
}

} // namespace eka::gl
