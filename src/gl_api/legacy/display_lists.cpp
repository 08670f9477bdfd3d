#include "gl_api/arguments.h"
#include "gl_api/legacy/vertices.h"
#include "gl_api/recording.h"
#include "state_tracker/images/images.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/objects/bound_objects.h"

#include <cstring>

namespace eka::gl {

namespace {

// While a list runs, nothing that it does is recorded.
class Running {
public:
    explicit Running(Context& ctx) : ctx_(ctx), was_compiling_(std::exchange(ctx.compiling_list, false))
    {
        ++ctx.legacy->list.depth;
    }
    ~Running()
    {
        --ctx_.legacy->list.depth;
        ctx_.compiling_list = was_compiling_;
    }

private:
    Context& ctx_;
    bool was_compiling_;
};

template <typename T>
u32 load_name(const GLubyte* bytes)
{
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<u32>(static_cast<i64>(value));
}

u32 list_name(GLenum type, const GLubyte* bytes)
{
    switch (type) {
    case GL_BYTE: return load_name<i8>(bytes);
    case GL_SHORT: return load_name<i16>(bytes);
    case GL_UNSIGNED_SHORT: return load_name<u16>(bytes);
    case GL_INT:
    case GL_UNSIGNED_INT: return load_name<u32>(bytes);
    case GL_FLOAT: return load_name<float>(bytes);
    }
    u32 name = 0;
    for (u32 i = 0; i < list_name_size(type); ++i)
        name = name << 8 | bytes[i];
    return name;
}

} // namespace

void run_step(Context& ctx, const DisplayList::Step& step)
{
    try {
        step.run(ctx, step.data);
    } catch (const Error& error) {
        ctx.report(error, "in a display list");
    }
}

u32 parameter_count(GLenum name)
{
    if (is_one_of(name, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_AMBIENT_AND_DIFFUSE, GL_POSITION,
                  GL_LIGHT_MODEL_AMBIENT, GL_FOG_COLOR, GL_TEXTURE_ENV_COLOR, GL_OBJECT_PLANE, GL_EYE_PLANE,
                  GL_TEXTURE_BORDER_COLOR, GL_TEXTURE_SWIZZLE_RGBA, GL_COLOR))
        return 4;
    return is_one_of(name, GL_SPOT_DIRECTION, GL_COLOR_INDEXES, GL_POINT_DISTANCE_ATTENUATION) ? 3 : 1;
}

u32 list_name_size(GLenum type)
{
    constexpr u32 sizes[] = {1, 1, 2, 2, 4, 4, 4, 2, 3, 4}; // From GL_BYTE to GL_4_BYTES.
    return type - GL_BYTE < std::size(sizes) ? sizes[type - GL_BYTE] : 0;
}

bool is_proxy_target(GLenum target)
{
    return is_one_of(target, GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_3D, GL_PROXY_TEXTURE_CUBE_MAP,
                     GL_PROXY_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_1D_ARRAY, GL_PROXY_TEXTURE_2D_ARRAY,
                     GL_PROXY_TEXTURE_CUBE_MAP_ARRAY);
}

const void* keep_bytes(Context& ctx, const void* bytes, i64 size)
{
    if (!bytes)
        return nullptr;
    // A command with bad arguments is kept too, and fails when it runs.
    const auto kept = static_cast<std::size_t>(std::max<i64>(size, 0));
    return std::memcpy(ctx.legacy->list.compiling->arena.allocate(std::max<std::size_t>(kept, 1)), bytes, kept);
}

const void* keep_unpacked(Context& ctx, const void* bytes, i64 size)
{
    const Buffer* buffer = ctx.buffers.pixel_unpack.get();
    if (!buffer)
        return keep_bytes(ctx, bytes, size);
    const auto offset = reinterpret_cast<std::uintptr_t>(bytes);
    const void* kept = nullptr;
    if (size > 0) {
        require_operation(offset <= buffer->size && static_cast<u64>(size) <= buffer->size - offset &&
                              !buffer->is_locked(),
                          "the unpack buffer is mapped or too small");
        read_buffer(ctx, *buffer, offset, size, [&](const std::byte* mapped) { kept = keep_bytes(ctx, mapped, size); });
    }
    return kept;
}

const void* keep_pixels(Context& ctx, const ListPixels<void>& image)
{
    const std::vector<std::byte> tight = capture_pixels(ctx, image.dimensions, image.width, image.height, image.depth,
                                                        image.format, image.type, image.pixels);
    return tight.empty() ? nullptr : keep_bytes(ctx, tight.data(), static_cast<i64>(tight.size()));
}

void run_with_kept_pixels(Context& ctx, FunctionRef<void()> run)
{
    with_tight_unpacking(ctx, run);
}

void append_step(Context& ctx, void (*run)(Context&, const void*), const void* data, u32 size, bool makes_vertices)
{
    ListState& list = ctx.legacy->list;
    const DisplayList::Step step =
        list.compiling->steps.emplace_back(DisplayList::Step{run, keep_bytes(ctx, data, size), makes_vertices});
    if (list.executes) {
        const Running running(ctx);
        run_step(ctx, step);
    }
}

namespace api {

GLuint GenLists(Context& ctx, GLsizei count)
{
    require_value(count >= 0, "the count is negative");
    return count == 0 ? 0 : ctx.shared->objects->lists.reserve_run(count);
}

GLboolean IsList(Context& ctx, GLuint name)
{
    return ctx.shared->objects->lists.is_used(name);
}

void DeleteLists(Context& ctx, GLuint first, GLsizei count)
{
    require_value(count >= 0, "the count is negative");
    for (u64 name = first; name < std::min<u64>(u64{first} + count, u64{1} << 32); ++name)
        ctx.shared->objects->lists.remove(static_cast<u32>(name));
}

void NewList(Context& ctx, GLuint name, GLenum mode)
{
    ListState& list = ctx.legacy->list;
    require_value(name != 0, "the name is zero");
    require_enum(is_one_of(mode, GL_COMPILE, GL_COMPILE_AND_EXECUTE), "unknown mode");
    require_operation(!list.compiling, "a list is being compiled");
    list.compiling = make_ref<DisplayList>();
    list.compiling->name = name;
    list.executes = mode == GL_COMPILE_AND_EXECUTE;
    ctx.compiling_list = true;
    set_recording(ctx, true);
}

void EndList(Context& ctx)
{
    require_operation(bool(ctx.legacy->list.compiling), "no list is being compiled");
    const Ref<DisplayList> list = std::exchange(ctx.legacy->list.compiling, nullptr);
    ctx.compiling_list = false;
    set_recording(ctx, false);
    bake_vertices(ctx, *list);
    ctx.shared->objects->lists.remove(list->name);
    ctx.shared->objects->lists.insert(list->name, list);
}

void CallList(Context& ctx, GLuint name)
{
    const Ref<DisplayList> list = ctx.shared->objects->lists.find(name);
    if (!list || ctx.legacy->list.depth >= max_list_nesting)
        return;
    const Running running(ctx);
    for (const DisplayList::Step& step : list->steps)
        run_step(ctx, step);
}

void CallLists(Context& ctx, GLsizei count, GLenum type, const void* names)
{
    const std::size_t size = list_name_size(type);
    require_enum(size != 0, "unknown type");
    require_value(count >= 0, "the count is negative");
    const u32 base = ctx.legacy->list.base;
    for (GLsizei i = 0; i < count && names; ++i)
        CallList(ctx, base + list_name(type, static_cast<const GLubyte*>(names) + i * size));
}

void ListBase(Context& ctx, GLuint base)
{
    ctx.legacy->list.base = base;
}

} // namespace api

} // namespace eka::gl
