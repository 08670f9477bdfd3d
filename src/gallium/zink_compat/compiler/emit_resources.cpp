// Buffers and textures. A uniform buffer is declared as an array of vec4, and a storage buffer as an array of words.
#include "gallium/zink_compat/compiler/emitter.h"

namespace eka::zink {

using namespace nir;

namespace {

constexpr u32 uniform_block_vectors = 4096;

spv::Op atomic_opcode(AtomicOp op)
{
    switch (op) {
    case AtomicOp::add: return spv::OpAtomicIAdd;
    case AtomicOp::sub: return spv::OpAtomicISub;
    case AtomicOp::imin: return spv::OpAtomicSMin;
    case AtomicOp::umin: return spv::OpAtomicUMin;
    case AtomicOp::imax: return spv::OpAtomicSMax;
    case AtomicOp::umax: return spv::OpAtomicUMax;
    case AtomicOp::and_: return spv::OpAtomicAnd;
    case AtomicOp::or_: return spv::OpAtomicOr;
    case AtomicOp::xor_: return spv::OpAtomicXor;
    default: assert(op == AtomicOp::exchange); return spv::OpAtomicExchange;
    }
}

} // namespace

Id Emitter::descriptor(BindingKind kind, u32 slot, spv::StorageClass storage, Id type)
{
    const u32 index = interface_.index_of({kind, shader_.stage, static_cast<u8>(slot)});
    Id& id = descriptors_[index];
    if (!id) {
        const u32 pushed = interface_.target.push_descriptors;
        id = module_.variable(storage, type);
        module_.decorate(id, spv::DecorationDescriptorSet, {pushed && index >= pushed});
        module_.decorate(id, spv::DecorationBinding, {index < pushed ? index : index - pushed});
        if (storage == spv::StorageClassStorageBuffer)
            module_.decorate(id, spv::DecorationCoherent);
    }
    return id;
}

// A block that holds one array, of unknown length where `length` is 0.
Id Emitter::block_type(Id& cached, Id element, u32 stride, u32 length)
{
    if (!cached) {
        const Id array = length ? module_.distinct_type(spv::OpTypeArray, {element, uint_constant(length)})
                                : module_.distinct_type(spv::OpTypeRuntimeArray, {element});
        module_.decorate(array, spv::DecorationArrayStride, {stride});
        cached = module_.distinct_type(spv::OpTypeStruct, {array});
        module_.decorate(cached, spv::DecorationBlock);
        module_.decorate_member(cached, 0, spv::DecorationOffset, {0});
    }
    return cached;
}

// (offset >> shift) + addend
Id Emitter::add_constant(Value offset, u32 shift, u32 addend)
{
    if (body_[offset].op == Op::constant)
        return uint_constant((static_cast<u32>(body_[offset].constant_bits()) >> shift) + addend);
    const Id shifted = operation(spv::OpShiftRightLogical, Scalar::u32, {id_of(offset), uint_constant(shift)});
    return addend ? operation(spv::OpIAdd, Scalar::u32, {shifted, uint_constant(addend)}) : shifted;
}

Id Emitter::from_words(ValueType type, Scalar word_type, Words words)
{
    if (!type.is_64_bit()) {
        const Id joined = combine({word_type, type.components}, words);
        return type.scalar == word_type ? joined : operation(spv::OpBitcast, type, {joined});
    }
    Id parts[4];
    for (u32 component = 0; component < type.components; ++component)
        parts[component] =
            operation(spv::OpBitcast, type.scalar, {combine({word_type, 2}, {&words[2 * component], 2})});
    return combine(type, {parts, type.components});
}

Id Emitter::emit_load_ubo(const Instr& instr)
{
    constexpr ValueType vec4(Scalar::f32, 4);
    constexpr spv::StorageClass storage = spv::StorageClassUniform;
    const u32 slot = instr.index(Index::base);
    const Id block = descriptor(slot ? BindingKind::uniform_buffer : BindingKind::constants, slot, storage,
                                block_type(uniform_block_, type_of(vec4), 16, uniform_block_vectors));
    const Value offset = instr.source(1);
    const ValueType type = instr.type;
    const bool is_constant = body_[offset].op == Op::constant;
    const u32 first = is_constant ? body_[offset].constant_bits() / 4 % 4 : 0;

    if (!type.is_64_bit() && type.components > (is_constant ? 1 : 2)) {
        const Id pointer =
            element_pointer(storage, type_of(vec4), {block, uint_constant(0), add_constant(offset, 4, 0)});
        const Id floats = components_of(operation(spv::OpLoad, vec4, {pointer}), vec4, first, type.components);
        return from_words(type, Scalar::f32, {floats});
    }
    Id words[8];
    for (u32 word = 0; word < type.words(); ++word) {
        const Id row = add_constant(offset, 4, word / 4);
        const Id column =
            is_constant ? uint_constant((first + word) % 4)
                        : operation(spv::OpBitwiseAnd, Scalar::u32, {add_constant(offset, 2, word), uint_constant(3)});
        const Id pointer = element_pointer(storage, type_of(Scalar::f32), {block, uint_constant(0), row, column});
        words[word] = operation(spv::OpLoad, Scalar::f32, {pointer});
    }
    return from_words(type, Scalar::f32, {words, type.words()});
}

Id Emitter::storage_word(const Instr& instr, u32 word)
{
    constexpr spv::StorageClass storage = spv::StorageClassStorageBuffer;
    const u32 slot = instr.index(Index::base);
    const Id type = block_type(storage_block_, type_of(Scalar::u32), 4, 0);
    const Id block = slot < first_counter_slot
                         ? descriptor(BindingKind::storage_buffer, slot, storage, type)
                         : descriptor(BindingKind::counter_buffer, slot - first_counter_slot, storage, type);
    return element_pointer(storage, type_of(Scalar::u32),
                           {block, uint_constant(0), add_constant(instr.source(1), 2, word)});
}

Id Emitter::emit_storage_access(const Instr& instr)
{
    if (instr.op == Op::load_ssbo) {
        Id words[8];
        for (u32 word = 0; word < instr.type.words(); ++word)
            words[word] = operation(spv::OpLoad, Scalar::u32, {storage_word(instr, word)});
        return from_words(instr.type, Scalar::u32, {words, instr.type.words()});
    }
    if (instr.op == Op::store_ssbo) {
        const ValueType type = body_[instr.source(2)].type;
        const ValueType bits_type(Scalar::u32, type.is_64_bit() ? 2 : 1);
        for (u32 word = 0; word < type.words(); ++word) {
            Id bits = components_of(source(instr, 2), type, word / bits_type.components, 1);
            if (type.scalar != Scalar::u32)
                bits = operation(spv::OpBitcast, bits_type, {bits});
            bits = components_of(bits, bits_type, word % bits_type.components, 1);
            module_.statement(spv::OpStore, {storage_word(instr, word), bits});
        }
        return 0;
    }

    const Id scope = uint_constant(spv::ScopeDevice);
    if (instr.op == Op::memory_barrier) {
        const u32 semantics = spv::MemorySemanticsAcquireReleaseMask | spv::MemorySemanticsUniformMemoryMask |
                              spv::MemorySemanticsImageMemoryMask;
        module_.statement(spv::OpMemoryBarrier, {scope, uint_constant(semantics)});
        return 0;
    }
    const Id pointer = storage_word(instr, 0), relaxed = uint_constant(spv::MemorySemanticsMaskNone);
    const auto op = static_cast<AtomicOp>(instr.index(Index::atomic));
    if (op == AtomicOp::compare_swap)
        return operation(spv::OpAtomicCompareExchange, Scalar::u32,
                         {pointer, scope, relaxed, relaxed, source(instr, 2), source(instr, 3)});
    return operation(atomic_opcode(op), Scalar::u32, {pointer, scope, relaxed, source(instr, 2)});
}

Id Emitter::emit_counter_buffer_offset(u32 buffer)
{
    constexpr spv::StorageClass storage = spv::StorageClassPushConstant;
    const Id word_type = type_of(Scalar::u32);
    if (!push_constants_) {
        Id block = 0;
        push_constants_ = module_.variable(storage, block_type(block, word_type, 4, sizeof(PushConstants) / 4));
    }
    const u32 byte = static_cast<u32>(shader_.stage) * sizeof(PushConstants::counter_offsets[shader_.stage]) + buffer;
    const Id pointer =
        element_pointer(storage, word_type, {push_constants_, uint_constant(0), uint_constant(byte / 4)});
    const Id packed = operation(spv::OpLoad, Scalar::u32, {pointer});
    const Id words =
        operation(spv::OpBitFieldUExtract, Scalar::u32, {packed, uint_constant(byte % 4 * 8), uint_constant(8)});
    return operation(spv::OpShiftLeftLogical, Scalar::u32, {words, uint_constant(2)});
}

Id Emitter::image_type(SamplerKind kind)
{
    spv::Dim dim = spv::Dim2D;
    if (kind.dim == TextureDim::d1) {
        dim = spv::Dim1D;
        module_.require(spv::CapabilitySampled1D);
    } else if (kind.dim == TextureDim::d3) {
        dim = spv::Dim3D;
    } else if (kind.dim == TextureDim::cube) {
        dim = spv::DimCube;
        if (kind.arrayed)
            module_.require(spv::CapabilitySampledCubeArray);
    } else if (kind.dim == TextureDim::buffer) {
        dim = spv::DimBuffer;
        module_.require(spv::CapabilitySampledBuffer);
    }
    return module_.type(spv::OpTypeImage, {type_of(kind.result, 1), dim, kind.shadow, kind.arrayed,
                                           kind.dim == TextureDim::multisample, 1, spv::ImageFormatUnknown});
}

Id Emitter::emit_texture_query(const Instr& instr, SamplerKind kind, Id image)
{
    module_.require(spv::CapabilityImageQuery);
    if (instr.op == Op::tex_query_lod)
        return operation(spv::OpImageQueryLod, instr.type, {image, source(instr, tex_coord)});
    if (instr.op != Op::tex_size)
        return operation(instr.op == Op::tex_levels ? spv::OpImageQueryLevels : spv::OpImageQuerySamples, instr.type,
                         {image});
    if (kind.dim == TextureDim::buffer || kind.dim == TextureDim::multisample)
        return operation(spv::OpImageQuerySize, instr.type, {image});
    return operation(spv::OpImageQuerySizeLod, instr.type,
                     {image, instr.source(tex_lod) ? source(instr, tex_lod) : uint_constant(0)});
}

Id Emitter::emit_texture(const Instr& instr)
{
    const SamplerKind kind = SamplerKind::unpack(instr.index(Index::kind));
    const bool is_buffer = kind.dim == TextureDim::buffer;
    const bool filters = instr.op == Op::tex_sample || instr.op == Op::tex_gather || instr.op == Op::tex_query_lod;
    const Id plain_type = image_type(kind);
    const Id bound_type = is_buffer ? plain_type : module_.type(spv::OpTypeSampledImage, {plain_type});
    const Id variable = descriptor(is_buffer ? BindingKind::texel_buffer : BindingKind::texture,
                                   instr.index(Index::base), spv::StorageClassUniformConstant, bound_type);
    Id image = module_.value(spv::OpLoad, bound_type, {variable});
    if (!filters && !is_buffer)
        image = module_.value(spv::OpImage, plain_type, {image});
    if (instr.op != Op::tex_sample && instr.op != Op::tex_gather && instr.op != Op::tex_fetch)
        return emit_texture_query(instr, kind, image);

    u32 operands[10] = {image, source(instr, tex_coord)}, count = 2;
    const bool compares = static_cast<bool>(instr.source(tex_compare));
    if (compares)
        operands[count++] = source(instr, tex_compare);
    else if (instr.op == Op::tex_gather)
        operands[count++] = uint_constant(instr.index(Index::component));

    u32& mask = operands[count++];
    const auto add = [&](spv::ImageOperandsMask bit, Id operand) {
        mask |= bit;
        operands[count++] = operand;
    };
    const bool has_levels = !is_buffer && kind.dim != TextureDim::multisample;
    if (instr.source(tex_bias) && shader_.stage == Stage::fragment)
        add(spv::ImageOperandsBiasMask, source(instr, tex_bias));
    if (instr.source(tex_lod) && has_levels) {
        add(spv::ImageOperandsLodMask, source(instr, tex_lod));
    } else if (instr.source(tex_ddx)) {
        add(spv::ImageOperandsGradMask, source(instr, tex_ddx));
        add(spv::ImageOperandsGradMask, source(instr, tex_ddy));
    } else if (instr.op == Op::tex_sample && shader_.stage != Stage::fragment) {
        add(spv::ImageOperandsLodMask, float_constant(0));
    } else if (instr.op == Op::tex_fetch && has_levels) {
        add(spv::ImageOperandsLodMask, uint_constant(0));
    }
    if (const Value offset = instr.source(tex_offset)) {
        if (body_[offset].op == Op::constant) {
            add(spv::ImageOperandsConstOffsetMask, signed_constant(body_[offset]));
        } else {
            module_.require(spv::CapabilityImageGatherExtended);
            add(spv::ImageOperandsOffsetMask, id_of(offset));
        }
    }
    if (instr.source(tex_sample_index))
        add(spv::ImageOperandsSampleMask, source(instr, tex_sample_index));

    spv::Op op = spv::OpImageFetch;
    if (instr.op == Op::tex_gather)
        op = compares ? spv::OpImageDrefGather : spv::OpImageGather;
    else if (instr.op == Op::tex_sample && mask & (spv::ImageOperandsLodMask | spv::ImageOperandsGradMask))
        op = compares ? spv::OpImageSampleDrefExplicitLod : spv::OpImageSampleExplicitLod;
    else if (instr.op == Op::tex_sample)
        op = compares ? spv::OpImageSampleDrefImplicitLod : spv::OpImageSampleImplicitLod;
    const Id texel = module_.value(op, type_of(kind.result, instr.type.components), {operands, count - !mask});
    return kind.result == NumberKind::int_ ? operation(spv::OpBitcast, instr.type, {texel}) : texel;
}

} // namespace eka::zink
