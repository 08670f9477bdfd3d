// The objects of a context and of a share group, other than images.
#pragma once

#include "glsl_front/compile.h"
#include "state_tracker/context.h"
#include "state_tracker/objects/program.h"
#include "state_tracker/objects/vertex_array.h"

#include <mutex>
#include <set>

namespace eka::gl {

constexpr u32 max_uniform_bindings = 96;
constexpr u32 max_counter_bindings = 32;

struct Query : Object {
    // Asks the device, unless the result is known.
    bool poll(Context& ctx, bool wait);

    GLenum target = 0;
    bool active = false;
    std::unique_ptr<pipe::Query> query;
    std::optional<u64> result;
};

// The three occlusion targets exclude one another.
enum class QuerySlot : u8 { occlusion, primitives_generated, primitives_written, time_elapsed };

struct TransformFeedback : Object {
    bool is_capturing() const { return active && !paused; }

    bool active = false, paused = false, has_ended = false;
    GLenum mode = GL_POINTS;
    Ref<Executable> executable; // While active.
    u64 vertices_left = 0;      // ES refuses a draw that would overflow.
    std::array<BufferBinding, pipe::max_stream_out_buffers> buffers;
    std::unique_ptr<pipe::StreamOut> position;
};

// A GLsync is its name.
struct Sync : Object {
    std::shared_ptr<pipe::Fence> fence;
};

struct BoundObjects {
    BoundObjects();

    Ref<Program> program;
    Ref<Executable> executable; // Outlives a failed relink of the program.
    Ref<VertexArray> vertex_array, default_vertex_array;
    Ref<TransformFeedback> transform_feedback, default_transform_feedback;
    std::array<AttributeValue, attribute_count> current_attributes;
    std::array<BufferBinding, max_uniform_bindings> uniform_buffers;
    std::array<BufferBinding, max_counter_bindings> counter_buffers;
    std::array<Ref<Query>, 4> active_queries; // By QuerySlot.
    Ref<Query> condition;
    bool condition_waits = false;
    std::optional<glsl::Environment> environment; // Made at the first compile.

    NameTable<VertexArray> vertex_arrays;
    NameTable<TransformFeedback> transform_feedbacks;
    NameTable<Query> queries;
};

struct AssemblyProgram;
struct DisplayList;

struct SharedObjects {
    SharedObjects();
    ~SharedObjects();

    // Equal bytes get one address, which stands for them in a variant's key.
    const std::string& intern(std::string_view bytes);

    NameTable<ShaderObject> shaders; // Programs too.
    NameTable<Sync> syncs;
    NameTable<DisplayList> lists;
    NameTable<AssemblyProgram> assembly_programs;
    Ref<Executable> no_program; // Has no stage; holds the variants of pure fixed function.

    std::mutex variants_mutex; // For making a variant, and for the next member.
    std::set<std::string, std::less<>> key_parts;
};

} // namespace eka::gl
