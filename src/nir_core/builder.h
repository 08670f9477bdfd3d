#pragma once

#include "nir_core/shader.h"

#include <initializer_list>

namespace eka::nir {

using TexSources = std::array<Value, tex_source_count>;

// Appends to a body. It folds constants, applies the rules of rewrites.py and reuses an equal value that is still
// visible, so what it returns need not be new. Control flow is emitted as given, code after a jump included.
class Builder {
public:
    // `body` is empty or was built to the top level; `function` gives the types of parameters.
    Builder(Shader& shader, const Function& function, Body& body);
    Builder(Shader& shader, Function& function) : Builder(shader, function, function.body) {}

    Shader& shader() const { return shader_; }
    const Body& body() const { return body_; }
    const Instr& operator[](Value value) const { return body_[value]; }
    ValueType type_of(Value value) const { return body_[value].type; }
    bool is_constant(Value value) const { return body_[value].op == Op::constant; }
    const Type& deref_type(Value deref) const { return nir::deref_type(shader_, function_, body_, deref); }

    Value emit(Op op, ValueType type, std::span<const Value> sources = {}, std::span<const u32> indices = {});
    Value emit(const Instr& instr) { return emit(instr.op, instr.type, instr.sources(), instr.indices()); }
    // For ALU operations and derivatives: widens scalar sources and finds the result's type.
    Value alu(Op op, std::span<const Value> sources);
    Value alu(Op op, std::initializer_list<Value> sources) { return alu(op, std::span(sources)); }

    Value constant(ValueType type, std::span<const u32> words);
    // `bits` in every component.
    Value constant_splat(ValueType type, u64 bits);
    // `number` converted to the scalar type, in every component.
    Value number(ValueType type, double number);
    Value zero(ValueType type) { return constant_splat(type, 0); }
    Value imm_bool(bool value) { return constant_splat(Scalar::bool_, value); }
    Value imm_u32(u32 value) { return constant_splat(Scalar::u32, value); }
    Value imm_f32(float value) { return constant_splat(Scalar::f32, std::bit_cast<u32>(value)); }

    // Joins scalars and vectors.
    Value vec(std::span<const Value> parts);
    Value vec(std::initializer_list<Value> parts) { return vec(std::span(parts)); }
    Value swizzle(Value vector, std::span<const u8> channels);
    Value swizzle(Value vector, std::initializer_list<u8> channels) { return swizzle(vector, std::span(channels)); }
    Value channel(Value vector, u32 index) { return channels(vector, index, 1); }
    Value channels(Value vector, u32 first, u32 count);
    Value splat(Value scalar, u32 components);
    // The components in `mask` from `changed`, the rest from `original`.
    Value merge(Value original, Value changed, u32 mask);

    // A new temporary variable's deref.
    Value temporary(const Type& type, std::string_view name = {});
    // An element, column or field.
    Value deref_child(Value parent, u32 index);
    Value load(Value deref);
    void store(Value deref, Value value);

    // `base` and `slots` matter only in driver form; `component` only to a gather.
    Value tex(Op op, SamplerKind kind, const TexSources& sources, u32 base = 0, u32 slots = 1, u32 component = 0);

    // end_if and end_loop add the else_ or latch marker where it is missing.
    void begin_if(Value condition);
    void begin_else(std::span<const Value> arguments = {});
    void end_if(std::span<const Value> arguments = {});
    void begin_loop(std::span<const Value> arguments = {});
    void begin_latch(std::span<const Value> arguments = {});
    void end_loop(std::span<const Value> arguments = {});
    void break_(std::span<const Value> arguments = {}) { body_.append(Op::break_, {}, arguments, {}); }
    void continue_(std::span<const Value> arguments = {}) { body_.append(Op::continue_, {}, arguments, {}); }
    void return_() { body_.append(Op::return_, {}, {}, {}); }
    Value phi(ValueType type) { return body_.append(Op::phi, type, {}, {}); }

    // One method for each remaining operation: its result type where the caller gives it, its sources, its indices.
#include "nir_core/builder_methods.h"

private:
    struct Numbered {
        Value value;
        u32 hash;
        u32 scope;
    };
    struct OpenScope {
        u32 scope;
        Op marker;
    };

    Value number_value(Op op, ValueType type, std::span<const Value> sources, std::span<const u32> indices);
    void grow_table();
    void open_scope(Op marker, std::span<const Value> sources);
    void close_scope();

    Shader& shader_;
    const Function& function_;
    Body& body_;
    std::vector<Numbered> table_;
    u32 numbered_count_ = 0;
    std::vector<OpenScope> open_scopes_;
    std::vector<u8> scope_is_open_;
};

} // namespace eka::nir
