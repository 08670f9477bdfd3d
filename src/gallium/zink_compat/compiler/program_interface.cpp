#include "gallium/zink_compat/compiler/program_interface.h"

#include "gallium/pipe/state.h"
#include "nir_core/shader.h"

#include <algorithm>

namespace eka::zink {
namespace {

static_assert(first_counter_slot == pipe::max_storage_buffers);

void add_bindings(std::vector<Binding>& bindings, const nir::Shader& shader)
{
    const nir::Usage& usage = shader.usage;
    const auto add = [&](BindingKind kind, u32 slot) {
        bindings.push_back({kind, shader.stage, static_cast<u8>(slot)});
    };
    for (const u32 slot : SetBits(usage.uniform_buffers))
        add(slot == 0 ? BindingKind::constants : BindingKind::uniform_buffer, slot);
    for (const u32 slot : SetBits(usage.textures)) {
        const bool is_buffer = usage.texture_kinds[slot].dim == nir::TextureDim::buffer;
        add(is_buffer ? BindingKind::texel_buffer : BindingKind::texture, slot);
    }
    for (const u32 slot : SetBits(usage.counter_buffers))
        add(BindingKind::counter_buffer, slot);
    for (const u32 slot : SetBits(usage.storage_buffers))
        add(BindingKind::storage_buffer, slot);
}

// Vulkan captures whole variables, so a slot is split wherever a captured range starts or ends. A captured built-in
// gets a variable of this kind beside its own.
std::vector<Varying> assign_varyings(const nir::Shader& producer, const nir::Shader* consumer,
                                     std::span<const pipe::StreamOutput> captured)
{
    u64 slots = consumer ? producer.usage.outputs & consumer->usage.inputs & ~u64{0} << nir::varying::color0 : 0;
    const u64 consumed = slots;
    for (const pipe::StreamOutput& output : captured)
        slots |= u64{1} << output.slot;

    std::vector<Varying> varyings;
    u8 location = 0;
    for (const u32 slot : SetBits(slots)) {
        u32 remaining = 0;
        if (consumed >> slot & 1)
            remaining = low_bits(std::bit_width<u32>(consumer->usage.input_components[slot]));
        for (const pipe::StreamOutput& output : captured) {
            if (output.slot != slot)
                continue;
            varyings.push_back({output.slot, output.first_component, output.components, location,
                                static_cast<i8>(output.buffer), output.offset});
            remaining &= ~(low_bits(output.components) << output.first_component);
        }
        while (remaining) {
            const u8 first = std::countr_zero(remaining);
            const u8 count = std::countr_one(remaining >> first);
            varyings.push_back({static_cast<u8>(slot), first, count, location});
            remaining &= ~low_bits(first + count);
        }
        ++location;
    }
    return varyings;
}

} // namespace

const nir::Shader* producer_of(const pipe::ProgramDesc& program, nir::Stage stage)
{
    for (u32 index = static_cast<u32>(stage); index-- > 0;) {
        if (const auto& shader = program.shaders[nir::all_stages[index]])
            return shader.get();
    }
    return nullptr;
}

const nir::Shader* consumer_of(const pipe::ProgramDesc& program, nir::Stage stage)
{
    for (u32 index = static_cast<u32>(stage) + 1; index <= static_cast<u32>(nir::Stage::fragment); ++index) {
        if (const auto& shader = program.shaders[nir::all_stages[index]])
            return shader.get();
    }
    return nullptr;
}

ProgramInterface::ProgramInterface(const pipe::ProgramDesc& program, const Target& for_target) : target(for_target)
{
    if (const nir::Shader* last = producer_of(program, nir::Stage::fragment))
        last_vertex_stage = last->stage;
    for (const auto& shader : program.shaders) {
        if (!shader)
            continue;
        add_bindings(bindings, *shader);
        if (shader->stage > last_vertex_stage)
            continue;
        std::span<const pipe::StreamOutput> captured;
        if (shader->stage == last_vertex_stage)
            captured = program.stream_out.outputs;
        outputs[shader->stage] = assign_varyings(*shader, consumer_of(program, shader->stage), captured);
    }
    std::ranges::sort(bindings);
}

u32 ProgramInterface::index_of(Binding binding) const
{
    const auto found = std::ranges::lower_bound(bindings, binding);
    assert(found != bindings.end() && *found == binding);
    return static_cast<u32>(found - bindings.begin());
}

} // namespace eka::zink
