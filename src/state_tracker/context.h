// Nearly every file includes this one, so whatever only one part needs is behind a pointer.
#pragma once

#include "gallium/pipe/screen.h"
#include "state_tracker/api.h"
#include "state_tracker/error.h"
#include "state_tracker/extension_names.h"
#include "state_tracker/images/drawable.h"
#include "state_tracker/objects/buffer.h"
#include "state_tracker/objects/name_table.h"
#include "state_tracker/state.h"

namespace eka::gl {

struct BoundObjects;
struct DebugState;
struct Dispatch;
struct DrawState;
struct ImageState;
struct LegacyState;
struct SharedImages;
struct SharedObjects;

// What the next draw has to work out again.
enum class Dirty : u32 {
    none = 0,
    framebuffer = 1 << 0,
    textures = 1 << 1,
    viewport = 1 << 2,
    scissor = 1 << 3,
    raster = 1 << 4,
    multisample = 1 << 5,
    depth_stencil = 1 << 6,
    blend = 1 << 7,
    vertex_arrays = 1 << 8,
    current_attributes = 1 << 9,
    program = 1 << 10,
    fixed_function = 1 << 11, // The shaders that stand in for absent stages.
    variant = 1 << 12,
    uniforms = 1 << 13,
    builtin_uniforms = 1 << 14,
    uniform_buffers = 1 << 15,
    counter_buffers = 1 << 16,
    stream_out = 1 << 17,
    all = (1 << 18) - 1,
};
void enable_flags(Dirty);

struct ShareGroup {
    ShareGroup();
    ~ShareGroup();

    // Raised by Context::mark_shared. A context that finds it changed repacks everything.
    std::atomic<u32> generation{0};
    NameTable<Buffer> buffers;
    std::shared_ptr<SharedImages> images;
    std::unique_ptr<SharedObjects> objects;
};

// The targets that are not indexed. The element array's belongs to the vertex array.
struct BufferTargets {
    Ref<Buffer> array, copy_read, copy_write, pixel_pack, pixel_unpack, texture;
    Ref<Buffer> uniform, atomic_counter, transform_feedback;
};

struct ContextConfig {
    Api api = Api::compatibility;
    u32 version = 33;
    bool debug = false;
    bool forward_compatible = false;
    Visual visual;
};

using ExtensionSet = std::array<bool, extension_count>;

struct Context {
    Context(pipe::Screen& screen, const ContextConfig& config, const ExtensionSet& extensions,
            std::shared_ptr<ShareGroup> shared);
    ~Context();

    bool is_es() const { return api == Api::es; }
    bool is_desktop() const { return api != Api::es; }
    bool is_core() const { return api == Api::core; }
    bool is_compatibility() const { return api == Api::compatibility; }
    u32 glsl_version() const;
    bool has(Since since) const { return since.includes(api, version); }
    bool has(Extension extension) const { return extensions[static_cast<u32>(extension)]; }

    // Stores a value, and marks the groups that depend on it if it is new.
    template <typename T>
    void set(T& field, const std::type_identity_t<T>& value, Dirty groups)
    {
        if (field == value)
            return;
        field = value;
        dirty |= groups;
    }
    // After replacing or destroying a pipe object that another context may have packed.
    void mark_shared(Dirty groups);

    // Records an error without leaving the command. `command` is for the debug message.
    void report(const Error& error, const char* command = nullptr);
    // False while conditional rendering says to skip draws and clears.
    bool should_render() { return !conditional_render || condition_passes(); }

    Dirty dirty = Dirty::all;
    u32 seen_generation = 0;
    bool conditional_render = false;
    bool compiling_list = false; // Array draws go into a display list.
    bool has_had_drawable = false;
    const Api api;
    const u32 version;
    GLenum error = GL_NO_ERROR;

    pipe::Screen& screen;
    const pipe::Capabilities& caps;
    const nir::Limits& limits;
    const std::unique_ptr<pipe::Context> pipe;
    const std::shared_ptr<ShareGroup> shared;

    State state;
    BufferTargets buffers;
    std::unique_ptr<BoundObjects> bound;
    std::unique_ptr<DrawState> draw;
    std::unique_ptr<LegacyState> legacy;
    std::unique_ptr<DebugState> debug;
    std::shared_ptr<ImageState> images;
    std::shared_ptr<Dispatch> dispatch;

    const ContextConfig config;
    const ExtensionSet extensions;

private:
    bool condition_passes();
};

} // namespace eka::gl
