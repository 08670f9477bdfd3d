// The sweep over a shader, and its structured control flow.
#include "gallium/zink_compat/compiler/emitter.h"

#include "nir_core/rewrite.h"

namespace eka::zink {

using namespace nir;

Emitter::Emitter(const pipe::ProgramDesc& program, const ProgramInterface& interface, const Shader& shader)
    : program_(program), interface_(interface), shader_(shader), body_(shader.main()), ids_(body_.size()),
      temporaries_(shader.variables.size()), descriptors_(interface.bindings.size())
{
}

Spirv Emitter::emit()
{
    const Id first_label = block_ = module_.new_id();
    declare_stage();
    declare_inputs();
    declare_outputs();
    for (const Value value : body_) {
        const Instr& instr = body_[value];
        if (info_of(instr.op).op_class == OpClass::control) {
            emit_control(value);
        } else if (instr.op != Op::constant) {
            if (!block_)
                start_block(module_.new_id());
            ids_[value.id] = emit_instr(value);
        }
    }
    if (block_) {
        if (shader_.stage != Stage::geometry)
            finish_vertex();
        module_.statement(spv::OpReturn);
    }
    // Stages are in SPIR-V's order.
    return module_.finish(static_cast<spv::ExecutionModel>(shader_.stage), first_label);
}

Id Emitter::emit_instr(Value value)
{
    const Instr& instr = body_[value];
    switch (instr.op) {
    case Op::deref_var:
    case Op::deref_array:
    case Op::deref_struct: return emit_deref(value);
    case Op::load_deref: return operation(spv::OpLoad, instr.type, {source(instr, 0)});
    case Op::store_deref: emit_store_deref(instr); return 0;
    case Op::load_input:
    case Op::load_vertex_input: return emit_load_input(instr);
    case Op::store_output: emit_store_output(instr); return 0;
    case Op::emit_vertex:
        finish_vertex();
        module_.statement(spv::OpEmitVertex);
        return 0;
    case Op::end_primitive: module_.statement(spv::OpEndPrimitive); return 0;
    case Op::discard: emit_discard(); return 0;
    case Op::load_ubo: return emit_load_ubo(instr);
    case Op::load_ssbo:
    case Op::store_ssbo:
    case Op::ssbo_atomic:
    case Op::memory_barrier: return emit_storage_access(instr);
    case Op::load_counter_buffer_offset: return emit_counter_buffer_offset(instr.index(Index::base));
    default:
        if (instr.has(Index::kind))
            return emit_texture(instr);
        return instr.source_count ? emit_alu(instr) : emit_system_value(instr);
    }
}

void Emitter::start_block(Id label)
{
    module_.statement(spv::OpLabel, {label});
    block_ = label;
}

void Emitter::jump(Id target, std::vector<Edge>& edges, const Instr& marker)
{
    if (!block_)
        return;
    edges.push_back({block_, &marker});
    module_.statement(spv::OpBranch, {target});
    block_ = 0;
}

Id Emitter::argument(const Edge& edge, u32 position, ValueType type)
{
    const bool given = edge.marker && position < edge.marker->source_count;
    return given ? source(*edge.marker, position) : null_constant(type_of(type));
}

// Starts a block with the phis that follow `marker`.
void Emitter::join(Id label, const std::vector<Edge>& edges, Value marker)
{
    start_block(label);
    std::vector<u32> operands;
    for (Value phi{marker.id + 1}; phi.id < body_.size() && body_[phi].op == Op::phi; ++phi.id) {
        const ValueType type = body_[phi].type;
        operands.clear();
        for (const Edge& edge : edges)
            operands.insert(operands.end(), {argument(edge, phi.id - marker.id - 1, type), edge.block});
        ids_[phi.id] = edges.empty() ? null_constant(type_of(type)) : operation(spv::OpPhi, type, operands);
    }
    if (edges.empty() && label == constructs_.back().merge) {
        module_.statement(spv::OpUnreachable);
        block_ = 0;
    }
}

void Emitter::begin_loop(Value marker)
{
    loops_.push_back(constructs_.size());
    Construct& loop = constructs_.emplace_back(Construct{module_.new_id(), module_.new_id(), module_.new_id()});
    const Edge entry{block_, &body_[marker]};
    module_.statement(spv::OpBranch, {loop.header});
    start_block(loop.header);
    for (Value phi{marker.id + 1}; body_[phi].op == Op::phi; ++phi.id) {
        const ValueType type = body_[phi].type;
        ids_[phi.id] = operation(spv::OpPhi, type, {argument(entry, phi.id - marker.id - 1, type), entry.block, 0, 0});
        loop.back_edge_operands.push_back(module_.code_size() - 2);
    }
    const Id first = module_.new_id();
    module_.statement(spv::OpLoopMerge, {loop.merge, loop.second, spv::LoopControlMaskNone});
    module_.statement(spv::OpBranch, {first});
    start_block(first);
}

void Emitter::end_loop(Value marker)
{
    Construct& loop = constructs_.back();
    const Instr& instr = body_[marker];
    for (u32 position = 0; position < loop.back_edge_operands.size(); ++position) {
        const std::size_t operand = loop.back_edge_operands[position];
        // A latch that cannot be reached passes nothing, so the phi, whose id is three words back, takes itself.
        module_.patch(operand, position < instr.source_count ? source(instr, position) : module_.code_at(operand - 3));
        module_.patch(operand + 1, block_);
    }
    if (discarded_) {
        const Id leave = operation(spv::OpLoad, Scalar::bool_, {discarded_});
        module_.statement(spv::OpBranchConditional, {leave, loop.merge, loop.header});
        loop.to_merge.push_back({block_, nullptr});
    } else {
        module_.statement(spv::OpBranch, {loop.header});
    }
    join(loop.merge, loop.to_merge, marker);
    constructs_.pop_back();
    loops_.pop_back();
}

void Emitter::emit_control(Value value)
{
    const Instr& instr = body_[value];
    if (!block_ && (instr.op == Op::if_ || instr.op == Op::loop))
        start_block(module_.new_id());

    switch (instr.op) {
    case Op::if_: {
        const Construct& branch =
            constructs_.emplace_back(Construct{module_.new_id(), module_.new_id(), module_.new_id()});
        module_.statement(spv::OpSelectionMerge, {branch.merge, spv::SelectionControlMaskNone});
        module_.statement(spv::OpBranchConditional, {source(instr, 0), branch.header, branch.second});
        return start_block(branch.header);
    }
    case Op::else_:
        jump(constructs_.back().merge, constructs_.back().to_merge, instr);
        return start_block(constructs_.back().second);
    case Op::end_if:
        jump(constructs_.back().merge, constructs_.back().to_merge, instr);
        join(constructs_.back().merge, constructs_.back().to_merge, value);
        return constructs_.pop_back();
    case Op::loop: return begin_loop(value);
    case Op::latch:
        jump(constructs_.back().second, constructs_.back().to_second, instr);
        return join(constructs_.back().second, constructs_.back().to_second, value);
    case Op::end_loop: return end_loop(value);
    case Op::break_: return jump(constructs_[loops_.back()].merge, constructs_[loops_.back()].to_merge, instr);
    case Op::continue_: return jump(constructs_[loops_.back()].second, constructs_[loops_.back()].to_second, instr);
    default: assert(instr.op == Op::phi);
    }
}

// A discarded invocation goes on as a helper, so that its neighbours keep their derivatives. It might then never
// meet a loop's condition, so every loop that ends after a discard also leaves on this flag.
void Emitter::emit_discard()
{
    const u32 no = 0, yes = 1;
    if (!discarded_ && contains(body_, Op::loop))
        discarded_ = module_.variable(spv::StorageClassFunction, type_of(Scalar::bool_), constant(Scalar::bool_, &no));
    if (discarded_)
        module_.statement(spv::OpStore, {discarded_, constant(Scalar::bool_, &yes)});
    module_.require(spv::CapabilityDemoteToHelperInvocation);
    module_.statement(spv::OpDemoteToHelperInvocation);
}

} // namespace eka::zink
