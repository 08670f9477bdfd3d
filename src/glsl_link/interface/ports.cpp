#include "glsl_link/deref_path.h"
#include "glsl_link/interface/interface.h"

#include <algorithm>

namespace eka::glsl {
namespace {

using nir::Op;
namespace attribute = nir::attribute;
namespace varying = nir::varying;
namespace result = nir::fragment_result;

struct BuiltinSlot {
    std::string_view name;
    u32 slot;
};

constexpr BuiltinSlot attribute_slots[] = {
    {"gl_Vertex", attribute::position}, {"gl_Normal", attribute::normal},
    {"gl_Color", attribute::color},     {"gl_SecondaryColor", attribute::secondary_color},
    {"gl_FogCoord", attribute::fog},
};

constexpr BuiltinSlot other_slots[] = {
    {"gl_Position", varying::position},
    {"gl_PointSize", varying::point_size},
    {"gl_ClipDistance", varying::clip_distance0},
    {"gl_ClipVertex", varying::clip_vertex},
    {"gl_Layer", varying::layer},
    {"gl_ViewportIndex", varying::viewport_index},
    {"gl_PrimitiveID", varying::primitive_id},
    {"gl_Color", varying::color0},
    {"gl_SecondaryColor", varying::color1},
    {"gl_FrontColor", varying::color0},
    {"gl_FrontSecondaryColor", varying::color1},
    {"gl_BackColor", varying::back_color0},
    {"gl_BackSecondaryColor", varying::back_color1},
    {"gl_FogFragCoord", varying::fog},
    {"gl_TexCoord", varying::tex_coord0},
    {"gl_FragColor", result::broadcast},
    {"gl_FragData", 0},
    {"gl_SecondaryFragColorEXT", result::second_source},
    {"gl_SecondaryFragDataEXT", result::second_source},
    {"gl_FragDepth", result::depth},
    {"gl_FragDepthEXT", result::depth},
    {"gl_FragStencilRefARB", result::stencil},
    {"gl_FragStencilRefAMD", result::stencil},
    {"gl_SampleMask", result::sample_mask},
};

// A name also stands for itself with a suffix, such as ARB.
constexpr std::pair<std::string_view, Op> system_values[] = {
    {"gl_VertexID", Op::load_vertex_id},
    {"gl_InstanceID", Op::load_instance_id},
    {"gl_BaseVertex", Op::load_base_vertex},
    {"gl_BaseInstance", Op::load_base_instance},
    {"gl_DrawID", Op::load_draw_id},
    {"gl_PrimitiveID", Op::load_primitive_id},
    {"gl_InvocationID", Op::load_invocation_id},
    {"gl_FragCoord", Op::load_frag_coord},
    {"gl_FrontFacing", Op::load_front_face},
    {"gl_PointCoord", Op::load_point_coord},
    {"gl_SampleID", Op::load_sample_id},
    {"gl_SamplePosition", Op::load_sample_position},
    {"gl_SampleMaskIn", Op::load_sample_mask_in},
};

u32 builtin_slot(std::string_view name, bool is_attribute)
{
    if (name.starts_with("gl_MultiTexCoord"))
        return attribute::tex_coord0 + (name.back() - '0');
    const std::span<const BuiltinSlot> table =
        is_attribute ? std::span<const BuiltinSlot>(attribute_slots) : other_slots;
    const auto found = std::ranges::find(table, name, &BuiltinSlot::name);
    assert(found != table.end());
    return found->slot;
}

void place_builtin(std::span<PortLeaf> leaves, std::string_view name, Stage stage, Mode mode)
{
    for (const auto& [prefix, op] : system_values) {
        if (mode == Mode::input && name.starts_with(prefix)) {
            leaves[0].system_value = op;
            return;
        }
    }
    const u32 first = 4 * builtin_slot(name, stage == Stage::vertex && mode == Mode::input);
    const u32 stride = name == "gl_ClipDistance" ? 1 : 4;
    for (u32 i = 0; i < leaves.size(); ++i)
        leaves[i].position = static_cast<i32>(first + i * stride);
}

void add_leaves(std::vector<PortLeaf>& leaves, const Type& type, const nir::Qualifiers& qualifiers)
{
    if (!type.is_vector_or_scalar()) {
        for (u32 i = 0; i < type.child_count(); ++i)
            add_leaves(leaves, type.child(i), type.base == BaseType::block ? type.fields[i].qualifiers : qualifiers);
        return;
    }
    nir::IoSlot slot{nir::NumberKind::float_, qualifiers.interpolation, qualifiers.sampling, qualifiers.invariant};
    if (type.base != BaseType::float_) {
        slot.kind = type.base == BaseType::int_ ? nir::NumberKind::int_ : nir::NumberKind::uint_;
        slot.interpolation = nir::Interpolation::flat;
    }
    leaves.push_back({&type, slot});
}

Port make_port(const StageLink& stage, u32 variable)
{
    const SharedVariable& shared = *stage.globals[variable];
    const Mode mode = shared.variable.mode;
    Port port{.variable = variable, .shared = &shared, .type = shared.variable.type};
    port.per_vertex = mode == Mode::input && stage.stage == Stage::geometry && port.type->is_array();
    if (port.per_vertex)
        port.type = port.type->element;
    add_leaves(port.leaves, *port.type, shared.variable.qualifiers);

    if (shared.is_builtin() && shared.is_block()) {
        for (u32 i = 0; i < port.type->fields.size(); ++i) {
            const nir::Field& field = port.type->fields[i];
            place_builtin(std::span(port.leaves).subspan(first_leaf_of(*port.type, i), field.type->leaf_count()),
                          field.name, stage.stage, mode);
        }
    } else if (shared.is_builtin()) {
        place_builtin(port.leaves, shared.name(), stage.stage, mode);
    }
    if (mode == Mode::output && stage.stage != Stage::fragment &&
        std::ranges::any_of(stage.units, &nir::Unit::all_invariant)) {
        for (PortLeaf& leaf : port.leaves)
            leaf.slot.invariant = true;
    }
    return port;
}

void reflect_part(const std::string& name, const Type& type, InterfaceVariable& next,
                  std::vector<InterfaceVariable>& list)
{
    if (type.has_fields() || (type.is_array() && !type.element->is_numeric_or_bool())) {
        for (u32 i = 0; i < type.child_count(); ++i) {
            const std::string child = type.is_array()
                                          ? fmt::format("{}[{}]", name, i)
                                          : fmt::format("{}{}{}", name, name.empty() ? "" : ".", type.fields[i].name);
            reflect_part(child, type.child(i), next, list);
        }
        return;
    }
    InterfaceVariable& variable = list.emplace_back(next);
    variable.name = type.is_array() ? name + "[0]" : name;
    variable.type = &type.innermost();
    variable.array_size = type.length;
    variable.locations_per_element = variable.type->columns * divide_round_up(variable.type->value_type().words(), 4);
    if (next.location >= 0)
        next.location += static_cast<i32>(type.flat_length() * variable.locations_per_element);
}

} // namespace

bool Port::is_live() const
{
    return std::ranges::any_of(leaves, &PortLeaf::live);
}

u32 Port::slots() const
{
    u32 count = 0;
    for (const PortLeaf& leaf : leaves)
        count += leaf.slots();
    return count;
}

void Port::place_from(u32 slot)
{
    for (PortLeaf& leaf : leaves)
        leaf.position = static_cast<i32>(4 * std::exchange(slot, slot + leaf.slots()));
}

void make_ports(StageLink& stage)
{
    for (u32 variable = 0; variable < stage.globals.size(); ++variable) {
        const Mode mode = stage.globals[variable]->variable.mode;
        if (mode == Mode::input || mode == Mode::output)
            (mode == Mode::input ? stage.inputs : stage.outputs).push_back(make_port(stage, variable));
    }
}

void find_live_inputs(StageLink& stage)
{
    std::vector<Port*> ports(stage.globals.size());
    for (Port& port : stage.inputs)
        ports[port.variable] = &port;

    const nir::Body& body = stage.shader.main();
    for (const nir::Value value : body) {
        const u32 variable = accessed_variable(body, body[value]);
        if (variable >= ports.size() || !ports[variable])
            continue;
        Port& port = *ports[variable];
        const DerefPath path(stage.shader, body, body[value].source(0));
        const auto steps = std::span(path.steps).subspan(port.per_vertex);
        port.indexed_dynamically |=
            std::ranges::any_of(steps, [](const DerefPath::Step& step) { return bool(step.dynamic); });
        for_each_reached_leaf(steps, [&](u32 leaf) { port.leaves[leaf].live = true; });
    }
}

void reflect_port(const Port& port, i32 location, std::vector<InterfaceVariable>& list)
{
    const SharedVariable& shared = *port.shared;
    const bool names_members_alone = shared.is_block() && shared.variable.name.empty();
    InterfaceVariable next{.location = location};
    reflect_part(std::string(names_members_alone ? "" : shared.name()),
                 shared.is_block() ? port.type->innermost() : *port.type, next, list);
}

} // namespace eka::glsl
