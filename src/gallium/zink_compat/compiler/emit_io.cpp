// Execution modes, inputs, outputs and system values.
#include "gallium/zink_compat/compiler/emitter.h"

#include <algorithm>

namespace eka::zink {

using namespace nir;

namespace {

constexpr spv::StorageClass input = spv::StorageClassInput, output = spv::StorageClassOutput;

struct PrimitiveInfo {
    spv::ExecutionMode as_input, as_output;
    u32 vertices;
};

PrimitiveInfo describe(Primitive primitive)
{
    using namespace spv;
    switch (primitive) {
    case Primitive::lines:
    case Primitive::line_strip: return {ExecutionModeInputLines, ExecutionModeOutputLineStrip, 2};
    case Primitive::lines_adjacency: return {ExecutionModeInputLinesAdjacency, ExecutionModeMax, 4};
    case Primitive::triangles:
    case Primitive::triangle_strip: return {ExecutionModeTriangles, ExecutionModeOutputTriangleStrip, 3};
    case Primitive::triangles_adjacency: return {ExecutionModeInputTrianglesAdjacency, ExecutionModeMax, 6};
    default: return {ExecutionModeInputPoints, ExecutionModeOutputPoints, 1};
    }
}

Scalar scalar_of(NumberKind kind)
{
    return kind == NumberKind::float_ ? Scalar::f32 : Scalar::u32;
}

bool has_slot(u64 slots, u32 slot)
{
    return slots >> slot & 1;
}

// How many of the eight distances in two consecutive slots a shader writes.
u32 distances_written(const Shader& writer, u32 first_slot)
{
    const auto& masks = writer.usage.output_components;
    return std::bit_width<u32>(masks[first_slot] | masks[first_slot + 1] << 4);
}

} // namespace

void Emitter::declare_stage()
{
    const Declarations& declared = shader_.declared;
    if (shader_.stage == Stage::geometry) {
        module_.require(spv::CapabilityGeometry);
        module_.execution_mode(describe(declared.input_primitive).as_input);
        module_.execution_mode(describe(declared.output_primitive).as_output);
        module_.execution_mode(spv::ExecutionModeOutputVertices,
                               {static_cast<u32>(std::max(declared.max_vertices, 1))});
        module_.execution_mode(spv::ExecutionModeInvocations, {declared.invocations});
        input_vertices_ = describe(declared.input_primitive).vertices;
    } else if (shader_.stage == Stage::fragment) {
        module_.execution_mode(spv::ExecutionModeOriginUpperLeft); // Row 0, which is GL's lower left.
        if (declared.early_fragment_tests)
            module_.execution_mode(spv::ExecutionModeEarlyFragmentTests);
    }
    if (shader_.stage == interface_.last_vertex_stage && !program_.stream_out.outputs.empty()) {
        module_.require(spv::CapabilityTransformFeedback);
        module_.execution_mode(spv::ExecutionModeXfb);
    }
}

Id Emitter::add_io(spv::StorageClass storage, IoVariable variable, u32 array_length)
{
    Id type = array_length ? array_type(type_of(variable.kind, 1), array_length)
                           : type_of(variable.kind, variable.components);
    if (storage == input && input_vertices_)
        type = array_type(type, input_vertices_);
    variable.id = module_.variable(storage, type);
    variable.is_array = array_length != 0;
    if (storage == output && shader_.declared.outputs[variable.slot].invariant)
        module_.decorate(variable.id, spv::DecorationInvariant);
    (storage == input ? inputs_ : outputs_).push_back(variable);
    return variable.id;
}

void Emitter::declare_builtin_varyings(spv::StorageClass storage, u64 slots, const Shader& writer)
{
    const auto declare = [&](spv::BuiltIn builtin, IoVariable variable, u32 array_length = 0) {
        const Id id = add_io(storage, variable, array_length);
        module_.decorate(id, spv::DecorationBuiltIn, {builtin});
        if (shader_.stage == Stage::fragment && variable.kind != NumberKind::float_)
            module_.decorate(id, spv::DecorationFlat);
    };
    const auto declare_distances = [&](spv::BuiltIn builtin, spv::Capability capability, u8 slot) {
        const u8 count = distances_written(writer, slot);
        if (!count || !(slots >> slot & 3))
            return;
        module_.require(capability);
        declare(builtin, {.slot = slot, .components = std::min<u8>(count, 4)}, count);
        std::vector<IoVariable>& variables = storage == input ? inputs_ : outputs_;
        if (count > 4)
            variables.push_back({variables.back().id, static_cast<u8>(slot + 1), 0, static_cast<u8>(count - 4),
                                 NumberKind::float_, true, 4});
    };
    const auto declare_index = [&](spv::BuiltIn builtin, spv::Capability capability, u8 slot) {
        if (!has_slot(slots, slot) || (storage == input && input_vertices_))
            return;
        module_.require(capability);
        declare(builtin, {.slot = slot, .components = 1, .kind = NumberKind::int_});
    };

    const bool is_last = shader_.stage == interface_.last_vertex_stage, is_vertex = shader_.stage == Stage::vertex;
    if (has_slot(slots, varying::position)) {
        const bool moves_depth = storage == output && is_last && !interface_.target.depth_clip_control;
        declare(spv::BuiltInPosition, {.slot = varying::position, .components = 4, .moves_depth = moves_depth});
    }
    if (has_slot(slots, varying::point_size) && (is_vertex || interface_.target.geometry_point_size)) {
        if (!is_vertex)
            module_.require(spv::CapabilityGeometryPointSize);
        declare(spv::BuiltInPointSize, {.slot = varying::point_size, .components = 1});
        if (storage == output && !has_slot(shader_.usage.outputs, varying::point_size))
            default_point_size_ = outputs_.back().id;
    }
    declare_distances(spv::BuiltInClipDistance, spv::CapabilityClipDistance, varying::clip_distance0);
    declare_distances(spv::BuiltInCullDistance, spv::CapabilityCullDistance, varying::cull_distance0);
    declare_index(spv::BuiltInLayer, is_vertex ? spv::CapabilityShaderLayer : spv::CapabilityGeometry, varying::layer);
    declare_index(spv::BuiltInViewportIndex,
                  is_vertex ? spv::CapabilityShaderViewportIndex : spv::CapabilityMultiViewport,
                  varying::viewport_index);
    declare_index(spv::BuiltInPrimitiveId, spv::CapabilityGeometry, varying::primitive_id);
}

// Both sides take the type from the writer and the interpolation from the reader, so that they always match.
void Emitter::declare_varying(spv::StorageClass storage, const Varying& varying, const Shader& writer,
                              const Shader* reader)
{
    const bool is_float = writer.declared.outputs[varying.slot].kind == NumberKind::float_;
    const Id id = add_io(storage, {0, varying.slot, varying.first_component, varying.components,
                                   is_float ? NumberKind::float_ : NumberKind::uint_});
    module_.decorate(id, spv::DecorationLocation, {varying.location});
    if (varying.first_component)
        module_.decorate(id, spv::DecorationComponent, {varying.first_component});
    if (storage == output && varying.capture_buffer >= 0) {
        const u32 buffer = varying.capture_buffer;
        module_.decorate(id, spv::DecorationXfbBuffer, {buffer});
        module_.decorate(id, spv::DecorationXfbStride, {program_.stream_out.strides[buffer]});
        module_.decorate(id, spv::DecorationOffset, {varying.capture_offset});
    }
    if (!reader || reader->stage != Stage::fragment)
        return;

    const IoSlot& slot = reader->declared.inputs[varying.slot];
    if (!is_float || slot.interpolation == Interpolation::flat)
        return module_.decorate(id, spv::DecorationFlat);
    if (slot.interpolation == Interpolation::noperspective)
        module_.decorate(id, spv::DecorationNoPerspective);
    if (slot.sampling == Sampling::centroid)
        module_.decorate(id, spv::DecorationCentroid);
    if (slot.sampling == Sampling::sample) {
        module_.require(spv::CapabilitySampleRateShading);
        module_.decorate(id, spv::DecorationSample);
    }
}

void Emitter::declare_inputs()
{
    const Usage& usage = shader_.usage;
    if (shader_.stage == Stage::vertex) {
        for (const u32 slot : SetBits(usage.inputs)) {
            const u8 components = std::bit_width<u32>(usage.input_components[slot]);
            const Id id = add_io(input, {0, static_cast<u8>(slot), 0, components, shader_.declared.inputs[slot].kind});
            module_.decorate(id, spv::DecorationLocation, {attribute_location(usage.inputs, slot)});
        }
        return;
    }
    const Shader* writer = producer_of(program_, shader_.stage);
    if (!writer)
        return;
    u64 builtins = writer->usage.outputs;
    if (shader_.stage == Stage::fragment)
        builtins = (builtins | 1 << varying::primitive_id) & ~u64{1 << varying::position | 1 << varying::point_size};
    declare_builtin_varyings(input, usage.inputs & builtins, *writer);
    for (const Varying& varying : interface_.outputs[writer->stage]) {
        if (varying.slot >= varying::color0 && has_slot(usage.inputs, varying.slot))
            declare_varying(input, varying, *writer, &shader_);
    }
}

void Emitter::declare_outputs()
{
    if (shader_.stage == Stage::fragment)
        return declare_fragment_outputs();

    u64 builtins = shader_.usage.outputs;
    // Vulkan requires a size whenever points are drawn, and the topology is dynamic.
    const bool may_make_points =
        shader_.stage == Stage::vertex || shader_.declared.output_primitive == Primitive::points;
    if (shader_.stage == interface_.last_vertex_stage && may_make_points)
        builtins |= 1 << varying::point_size;
    declare_builtin_varyings(output, builtins, shader_);
    for (const Varying& varying : interface_.outputs[shader_.stage])
        declare_varying(output, varying, shader_, consumer_of(program_, shader_.stage));
}

void Emitter::declare_fragment_outputs()
{
    for (const u8 slot : SetBits(shader_.usage.outputs)) {
        if (slot == fragment_result::depth) {
            module_.execution_mode(spv::ExecutionModeDepthReplacing);
            module_.decorate(add_io(output, {0, slot, 0, 1}), spv::DecorationBuiltIn, {spv::BuiltInFragDepth});
        } else if (slot == fragment_result::stencil) {
            module_.require(spv::CapabilityStencilExportEXT);
            module_.require_extension("SPV_EXT_shader_stencil_export");
            module_.execution_mode(spv::ExecutionModeStencilRefReplacingEXT);
            module_.decorate(add_io(output, {0, slot, 0, 1, NumberKind::int_}), spv::DecorationBuiltIn,
                             {spv::BuiltInFragStencilRefEXT});
        } else if (slot == fragment_result::sample_mask) {
            module_.decorate(add_io(output, {0, slot, 0, 1, NumberKind::int_}, 1), spv::DecorationBuiltIn,
                             {spv::BuiltInSampleMask});
        } else {
            const Id id = add_io(output, {0, slot, 0, 4, shader_.declared.outputs[slot].kind});
            module_.decorate(id, spv::DecorationLocation, {slot < fragment_result::second_source ? slot : 0u});
            if (slot == fragment_result::second_source)
                module_.decorate(id, spv::DecorationIndex, {1});
        }
    }
}

// To the whole variable, or with a count of 1 to one component.
Id Emitter::io_pointer(spv::StorageClass storage, const IoVariable& variable, Id vertex, u32 component, u32 count)
{
    u32 chain[3] = {variable.id}, length = 1;
    if (vertex)
        chain[length++] = vertex;
    if (variable.is_array || count != variable.components)
        chain[length++] = uint_constant(variable.first_element + component - variable.first_component);
    return element_pointer(storage, type_of(variable.kind, count), {chain, length});
}

Id Emitter::load_io(spv::StorageClass storage, const IoVariable& variable, Id vertex, u32 component, ValueType type)
{
    const u32 count = variable.is_array ? 1 : variable.components;
    const ValueType whole(type.scalar, count);
    const Id stored_type = type_of(variable.kind, count);
    Id value = module_.value(spv::OpLoad, stored_type, {io_pointer(storage, variable, vertex, component, count)});
    if (stored_type != type_of(whole))
        value = operation(spv::OpBitcast, whole, {value});
    return components_of(value, whole, component - variable.first_component, type.components);
}

Id Emitter::emit_load_input(const Instr& instr)
{
    const u32 slot = instr.index(Index::location), first = instr.index(Index::component);
    const u32 end = first + instr.type.components;
    const Id vertex = instr.op == Op::load_vertex_input ? source(instr, 0) : 0;
    const Shader* writer = producer_of(program_, shader_.stage);
    const u32 written = writer && slot != varying::primitive_id ? writer->usage.output_components[slot] : 0xf;

    Id parts[4];
    u32 part_count = 0;
    for (u32 component = first; component < end;) {
        const auto variable = std::ranges::find_if(inputs_, [&](const IoVariable& candidate) {
            return candidate.slot == slot && component - candidate.first_component < candidate.components;
        });
        u32 count = 1;
        if (variable == inputs_.end() || !(written >> component & 1)) {
            parts[part_count++] = null_constant(type_of(instr.type.scalar));
        } else {
            if (!variable->is_array)
                count = std::min<u32>({end - component, variable->first_component + variable->components - component,
                                       static_cast<u32>(std::countr_one(written >> component))});
            parts[part_count++] = load_io(input, *variable, vertex, component, {instr.type.scalar, count});
        }
        component += count;
    }
    return combine(instr.type, {parts, part_count});
}

void Emitter::emit_store_output(const Instr& instr)
{
    const u32 slot = instr.index(Index::location), first = instr.index(Index::component);
    const ValueType type = body_[instr.source(0)].type;
    for (const IoVariable& variable : outputs_) {
        if (variable.slot != slot)
            continue;
        const u32 begin = std::max<u32>(first, variable.first_component);
        const u32 end = std::min<u32>(first + type.components, variable.first_component + variable.components);
        const u32 step = !variable.is_array && end - begin == variable.components ? variable.components : 1;
        for (u32 component = begin; component < end; component += step) {
            Id value = components_of(source(instr, 0), type, component - first, step);
            if (variable.kind == NumberKind::int_ || scalar_of(variable.kind) != type.scalar)
                value = module_.value(spv::OpBitcast, type_of(variable.kind, step), {value});
            module_.statement(spv::OpStore, {io_pointer(output, variable, 0, component, step), value});
        }
    }
}

void Emitter::finish_vertex()
{
    if (default_point_size_)
        module_.statement(spv::OpStore, {default_point_size_, float_constant(1)});
    if (outputs_.empty() || !outputs_.front().moves_depth)
        return;
    const IoVariable& position = outputs_.front();
    const Id z = load_io(output, position, 0, 2, Scalar::f32), w = load_io(output, position, 0, 3, Scalar::f32);
    const Id sum = operation(spv::OpFAdd, Scalar::f32, {z, w});
    const Id moved = operation(spv::OpFMul, Scalar::f32, {sum, float_constant(0.5f)});
    module_.statement(spv::OpStore, {io_pointer(output, position, 0, 2, 1), moved});
}

Id Emitter::builtin_input(spv::BuiltIn builtin, Id type, bool flat)
{
    for (const auto& [declared, id] : builtin_inputs_) {
        if (declared == builtin)
            return id;
    }
    const Id id = module_.variable(input, type);
    module_.decorate(id, spv::DecorationBuiltIn, {builtin});
    if (flat)
        module_.decorate(id, spv::DecorationFlat);
    builtin_inputs_.emplace_back(builtin, id);
    return id;
}

Id Emitter::emit_system_value(const Instr& instr)
{
    const ValueType type = instr.type;
    const auto load = [&](spv::BuiltIn builtin, spv::Capability capability = spv::CapabilityShader) {
        module_.require(capability);
        const bool flat = shader_.stage == Stage::fragment && type.scalar == Scalar::u32;
        return operation(spv::OpLoad, type, {builtin_input(builtin, type_of(type), flat)});
    };
    switch (instr.op) {
    case Op::load_vertex_id: return load(spv::BuiltInVertexIndex);
    case Op::load_instance_index: return load(spv::BuiltInInstanceIndex);
    case Op::load_base_vertex: return load(spv::BuiltInBaseVertex, spv::CapabilityDrawParameters);
    case Op::load_base_instance: return load(spv::BuiltInBaseInstance, spv::CapabilityDrawParameters);
    case Op::load_draw_id: return uint_constant(0); // Each pipe::Draw stands alone, even when merged with others.
    case Op::load_primitive_id: return load(spv::BuiltInPrimitiveId, spv::CapabilityGeometry);
    case Op::load_invocation_id: return load(spv::BuiltInInvocationId);
    case Op::load_sample_id: return load(spv::BuiltInSampleId, spv::CapabilitySampleRateShading);
    case Op::load_sample_position: return load(spv::BuiltInSamplePosition, spv::CapabilitySampleRateShading);
    case Op::load_frag_coord: return load(spv::BuiltInFragCoord);
    case Op::load_front_face: return load(spv::BuiltInFrontFacing);
    case Op::load_sample_mask_in: {
        const Id masks = builtin_input(spv::BuiltInSampleMask, array_type(type_of(type), 1), true);
        return operation(spv::OpLoad, type, {element_pointer(input, type_of(type), {masks, uint_constant(0)})});
    }
    default: {
        assert(instr.op == Op::load_point_coord);
        // Vulkan's origin is towards row 0, and nir's away from it.
        const Id coord = load(spv::BuiltInPointCoord);
        const Id t = operation(spv::OpFSub, Scalar::f32, {float_constant(1), components_of(coord, type, 1, 1)});
        return operation(spv::OpCompositeInsert, type, {t, coord, 1});
    }
    }
}

} // namespace eka::zink
