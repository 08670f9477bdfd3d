// Types, constants, arithmetic and temporaries.
#include "gallium/zink_compat/compiler/emitter.h"

#include <algorithm>
#include <spirv/unified1/GLSL.std.450.h>

namespace eka::zink {

using namespace nir;

namespace {

// The operations that are one SPIR-V instruction on the same operands.
struct Equivalent {
    spv::Op core = spv::OpNop;
    GLSLstd450 extended = GLSLstd450Bad;
};

constexpr auto equivalents = [] {
    using enum nir::Op;
    using namespace spv;
    // clang-format off
    constexpr std::pair<nir::Op, spv::Op> core[] = {
        {select, OpSelect}, {fadd, OpFAdd}, {fsub, OpFSub}, {fmul, OpFMul}, {fdiv, OpFDiv}, {fmod, OpFMod},
        {fneg, OpFNegate}, {fdot, OpDot}, {flt, OpFOrdLessThan}, {fge, OpFOrdGreaterThanEqual}, {feq, OpFOrdEqual},
        {fne, OpFUnordNotEqual}, {fisnan, OpIsNan}, {fisinf, OpIsInf},
        {iadd, OpIAdd}, {isub, OpISub}, {imul, OpIMul}, {idiv, OpSDiv}, {irem, OpSRem}, {udiv, OpUDiv}, {umod, OpUMod},
        {iand, OpBitwiseAnd}, {ior, OpBitwiseOr}, {ixor, OpBitwiseXor}, {inot, OpNot}, {ineg, OpSNegate},
        {ishl, OpShiftLeftLogical}, {ishr, OpShiftRightArithmetic}, {ushr, OpShiftRightLogical},
        {ilt, OpSLessThan}, {ige, OpSGreaterThanEqual}, {ult, OpULessThan}, {uge, OpUGreaterThanEqual},
        {ieq, OpIEqual}, {ine, OpINotEqual}, {bit_count, OpBitCount}, {bit_reverse, OpBitReverse},
        {ubitfield_extract, OpBitFieldUExtract}, {ibitfield_extract, OpBitFieldSExtract},
        {bitfield_insert, OpBitFieldInsert}, {extract, OpVectorExtractDynamic}, {insert, OpVectorInsertDynamic},
        {bnot, OpLogicalNot}, {band, OpLogicalAnd}, {bor, OpLogicalOr}, {beq, OpLogicalEqual},
        {bne, OpLogicalNotEqual}, {any, OpAny}, {all, OpAll},
        {f2f32, OpFConvert}, {i2f32, OpConvertSToF}, {u2f32, OpConvertUToF}, {f2i32, OpConvertFToS},
        {f2u32, OpConvertFToU}, {i2i32, OpSConvert}, {u2u32, OpUConvert}, {bits_of_f32, OpBitcast},
        {f32_from_bits, OpBitcast},
        {f2f64, OpFConvert}, {i2f64, OpConvertSToF}, {u2f64, OpConvertUToF}, {f2i64, OpConvertFToS},
        {f2u64, OpConvertFToU}, {i2i64, OpSConvert}, {u2u64, OpUConvert}, {bits_of_f64, OpBitcast},
        {f64_from_bits, OpBitcast},
        {ddx, OpDPdx}, {ddy, OpDPdy}, {ddx_fine, OpDPdxFine}, {ddy_fine, OpDPdyFine}, {ddx_coarse, OpDPdxCoarse},
        {ddy_coarse, OpDPdyCoarse}, {vec, OpCompositeConstruct},
    };
    constexpr std::pair<nir::Op, GLSLstd450> extended[] = {
        {fmin, GLSLstd450NMin}, {fmax, GLSLstd450NMax}, {fpow, GLSLstd450Pow}, {fatan2, GLSLstd450Atan2},
        {ffma, GLSLstd450Fma}, {fmix, GLSLstd450FMix}, {fsign, GLSLstd450FSign}, {ffract, GLSLstd450Fract},
        {fround_even, GLSLstd450RoundEven}, {frsq, GLSLstd450InverseSqrt}, {fabs, GLSLstd450FAbs},
        {ffloor, GLSLstd450Floor}, {fceil, GLSLstd450Ceil}, {ftrunc, GLSLstd450Trunc}, {fsqrt, GLSLstd450Sqrt},
        {fexp2, GLSLstd450Exp2}, {flog2, GLSLstd450Log2}, {fsin, GLSLstd450Sin}, {fcos, GLSLstd450Cos},
        {ftan, GLSLstd450Tan}, {fasin, GLSLstd450Asin}, {facos, GLSLstd450Acos}, {fatan, GLSLstd450Atan},
        {fsinh, GLSLstd450Sinh}, {fcosh, GLSLstd450Cosh}, {ftanh, GLSLstd450Tanh}, {fasinh, GLSLstd450Asinh},
        {facosh, GLSLstd450Acosh}, {fatanh, GLSLstd450Atanh}, {fldexp, GLSLstd450Ldexp},
        {imin, GLSLstd450SMin}, {imax, GLSLstd450SMax}, {umin, GLSLstd450UMin}, {umax, GLSLstd450UMax},
        {iabs, GLSLstd450SAbs}, {isign, GLSLstd450SSign}, {find_lsb, GLSLstd450FindILsb},
        {ufind_msb, GLSLstd450FindUMsb}, {ifind_msb, GLSLstd450FindSMsb},
        {pack_half_2x16, GLSLstd450PackHalf2x16}, {unpack_half_2x16, GLSLstd450UnpackHalf2x16},
        {pack_double_2x32, GLSLstd450PackDouble2x32}, {unpack_double_2x32, GLSLstd450UnpackDouble2x32},
    };
    // clang-format on
    std::array<Equivalent, op_count> table{};
    for (const auto& [op, equivalent] : core)
        table[static_cast<u32>(op)].core = equivalent;
    for (const auto& [op, equivalent] : extended)
        table[static_cast<u32>(op)].extended = equivalent;
    return table;
}();

} // namespace

Id Emitter::type_of(ValueType type)
{
    Id& id = value_types_[static_cast<u32>(type.scalar)][type.components];
    if (id)
        return id;
    if (type.components > 1)
        return id = module_.type(spv::OpTypeVector, {type_of(type.scalar), type.components});
    if (type.scalar == Scalar::bool_)
        return id = module_.type(spv::OpTypeBool);
    if (type.is_64_bit())
        module_.require(type.is_float() ? spv::CapabilityFloat64 : spv::CapabilityInt64);
    const u32 bits = type.is_64_bit() ? 64 : 32;
    return id = type.is_float() ? module_.type(spv::OpTypeFloat, {bits}) : module_.type(spv::OpTypeInt, {bits, 0});
}

Id Emitter::type_of(NumberKind kind, u32 components)
{
    if (kind != NumberKind::int_)
        return type_of({kind == NumberKind::float_ ? Scalar::f32 : Scalar::u32, components});
    const Id scalar = module_.type(spv::OpTypeInt, {32, 1});
    return components == 1 ? scalar : module_.type(spv::OpTypeVector, {scalar, components});
}

// A matrix is an array of columns, since nir has already expanded its arithmetic.
Id Emitter::type_of(const Type& type)
{
    if (type.is_vector_or_scalar())
        return type_of(type.value_type());
    if (!type.has_fields())
        return array_type(type_of(type.child(0)), type.child_count());
    std::vector<Id> members;
    for (const Field& field : type.fields)
        members.push_back(type_of(*field.type));
    return module_.type(spv::OpTypeStruct, members);
}

Id Emitter::constant(ValueType type, const u32* words)
{
    if (type.components > 1) {
        Id parts[4];
        for (u32 component = 0; component < type.components; ++component)
            parts[component] = constant(type.scalar, words + (type.is_64_bit() ? 2 * component : component));
        return module_.constant(spv::OpConstantComposite, type_of(type), {parts, type.components});
    }
    if (type.scalar == Scalar::bool_)
        return module_.constant(*words ? spv::OpConstantTrue : spv::OpConstantFalse, type_of(type));
    return module_.constant(spv::OpConstant, type_of(type), {words, type.words()});
}

Id Emitter::constant(const Type& type, const u32*& words)
{
    if (type.is_vector_or_scalar()) {
        const Id id = constant(type.value_type(), words);
        words += type.value_type().words();
        return id;
    }
    std::vector<Id> children(type.child_count());
    for (u32 index = 0; index < children.size(); ++index)
        children[index] = constant(type.child(index), words);
    return module_.constant(spv::OpConstantComposite, type_of(type), children);
}

Id Emitter::float_constant(float value, ValueType type)
{
    std::array<u32, 8> words;
    if (type.is_64_bit())
        words = std::bit_cast<decltype(words)>(std::array<double, 4>{value, value, value, value});
    else
        words.fill(std::bit_cast<u32>(value));
    return constant(type, words.data());
}

Id Emitter::signed_constant(const Instr& instr)
{
    const u32 count = instr.type.components;
    Id parts[4] = {};
    for (u32 component = 0; component < count; ++component)
        parts[component] =
            module_.constant(spv::OpConstant, type_of(NumberKind::int_, 1), {instr.indices()[component]});
    return count == 1 ? parts[0]
                      : module_.constant(spv::OpConstantComposite, type_of(NumberKind::int_, count), {parts, count});
}

// Constants are declared on use, since many are only offsets that end up folded.
Id Emitter::id_of(Value value)
{
    Id& id = ids_[value.id];
    if (!id) {
        assert(body_[value].op == Op::constant);
        id = constant(body_[value].type, body_[value].indices().data());
    }
    return id;
}

Id Emitter::extended(u32 instruction, ValueType type, Words operands)
{
    u32 words[5] = {SpirvModule::glsl_instructions, instruction};
    std::ranges::copy(operands, words + 2);
    return operation(spv::OpExtInst, type, {words, operands.size() + 2});
}

Id Emitter::components_of(Id vector, ValueType type, u32 first, u32 count)
{
    if (count == type.components)
        return vector;
    if (count == 1)
        return operation(spv::OpCompositeExtract, type.scalar, {vector, first});
    const u32 operands[] = {vector, vector, first, first + 1, first + 2};
    return operation(spv::OpVectorShuffle, {type.scalar, count}, {operands, 2 + count});
}

Id Emitter::combine(ValueType type, Words parts)
{
    return parts.size() == 1 ? parts[0] : operation(spv::OpCompositeConstruct, type, parts);
}

Id Emitter::element_pointer(spv::StorageClass storage, Id pointee, Words base_and_indices)
{
    if (base_and_indices.size() == 1)
        return base_and_indices[0];
    return module_.value(spv::OpAccessChain, module_.pointer_type(storage, pointee), base_and_indices);
}

Id Emitter::emit_alu(const Instr& instr)
{
    Id ids[4] = {};
    for (u32 position = 0; position < instr.source_count; ++position)
        ids[position] = source(instr, position);
    const Words operands(ids, instr.source_count);
    const ValueType type = instr.type, source_type = body_[instr.source(0)].type;
    const bool from_scalar = source_type.components == 1;

    switch (instr.op) {
    case Op::swizzle: {
        if (from_scalar) {
            std::ranges::fill(ids, ids[0]);
            return combine(type, {ids, type.components});
        }
        if (type.components == 1)
            return components_of(ids[0], source_type, instr.swizzle_channel(0), 1);
        u32 words[6] = {ids[0], ids[0]};
        for (u32 component = 0; component < type.components; ++component)
            words[2 + component] = instr.swizzle_channel(component);
        return operation(spv::OpVectorShuffle, type, {words, 2u + type.components});
    }
    case Op::fsat: return extended(GLSLstd450NClamp, type, {ids[0], float_constant(0, type), float_constant(1, type)});
    case Op::umul_high:
    case Op::imul_high: {
        const Id pair = module_.type(spv::OpTypeStruct, {type_of(type), type_of(type)});
        const spv::Op multiply = instr.op == Op::umul_high ? spv::OpUMulExtended : spv::OpSMulExtended;
        return operation(spv::OpCompositeExtract, type, {module_.value(multiply, pair, operands), 1});
    }
    case Op::frexp_significand:
    case Op::frexp_exponent: {
        const Id pair =
            module_.type(spv::OpTypeStruct, {type_of(source_type), type_of({Scalar::u32, type.components})});
        const Id both =
            module_.value(spv::OpExtInst, pair, {SpirvModule::glsl_instructions, GLSLstd450FrexpStruct, ids[0]});
        return operation(spv::OpCompositeExtract, type, {both, instr.op == Op::frexp_exponent});
    }
    case Op::vec: return combine(type, operands);
    case Op::fdot: return operation(from_scalar ? spv::OpFMul : spv::OpDot, type, operands);
    case Op::any:
    case Op::all:
    case Op::extract:
    case Op::insert:
        if (from_scalar)
            return ids[instr.op == Op::insert];
        break;
    case Op::f2f32:
    case Op::f2f64:
    case Op::i2i32:
    case Op::i2i64:
    case Op::u2u32:
    case Op::u2u64:
        if (type == source_type)
            return ids[0];
        break;
    case Op::ddx_fine:
    case Op::ddy_fine:
    case Op::ddx_coarse:
    case Op::ddy_coarse: module_.require(spv::CapabilityDerivativeControl); break;
    default: break;
    }

    const Equivalent& equivalent = equivalents[static_cast<u32>(instr.op)];
    assert(equivalent.core != spv::OpNop || equivalent.extended != GLSLstd450Bad);
    return equivalent.core != spv::OpNop ? operation(equivalent.core, type, operands)
                                         : extended(equivalent.extended, type, operands);
}

Id Emitter::emit_deref(Value value)
{
    const Instr& instr = body_[value];
    const auto pointee = [&](Value deref) -> const Type& {
        return deref_type(shader_, *shader_.functions.front(), body_, deref);
    };
    if (instr.op == Op::deref_var) {
        const Variable& variable = shader_.variables[instr.index(Index::variable)];
        Id& id = temporaries_[instr.index(Index::variable)];
        if (!id) {
            const u32* words = variable.initializer.data();
            const Id initializer = variable.initializer.empty() ? 0 : constant(*variable.type, words);
            id = module_.variable(spv::StorageClassFunction, type_of(*variable.type), initializer);
        }
        return id;
    }

    Id index;
    if (instr.op == Op::deref_struct) {
        index = uint_constant(instr.index(Index::field));
    } else {
        // Robust access does not cover private memory, and on a CPU device a stray index would hit the process.
        const u32 last = pointee(instr.source(0)).child_count() - 1;
        const Instr& given = body_[instr.source(1)];
        index = given.op == Op::constant
                    ? uint_constant(std::min<u32>(given.constant_bits(), last))
                    : extended(GLSLstd450UMin, Scalar::u32, {source(instr, 1), uint_constant(last)});
    }
    return element_pointer(spv::StorageClassFunction, type_of(pointee(value)), {source(instr, 0), index});
}

void Emitter::emit_store_deref(const Instr& instr)
{
    const ValueType type = body_[instr.source(1)].type;
    const Id pointer = source(instr, 0), value = source(instr, 1);
    const u32 mask = instr.index(Index::write_mask) & low_bits(type.components);
    if (mask == low_bits(type.components))
        return module_.statement(spv::OpStore, {pointer, value});
    for (const u32 component : SetBits(mask)) {
        const Id target =
            element_pointer(spv::StorageClassFunction, type_of(type.scalar), {pointer, uint_constant(component)});
        module_.statement(spv::OpStore, {target, components_of(value, type, component, 1)});
    }
}

} // namespace eka::zink
