#include "nir_core/passes/optimize.h"

namespace eka::nir {
namespace {

u32 slots_of(const Instr& instr)
{
    return low_bits(instr.index(Index::slots)) << instr.index(Index::base);
}

void note_io(const Instr& instr, u32 components, u64& slots, std::array<u8, io_slot_count>& masks)
{
    const u32 location = instr.index(Index::location);
    slots |= u64{1} << location;
    masks[location] |= low_bits(components) << instr.index(Index::component);
}

} // namespace

void gather_info(Shader& shader)
{
    Usage& usage = shader.usage = {};
    const Body& body = shader.main();
    for (const Value value : body) {
        const Instr& instr = body[value];
        usage.ops[static_cast<u32>(instr.op)] = true;
        switch (instr.op) {
        case Op::load_input:
        case Op::load_vertex_input: note_io(instr, instr.type.words(), usage.inputs, usage.input_components); break;
        case Op::store_output:
            note_io(instr, body[instr.source(0)].type.words(), usage.outputs, usage.output_components);
            break;
        case Op::load_ubo: usage.uniform_buffers |= slots_of(instr); break;
        case Op::load_ssbo:
        case Op::store_ssbo:
        case Op::ssbo_atomic: usage.storage_buffers |= slots_of(instr); break;
        case Op::counter_read:
        case Op::counter_atomic:
        case Op::load_counter_buffer_offset: usage.counter_buffers |= 1u << instr.index(Index::base); break;
        default:
            if (instr.has(Index::kind)) {
                usage.textures |= slots_of(instr);
                for (const u32 slot : SetBits(slots_of(instr)))
                    usage.texture_kinds[slot] = SamplerKind::unpack(instr.index(Index::kind));
            }
        }
    }
}

} // namespace eka::nir
