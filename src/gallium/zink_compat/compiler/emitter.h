// Translates one lowered shader in a single sweep. Every nir integer is an unsigned SPIR-V integer; only inputs,
// outputs and images, whose signedness Vulkan checks, are cast.
#pragma once

#include "gallium/zink_compat/compiler/compiler.h"
#include "gallium/zink_compat/compiler/spirv_module.h"
#include "nir_core/shader.h"

namespace eka::zink {

class Emitter {
public:
    Emitter(const pipe::ProgramDesc& program, const ProgramInterface& interface, const nir::Shader& shader);
    Spirv emit();

private:
    // emit_values.cpp
    Id type_of(nir::ValueType type);
    Id type_of(nir::NumberKind kind, u32 components);
    Id type_of(const nir::Type& type);
    Id array_type(Id element, u32 length) { return module_.type(spv::OpTypeArray, {element, uint_constant(length)}); }
    Id constant(nir::ValueType type, const u32* words);
    Id constant(const nir::Type& type, const u32*& words);
    Id uint_constant(u32 value) { return constant(nir::Scalar::u32, &value); }
    Id float_constant(float value, nir::ValueType type = nir::Scalar::f32);
    Id signed_constant(const nir::Instr& instr);
    Id null_constant(Id type) { return module_.constant(spv::OpConstantNull, type); }
    Id id_of(nir::Value value);
    Id source(const nir::Instr& instr, u32 position) { return id_of(instr.source(position)); }
    Id operation(spv::Op op, nir::ValueType type, Words operands) { return module_.value(op, type_of(type), operands); }
    Id extended(u32 instruction, nir::ValueType type, Words operands);
    Id components_of(Id vector, nir::ValueType type, u32 first, u32 count);
    Id combine(nir::ValueType type, Words parts);
    Id element_pointer(spv::StorageClass storage, Id pointee, Words base_and_indices);
    Id emit_alu(const nir::Instr& instr);
    Id emit_deref(nir::Value value);
    void emit_store_deref(const nir::Instr& instr);

    // emit_control.cpp
    struct Edge {
        Id block;
        const nir::Instr* marker; // Its sources are the arguments. Null for an edge whose values do not matter.
    };
    struct Construct {
        Id header = 0, second = 0, merge = 0; // `second` starts the else branch or the latch.
        std::vector<Edge> to_second, to_merge;
        std::vector<std::size_t> back_edge_operands;
    };
    Id emit_instr(nir::Value value);
    void emit_control(nir::Value value);
    void start_block(Id label);
    void jump(Id target, std::vector<Edge>& edges, const nir::Instr& marker);
    void join(Id label, const std::vector<Edge>& edges, nir::Value marker);
    Id argument(const Edge& edge, u32 position, nir::ValueType type);
    void begin_loop(nir::Value marker);
    void end_loop(nir::Value marker);
    void emit_discard();

    // emit_io.cpp
    struct IoVariable {
        Id id = 0;
        u8 slot = 0, first_component = 0, components = 0;
        nir::NumberKind kind = nir::NumberKind::float_;
        bool is_array = false; // Distances and the sample mask. Element 0 may lie in an earlier slot.
        u8 first_element = 0;
        bool moves_depth = false;
    };
    void declare_stage();
    void declare_inputs();
    void declare_outputs();
    void declare_fragment_outputs();
    void declare_builtin_varyings(spv::StorageClass storage, u64 slots, const nir::Shader& writer);
    void declare_varying(spv::StorageClass storage, const Varying& varying, const nir::Shader& writer,
                         const nir::Shader* reader);
    Id add_io(spv::StorageClass storage, IoVariable variable, u32 array_length = 0);
    Id io_pointer(spv::StorageClass storage, const IoVariable& variable, Id vertex, u32 component, u32 count);
    Id load_io(spv::StorageClass storage, const IoVariable& variable, Id vertex, u32 component, nir::ValueType type);
    Id emit_load_input(const nir::Instr& instr);
    void emit_store_output(const nir::Instr& instr);
    void finish_vertex();
    Id builtin_input(spv::BuiltIn builtin, Id type, bool flat);
    Id emit_system_value(const nir::Instr& instr);

    // emit_resources.cpp
    Id descriptor(BindingKind kind, u32 slot, spv::StorageClass storage, Id type);
    Id block_type(Id& cached, Id element, u32 stride, u32 length);
    Id add_constant(nir::Value offset, u32 shift, u32 addend);
    Id emit_load_ubo(const nir::Instr& instr);
    Id storage_word(const nir::Instr& instr, u32 word);
    Id from_words(nir::ValueType type, nir::Scalar word_type, Words words);
    Id emit_storage_access(const nir::Instr& instr);
    Id emit_counter_buffer_offset(u32 buffer);
    Id image_type(nir::SamplerKind kind);
    Id emit_texture_query(const nir::Instr& instr, nir::SamplerKind kind, Id image);
    Id emit_texture(const nir::Instr& instr);

    const pipe::ProgramDesc& program_;
    const ProgramInterface& interface_;
    const nir::Shader& shader_;
    const nir::Body& body_;
    SpirvModule module_;

    std::vector<Id> ids_;
    std::array<std::array<Id, 5>, 7> value_types_{};
    std::vector<Id> temporaries_;

    std::vector<Construct> constructs_;
    std::vector<std::size_t> loops_; // Positions in constructs_.
    Id block_ = 0;                   // Zero after a jump.
    Id discarded_ = 0;

    std::vector<IoVariable> inputs_, outputs_;
    std::vector<std::pair<spv::BuiltIn, Id>> builtin_inputs_;
    u32 input_vertices_ = 0; // Zero where inputs are not arrays.
    Id default_point_size_ = 0;

    std::vector<Id> descriptors_;
    Id uniform_block_ = 0, storage_block_ = 0, push_constants_ = 0;
};

} // namespace eka::zink
