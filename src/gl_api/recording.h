// Puts commands into the display list that is being compiled.
#pragma once

#include "gl_api/dispatch.h"
#include "util/function_ref.h"

namespace eka::gl {

// Arguments whose memory the list copies. A void pointer counts bytes.
template <typename T>
struct ListArray {
    const T* elements;
    i64 count;
};

// In client memory or in the unpack buffer.
template <typename T>
struct ListUnpacked {
    const T* elements;
    i64 count;
};

// As ListUnpacked, and subject to the pixel storage modes.
template <typename T>
struct ListPixels {
    const T* pixels;
    u32 dimensions;
    i32 width, height, depth;
    GLenum format, type;
};

template <typename T>
ListArray(const T*, i64) -> ListArray<T>;
template <typename T>
ListUnpacked(const T*, i64) -> ListUnpacked<T>;
template <typename T>
ListPixels(const T*, u32, i32, i32, i32, GLenum, GLenum) -> ListPixels<T>;

u32 parameter_count(GLenum name);
u32 list_name_size(GLenum type);
// The numbers that an evaluator's control points span; zero for bad arguments.
i64 map_extent(GLenum target, i64 u_stride, i64 u_order, i64 v_stride, i64 v_order);

// Each of these three returns memory that lives as long as the list.
const void* keep_bytes(Context& ctx, const void* bytes, i64 size);
const void* keep_unpacked(Context& ctx, const void* bytes, i64 size);
const void* keep_pixels(Context& ctx, const ListPixels<void>& pixels);

// Copies `data`, and runs the step at once too under GL_COMPILE_AND_EXECUTE.
void append_step(Context& ctx, void (*run)(Context&, const void*), const void* data, u32 size, bool makes_vertices);
// A command on a proxy texture runs at once.
bool is_proxy_target(GLenum target);
void run_with_kept_pixels(Context& ctx, FunctionRef<void()> run);

template <typename Step>
void record_step(Context& ctx, bool makes_vertices, const Step& step)
{
    static_assert(std::is_trivially_copyable_v<Step>);
    const auto run = [](Context& on, const void* data) { (*static_cast<const Step*>(data))(on); };
    append_step(ctx, run, &step, sizeof step, makes_vertices);
}

template <typename T>
constexpr i64 element_size = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);

template <typename T>
T keep(Context&, T value)
{
    return value;
}

template <typename T>
const T* keep(Context& ctx, ListArray<T> array)
{
    return static_cast<const T*>(keep_bytes(ctx, array.elements, array.count * element_size<T>));
}

template <typename T>
const T* keep(Context& ctx, ListUnpacked<T> array)
{

    return static_cast<const T*>(keep_unpacked(ctx, array.elements, array.count * element_size<T>));
}

template <typename T>
const T* keep(Context& ctx, ListPixels<T> image)
{
    const auto [pixels, dimensions, width, height, depth, format, type] = image;
    return static_cast<const T*>(keep_pixels(ctx, {pixels, dimensions, width, height, depth, format, type}));
}

template <typename T>
constexpr bool is_unpacked = false;
template <typename T>
constexpr bool is_unpacked<ListUnpacked<T>> = true;
template <typename T>
constexpr bool is_unpacked<ListPixels<T>> = true;

template <typename First, typename... Rest>
bool starts_with_proxy(First first, Rest...)
{
    if constexpr (std::is_same_v<First, GLenum>)
        return is_proxy_target(first);
    return false;
}

template <bool Unpacks, typename... Args>
void record_kept(Context& ctx, u32 slot, Args... args)
{
    const auto step = [=](Context& on) {
        const auto command = reinterpret_cast<void (*)(Context&, Args...)>(resolve(&on, slot));
        if constexpr (Unpacks)
            run_with_kept_pixels(on, [&] { command(on, args...); });
        else
            command(on, args...);
    };
    if constexpr (Unpacks) {
        if (starts_with_proxy(args...))
            return step(ctx);
    }
    record_step(ctx, commands[slot].makes_vertices, step);
}

template <typename... Args>
void record(Context& ctx, u32 slot, Args... args)
{
    record_kept<(is_unpacked<Args> || ...)>(ctx, slot, keep(ctx, args)...);
}

} // namespace eka::gl
