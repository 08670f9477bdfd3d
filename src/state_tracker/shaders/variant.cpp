#include "state_tracker/shaders/variant.h"

#include "state_tracker/draw/draw_state.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/shaders/lower_state.h"

namespace eka::gl {

using nir::Stage;

namespace {

bool reads_primitive_id(const nir::Shader& shader)
{
    return shader.usage.uses(nir::Op::load_primitive_id) ||
           (shader.stage == Stage::fragment && shader.usage.inputs & slot_bit(nir::varying::primitive_id));
}

class VariantBuilder {
public:
    VariantBuilder(const glsl::LinkedProgram& linked, const VariantKey& key)
        : linked_(linked), key_(key), constants_(linked),
          fixed_(interned_as<FixedFunctionKey>(key.fixed_function).data())
    {
    }

    std::unique_ptr<Variant> build(pipe::Screen& screen)
    {
        choose_stages();
        for (const Stage stage : nir::all_stages) {
            if (desc_.shaders[stage])
                lower_stage(stage);
        }
        if (key_.reads_back)
            desc_.stream_out = read_back_layout(desc_.shaders[last_vertex_stage()]->usage.outputs);
        auto variant = std::make_unique<Variant>();
        variant->key = key_;
        describe_inputs(*variant);
        variant->constants_size = constants_.size;
        variant->state_uniforms = std::move(constants_.uniforms);
        variant->program = screen.create_program(std::move(desc_));
        return variant;
    }

private:
    // The stage's shader, copied if it is still the linker's.
    nir::Shader& edit(Stage stage)
    {
        if (!own_[stage])
            adopt(std::make_shared<nir::Shader>(desc_.shaders[stage]->clone()));
        return *own_[stage];
    }

    void adopt(const std::shared_ptr<nir::Shader>& shader)
    {
        desc_.shaders[shader->stage] = own_[shader->stage] = shader;
    }
    Stage last_vertex_stage() const { return desc_.shaders[Stage::geometry] ? Stage::geometry : Stage::vertex; }

    std::shared_ptr<nir::Shader> translate(const std::string& text, Stage stage)
    {
        return translate_assembly(text, stage, key_.clip_planes != 0, constants_).shader;
    }

    void choose_stages()
    {
        for (const Stage stage : nir::all_stages) {
            if (stage == Stage::fragment || !key_.rectangle)
                desc_.shaders[stage] = linked_.stages[stage].shader;
        }
        if (fixed_ && !linked_.has(Stage::fragment))
            adopt(fixed_->fragment_program ? translate(*fixed_->fragment_program, Stage::fragment)
                                           : build_fixed_fragment(fixed_->fragment, constants_));
        if (key_.rectangle) {
            adopt(build_rectangle_vertex(desc_.shaders[Stage::fragment]->usage.inputs, constants_));
            return;
        }
        if (!linked_.has(Stage::vertex))
            adopt(fixed_->vertex_program ? translate(*fixed_->vertex_program, Stage::vertex)
                                         : build_fixed_vertex(fixed_->vertex, wanted_of_fixed_vertex(), constants_));
        desc_.stream_out.strides = linked_.capture_strides;
        for (const auto& [slot, first, components, buffer, offset] : linked_.captured_slots) {
            const u8 moved = slot == nir::varying::clip_vertex ? clip_vertex_slot : slot;
            desc_.stream_out.outputs.push_back({moved, first, components, buffer, offset});
        }
    }

    u64 wanted_of_fixed_vertex() const
    {
        if (desc_.shaders[Stage::geometry] || key_.reads_back)
            return ~u64{0};
        const u64 read = desc_.shaders[Stage::fragment]->usage.inputs;
        const u64 back_colors = (read & front_color_slots) << (nir::varying::back_color0 - nir::varying::color0);
        return read | back_colors | (key_.clip_planes ? slot_bit(clip_vertex_slot) : 0) |
               (key_.points ? slot_bit(nir::varying::point_size) : 0);
    }

    void lower_stage(Stage stage)
    {
        const auto shader = [&]() -> const nir::Shader& { return *desc_.shaders[stage]; };
        if (needs_sampler_lowering(shader(), key_))
            lower_samplers(edit(stage), key_);
        if (stage == Stage::fragment) {
            if (needs_fragment_lowering(shader(), key_))
                lower_fragment(edit(stage), key_, desc_.shaders[last_vertex_stage()]->usage.outputs, constants_);
            return;
        }
        if ((shader().usage.outputs | (stage == Stage::vertex ? 0 : shader().usage.inputs)) &
            slot_bit(nir::varying::clip_vertex))
            move_clip_vertex(edit(stage));
        if (stage == last_vertex_stage() && needs_output_lowering(shader(), key_))
            lower_outputs(edit(stage), key_, constants_, desc_.stream_out);
    }

    void describe_inputs(Variant& variant) const
    {
        const nir::Shader& vertex = *desc_.shaders[Stage::vertex];
        variant.inputs = static_cast<u32>(vertex.usage.inputs);
        for (const u32 input : SetBits(variant.inputs)) {
            const nir::NumberKind kind = vertex.declared.inputs[input].kind;
            variant.integer_inputs |= u32{kind != nir::NumberKind::float_} << input;
            variant.signed_inputs |= u32{kind == nir::NumberKind::int_} << input;
        }
        for (const auto& shader : desc_.shaders)
            variant.reads_ids |= shader && (shader->usage.uses(nir::Op::load_vertex_id) || reads_primitive_id(*shader));
    }

    const glsl::LinkedProgram& linked_;
    const VariantKey& key_;
    ConstantLayout constants_;
    const FixedFunctionKey* fixed_;
    pipe::ProgramDesc desc_;
    nir::PerStage<std::shared_ptr<nir::Shader>> own_;
};

const Variant* search(const Executable& executable, const VariantKey& key)
{
    const Variant* variant = executable.variants.load(std::memory_order_acquire);
    while (variant && variant->key != key)
        variant = variant->next;
    return variant;
}

[[gnu::noinline]] const Variant& create_variant(Context& ctx, Executable& executable, const VariantKey& key)
{
    const std::lock_guard lock(ctx.shared->objects->variants_mutex);
    if (const Variant* made_meanwhile = search(executable, key))
        return *made_meanwhile;
    Variant* variant = VariantBuilder(*executable.linked, key).build(ctx.screen).release();
    variant->next = executable.variants;
    executable.variants = variant;
    return *variant;
}

} // namespace

VariantKey relevant_key_bits(const glsl::LinkedProgram& program)
{
    auto mask = std::bit_cast<VariantKey>(VariantKey::Words{~u64{0}, ~u64{0}, ~u64{0}, ~u64{0}});
    const auto& last = program.stages[program.has(Stage::geometry) ? Stage::geometry : Stage::vertex].shader;
    if (last && !(last->usage.outputs & color_slots))
        mask.clamp_vertex_color = mask.two_side = 0;
    if (last && last->declared.clip_distances)
        mask.clip_planes = static_cast<u8>(low_bits(last->declared.clip_distances));
    mask.primitive_id_shift = 0;
    if (const auto& fragment = program.stages[Stage::fragment].shader) {
        const nir::Usage& usage = fragment->usage;
        if (!(usage.outputs & slot_bit(nir::fragment_result::broadcast)))
            mask.extra_targets = 0;
        if (!(usage.inputs & front_color_slots))
            mask.flat_shade = mask.two_side = 0;
        if (reads_primitive_id(*fragment))
            mask.primitive_id_shift = 0xff;
        mask.coord_replace = static_cast<u8>(usage.inputs >> nir::varying::tex_coord0);
        if (!mask.coord_replace && !usage.uses(nir::Op::load_point_coord))
            mask.points &= ~points_origin_lower_left;
    }
    return mask;
}

VariantKey state_key(const Context& ctx)
{
    const State& state = ctx.state;
    const DrawState& draw = *ctx.draw;
    const Executable& executable = *ctx.bound->executable;
    VariantKey key;
    key.clip_planes = ctx.is_compatibility() || executable.writes_clip_distances ? state.enabled.clip_planes : 0;
    key.extra_targets = std::max<u8>(draw.targets.draw_buffer_count, 1) - 1;
    if (draw.targets.fan_out)
        key.fan_out = static_cast<u8>(std::bit_width(draw.targets.bound | 1u) - 1);
    const bool has_vertex_shader = has_vertex_code(ctx) || executable.has(Stage::geometry);
    if (draw.rasterizes_points) {
        key.points = points_drawn;
        if (has_vertex_shader && !state.enabled.program_point_size)
            key.points |= points_sized_by_state;
        if (state.point.sprite_origin == GL_LOWER_LEFT)
            key.points |= points_origin_lower_left;
        if (state.enabled.point_smooth && !state.enabled.point_sprite && !draw.polygons &&
            (draw.state.framebuffer.samples == 1 || !state.enabled.multisample))
            key.points |= points_smooth;
        key.coord_replace = state.enabled.point_sprite ? state.point.coord_replace : 0;
    }
    if (!ctx.is_compatibility())
        return key;

    const bool clamps = clamps_fragment_color(ctx);
    key.reads_back = draw.reading_back;
    key.primitive_id_shift = draw.primitive_id_shift;
    if (draw.hiding_edges)
        key.edge_modes = {static_cast<u8>(GL_FILL - state.polygon.modes[0]),
                          static_cast<u8>(GL_FILL - state.polygon.modes[1])};
    key.clamp_vertex_color = clamps_color(ctx, state.shading.clamp_vertex);
    // Writing to a normalised target clamps anyway.
    key.clamp_fragment_color = clamps && draw.targets.unclamped | draw.targets.signed_norm;
    key.flat_shade = state.shading.shade_model == GL_FLAT;
    key.two_side = has_vertex_shader ? state.enabled.vertex_program_two_side
                                     : state.enabled.lighting && ctx.legacy->lighting.two_side;
    key.polygon_stipple = state.enabled.polygon_stipple && draw.fills_polygons;
    if (state.enabled.alpha_test && state.color.alpha_func != GL_ALWAYS && !(draw.targets.integer & 1))
        key.alpha_test = static_cast<u8>((state.color.alpha_func - GL_NEVER + 1) | (clamps ? alpha_clamped : 0));
    return key;
}

const Variant& find_variant(Context& ctx, Executable& executable, const VariantKey& key)
{
    const VariantKey relevant = key & executable.key_mask;
    const Variant* variant = search(executable, relevant);
    return variant ? *variant : create_variant(ctx, executable, relevant);
}

void create_likely_variant(Context& ctx, Executable& executable)
{
    if (!executable.has(Stage::vertex) || (!executable.has(Stage::fragment) && ctx.is_compatibility()))
        return;
    VariantKey key;
    key.clamp_vertex_color = ctx.state.shading.clamp_vertex != GL_FALSE;
    if (executable.geometry_output == nir::Primitive::points)
        key.points = points_drawn | (ctx.state.enabled.program_point_size ? 0 : points_sized_by_state);
    if (executable.writes_clip_distances)
        key.clip_planes = 0xff;
    find_variant(ctx, executable, key);
}

} // namespace eka::gl
