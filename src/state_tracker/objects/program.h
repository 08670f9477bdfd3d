#pragma once

#include "glsl_link/link.h"
#include "state_tracker/gl.h"
#include "state_tracker/objects/object.h"
#include "state_tracker/shaders/variant.h"

namespace eka::gl {

struct Context;

struct ShaderObject : Object {
    bool is_program = false;
    bool delete_pending = false;
    std::string log;
};

// The result of a successful compile. A program binary is made of the sources.
struct CompiledShader {
    nir::Stage stage;
    std::shared_ptr<const std::string> source;
    std::shared_ptr<const nir::Unit> unit;
};

struct Shader : ShaderObject {
    GLenum type = 0;
    std::shared_ptr<const std::string> source; // Null until one is given.
    CompiledShader compiled;
};

// All that glUniform needs to know of a location.
struct UniformSlot {
    nir::BaseType base = nir::BaseType::void_; // void_ where the location is not active.
    u8 rows = 0, columns = 0;
    bool is_array = false;
    u32 elements = 0; // From this one to the array's end.
    u32 offset = 0;   // Into the uniform data; for a sampler, its index.
    u32 stride = 0;
};

// What a link leaves: the code, and the values of its uniforms.
struct Executable : Object {
    explicit Executable(std::shared_ptr<const glsl::LinkedProgram> program);
    ~Executable() override;

    bool has(nir::Stage stage) const { return stages >> static_cast<u32>(stage) & 1; }
    // After changing `sampler_units`.
    void check_samplers();

    const std::shared_ptr<const glsl::LinkedProgram> linked;
    u32 stages = 0;
    bool samplers_conflict = false; // Two of different types share a unit.
    bool has_blocks = false, has_counters = false;
    bool writes_clip_distances = false, reads_depth_mode = false;
    nir::Primitive geometry_input = nir::Primitive::unset, geometry_output = nir::Primitive::unset;
    VariantKey key_mask; // The bits that matter to these shaders.
    std::atomic<Variant*> variants{nullptr};
    std::vector<UniformSlot> slots; // By location.
    std::vector<u8> uniform_data;
    std::vector<u8> sampler_units;
    std::vector<u32> block_bindings;

    glsl::LinkRequest request;
    std::vector<CompiledShader> shaders;
};

struct Program : ShaderObject {
    Program() { is_program = true; }

    std::vector<Ref<Shader>> attached;
    glsl::LinkRequest request;  // For the next link; without units.
    Ref<Executable> executable; // Null unless the last link succeeded.
    bool validated = false;
    bool binary_retrievable = false, binary_retrievable_pending = false;
};

// Returns the log. `shader.unit` is null after an error.
std::string compile_shader(const Context& ctx, CompiledShader& shader);
void link_program(Context& ctx, Program& program, glsl::LinkRequest request, std::vector<CompiledShader> shaders);
void use_program(Context& ctx, Program* program);
void detach_shader(Context& ctx, Program& program, Shader& shader);
// The name lasts while the object is attached or in use.
void mark_for_deletion(Context& ctx, ShaderObject& object);

} // namespace eka::gl
