// Chooses the program's variant, and packs what its shaders read.
#include "state_tracker/draw/draw_state.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

using nir::Stage;

namespace {

bool has_fixed_stage(const Context& ctx, const Executable& executable)
{
    return ctx.is_compatibility() && !(executable.has(Stage::vertex) && executable.has(Stage::fragment));
}

// `previous` is the likely answer.
template <typename T>
u64 intern(Context& ctx, std::span<const T> part, u64 previous)
{
    const std::string_view bytes(reinterpret_cast<const char*>(part.data()), part.size_bytes());
    if (previous && *reinterpret_cast<const std::string*>(previous) == bytes)
        return previous;
    return reinterpret_cast<std::uintptr_t>(&ctx.shared->objects->intern(bytes));
}

u64 intern_fixed_function(Context& ctx, const Executable& executable)
{
    DrawState& draw = *ctx.draw;
    FixedFunctionKey& key = draw.fixed_function = {};
    const auto& [vertex, fragment] = ctx.legacy->assembly.targets;
    if (!executable.has(Stage::vertex) && !draw.rectangle) {
        if (ctx.state.enabled.vertex_program)
            key.vertex_program = vertex.bound->text;
        else
            key.vertex = fixed_vertex_key(ctx);
    }
    if (!executable.has(Stage::fragment)) {
        if (ctx.state.enabled.fragment_program)
            key.fragment_program = fragment.bound->text;
        else
            key.fragment = fixed_fragment_key(ctx);
    }
    return draw.interned_fixed_function = intern<FixedFunctionKey>(ctx, {&key, 1}, draw.interned_fixed_function);
}

[[gnu::noinline]] void add_fixup(DrawState& draw, SamplerFixup fixup, nir::SamplerKind kind, bool reads_depth_mode)
{
    if (kind.shadow && (!reads_depth_mode || fixup.swizzle == identity_swizzle))
        fixup.swizzle = plain_swizzle(kind);
    if (fixup.gl_clamp || fixup.swizzle != plain_swizzle(kind))
        draw.sampler_fixups.push_back(fixup);
}

// Returns the key's sampler_fixups.
u64 pack_textures(Context& ctx, const Executable& executable)
{
    DrawState& draw = *ctx.draw;
    draw.sampler_fixups.clear();
    const auto bind = [&](Stage stage, u32 slot, u32 unit, nir::SamplerKind kind, bool reads_depth_mode) {
        const SampledTexture texture = sampled_texture(ctx, unit, kind);
        draw.state.stages[stage].textures[slot] = texture.binding;
        draw.pipe_dirty |= pipe::Dirty::textures;
        if (texture.gl_clamp || std::bit_cast<u32>(texture.swizzle) != std::bit_cast<u32>(identity_swizzle))
            [[unlikely]]
            add_fixup(draw, {stage, static_cast<u8>(slot), texture.gl_clamp, texture.swizzle}, kind, reads_depth_mode);
    };
    const glsl::LinkedProgram& linked = *executable.linked;
    for (const u32 index : SetBits(executable.stages)) {
        const auto stage = static_cast<Stage>(index);
        u32 slot = 0;
        for (const u32 sampler : linked.stages[stage].samplers)
            bind(stage, slot++, executable.sampler_units[sampler], linked.samplers[sampler].kind,
                 executable.reads_depth_mode);
    }
    if (draw.key.fixed_function && draw.fixed_function.fragment_program) {
        const AssemblyProgram& program = *ctx.legacy->assembly.targets[1].bound;
        for (const u32 unit : SetBits(program.textures))
            bind(Stage::fragment, unit, unit, program.texture_kinds[unit], true);
    } else if (draw.key.fixed_function) {
        const FixedFragmentKey& fixed = draw.fixed_function.fragment;
        for (const u32 unit : SetBits(fixed.enabled_units))
            bind(Stage::fragment, unit, unit, fixed.units[unit].kind, true);
    }
    return draw.sampler_fixups.empty() ? 0 : intern<SamplerFixup>(ctx, draw.sampler_fixups, draw.key.sampler_fixups);
}

void pack_uniform_buffers(Context& ctx, const Executable& executable)
{
    for (const u32 stage : SetBits(executable.stages)) {
        pipe::BufferRange* range = &ctx.draw->state.stages.data()[stage].uniform_buffers[1];
        for (const u32 block : executable.linked->stages.data()[stage].blocks) {
            *range = ctx.bound->uniform_buffers[executable.block_bindings[block]].range();
            range->size = std::min<u64>(range->size, ctx.limits.uniform_block_size);
            ++range;
        }
    }
    ctx.draw->pipe_dirty |= pipe::Dirty::uniform_buffers;
}

void pack_counter_buffers(Context& ctx, const Executable& executable)
{
    const glsl::LinkedProgram& linked = *executable.linked;
    for (const u32 stage : SetBits(executable.stages)) {
        pipe::BufferRange* range = ctx.draw->state.stages.data()[stage].counter_buffers.data();
        for (const u32 buffer : linked.stages.data()[stage].counter_buffers)
            *range++ = ctx.bound->counter_buffers[linked.counter_buffers[buffer].binding].range();
    }
    ctx.draw->pipe_dirty |= pipe::Dirty::counter_buffers;
}

void pack_stream_out(Context& ctx, const Executable& executable)
{
    const TransformFeedback& feedback = *ctx.bound->transform_feedback;
    pipe::StreamOutState& packed = ctx.draw->state.stream_out;
    const bool captures = feedback.is_capturing() && !ctx.draw->rectangle;
    if (!captures && !packed.position)
        return;
    packed = {captures ? feedback.position.get() : nullptr};
    for (u32 i = 0; i < packed.buffers.size() && captures; ++i) {
        if (executable.linked->capture_strides[i]) {
            packed.buffers[i] = feedback.buffers[i].range();
            packed.buffers[i].size &= ~u64{3};
        }
    }
    ctx.draw->pipe_dirty |= pipe::Dirty::stream_out;
}

void pack_constants(Context& ctx, const Executable& executable, Dirty dirty)
{
    DrawState& draw = *ctx.draw;
    const Variant& variant = *draw.variant;
    std::span<const std::byte> constants = std::as_bytes(std::span(executable.uniform_data));
    if (!variant.state_uniforms.empty()) {
        // State belongs to the context, and the program may be shared: so it is filled into a copy.
        if (has_any(dirty, Dirty::uniforms)) {
            draw.constants.resize(variant.constants_size);
            std::copy(constants.begin(), constants.end(), draw.constants.begin());
        }
        for (const StateUniform& uniform : variant.state_uniforms)
            uniform.fill(ctx, draw.constants.data());
        constants = draw.constants;
    } else if (!has_any(dirty, Dirty::uniforms)) {
        return;
    }
    for (const Stage stage : {Stage::vertex, Stage::geometry, Stage::fragment})
        draw.state.stages[stage].constants = constants;
    draw.pipe_dirty |= pipe::Dirty::constants;
}

void update_key(Context& ctx)
{
    DrawState& draw = *ctx.draw;
    VariantKey key = state_key(ctx);
    key.fixed_function = draw.key.fixed_function;
    key.sampler_fixups = draw.key.sampler_fixups;
    if (draw.rectangle) {
        key.rectangle = draw.rectangle;
        key.clip_planes = key.points = key.coord_replace = key.two_side = key.polygon_stipple = key.flat_shade = 0;
    }
    draw.key = key;
}

void choose_variant(Context& ctx, Executable& executable, Dirty& dirty)
{
    DrawState& draw = *ctx.draw;
    const bool can_draw = executable.has(Stage::vertex) || ctx.is_compatibility();
    const Variant* variant = can_draw ? &find_variant(ctx, executable, draw.key) : nullptr;
    // After a change of program the old variant may be gone, and the new one may have its address.
    if (variant == draw.variant && !has_any(dirty, Dirty::program))
        return;
    draw.variant = variant;
    if (!variant)
        return;
    draw.state.program = variant->program.get();
    draw.pipe_dirty |= pipe::Dirty::program;
    dirty |= Dirty::uniforms;
    if (variant->inputs != draw.state.vertex_layout.attribute_mask || draw.current_inputs)
        dirty |= Dirty::vertex_arrays;
}

} // namespace

void pack_program(Context& ctx, Dirty& dirty)
{
    DrawState& draw = *ctx.draw;
    Executable& executable = *ctx.bound->executable;
    const u32 key_traits = executable.stages << 1 | executable.writes_clip_distances;
    if (std::exchange(draw.key_traits, key_traits) != key_traits)
        dirty |= Dirty::variant;
    if (has_any(dirty, Dirty::program))
        dirty |= Dirty::textures | Dirty::uniform_buffers | Dirty::counter_buffers | Dirty::stream_out;

    if (has_any(dirty, Dirty::fixed_function | Dirty::textures)) {
        const u64 fixed_function = has_fixed_stage(ctx, executable) ? intern_fixed_function(ctx, executable) : 0;
        if (std::exchange(draw.key.fixed_function, fixed_function) != fixed_function)
            dirty |= Dirty::variant | Dirty::textures;
    }
    if (has_any(dirty, Dirty::textures)) {
        const u64 fixups = pack_textures(ctx, executable);
        if (std::exchange(draw.key.sampler_fixups, fixups) != fixups)
            dirty |= Dirty::variant;
    }
    if (has_any(dirty, Dirty::variant))
        update_key(ctx);
    if (has_any(dirty, Dirty::variant | Dirty::program))
        choose_variant(ctx, executable, dirty);
    if (has_any(dirty, Dirty::uniforms | Dirty::builtin_uniforms) && draw.variant)
        pack_constants(ctx, executable, dirty);
    if (has_any(dirty, Dirty::uniform_buffers) && executable.has_blocks)
        pack_uniform_buffers(ctx, executable);
    if (has_any(dirty, Dirty::counter_buffers) && executable.has_counters)
        pack_counter_buffers(ctx, executable);
    if (has_any(dirty, Dirty::stream_out))
        pack_stream_out(ctx, executable);
}

} // namespace eka::gl
