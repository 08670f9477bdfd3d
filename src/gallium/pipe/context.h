// A stream of commands, used by one thread at a time. Commands take effect in order: the driver finds the hazards,
// except for those between shader stores and later reads, which wait for memory_barrier.
#pragma once

#include "gallium/pipe/state.h"
#include "util/function_ref.h"

#include <optional>

namespace eka::pipe {

// clang-format off
enum class Topology : u8 {
    points, lines, line_strip, triangles, triangle_strip, triangle_fan,
    lines_adjacency, line_strip_adjacency, triangles_adjacency, triangle_strip_adjacency,
    patches,
};
// clang-format on

struct Draw {
    Topology topology = Topology::triangles;
    u8 index_size = 0;              // 0 for no indices, or 1, 2 or 4 bytes.
    bool primitive_restart = false; // At the index with every bit set.
    Buffer* index_buffer = nullptr;
    u32 first = 0; // A vertex, or an index counted from the start of the buffer.
    u32 count = 0;
    i32 base_vertex = 0;
    u32 first_instance = 0;
    u32 instances = 1;
    StreamOut* count_from = nullptr; // Draws as many vertices as were captured there.
};

// Clears every layer of the framebuffer's surfaces within a rectangle.
struct Clear {
    std::array<u8, max_color_targets> color_masks{}; // The channels to write in each target.
    std::array<Color, max_color_targets> colors{};
    std::optional<float> depth;
    u8 stencil_mask = 0;
    u8 stencil = 0;
    Rect rect;
};

struct BlitImage {
    Texture* texture = nullptr;
    Format format = Format::none; // The texture's, or its linear or sRGB twin.
    u32 level = 0;
    Box box; // A negative width or height mirrors, counting back from x or y.
};

// Scales, converts, resolves and replicates samples. Either box may reach outside its image: source coordinates
// clamp to the edge, and only `clip` is written. Depths differ only between 3D textures.
struct Blit {
    BlitImage source, destination;
    Rect clip; // Within the destination image.
    Aspect aspects = Aspect::color;
    Filter filter = Filter::nearest;
    Swizzle swizzle = identity_swizzle; // Applied to source colours.
};

struct TextureRegion {
    Texture* texture = nullptr;
    u32 level = 0;
    Box box; // In pixels, within the level.
};

// Pixels, or rows of blocks, in plane_format() of the texture's format.
struct MappedImage {
    std::byte* data = nullptr;
    std::size_t row_pitch = 0;
    std::size_t slice_pitch = 0;
};

enum class MapFlags : u8 {
    none = 0,
    read = 1,
    write = 2,
    discard_range = 4,
    discard_buffer = 8,
    unsynchronized = 16,
};
void enable_flags(MapFlags);

// Space for vertices or indices that stays valid until the next draw has been made.
struct Transient {
    Buffer* buffer = nullptr;
    u64 offset = 0;
    std::byte* data = nullptr;
};

enum class QueryType : u8 {
    samples_passed,
    any_samples_passed,
    primitives_generated,
    primitives_written,
    time_elapsed, // Nanoseconds.
    timestamp,    // Only ended, never begun.
};

// Belongs to the context that made it. One of each type may be active, the two that count samples being one type.
// Clears and blits count for nothing.
struct Query : Object {};

// A failed allocation throws std::bad_alloc.
class Context : public Object {
public:
    virtual void draw(const State& state, Dirty dirty, const Draw& draw) = 0;
    virtual void clear(const Framebuffer& framebuffer, const Clear& clear) = 0;
    virtual void blit(const Blit& blit) = 0;
    virtual void memory_barrier() = 0;

    virtual Transient allocate_transient(u64 size, u32 alignment) = 0;
    virtual void write_buffer(Buffer& buffer, u64 offset, std::span<const std::byte> data) = 0;
    virtual void copy_buffer(Buffer& destination, u64 offset, const BufferRange& source) = 0;
    // The contents may be dropped, so that later writes need not wait.
    virtual void discard_buffer(Buffer& buffer) = 0;
    // Coherent, and 64-byte aligned at the buffer's start. Reading maps may overlap any other map.
    virtual std::byte* map_buffer(const BufferRange& range, MapFlags flags) = 0;
    virtual void unmap_buffer(const BufferRange& range, MapFlags flags) = 0;

    // One aspect of a single-sampled texture. The callback fills, or reads, the whole region.
    virtual void write_texture(const TextureRegion& region, Aspect aspect, FunctionRef<void(MappedImage)> fill) = 0;
    virtual void read_texture(const TextureRegion& region, Aspect aspect, FunctionRef<void(MappedImage)> use) = 0;
    // Copies bits between equal boxes of textures with the same format and sample count.
    virtual void copy_texture(const TextureRegion& destination, const TextureRegion& source) = 0;

    virtual std::unique_ptr<StreamOut> create_stream_out() = 0;
    // The next capture starts at the beginning of the bound ranges.
    virtual void restart_stream_out(StreamOut& position) = 0;
    // Waits for the count that Draw::count_from would use.
    virtual u32 captured_vertices(StreamOut& position) = 0;

    virtual std::unique_ptr<Query> create_query(QueryType type) = 0;
    virtual void begin_query(Query& query) = 0;
    virtual void end_query(Query& query) = 0;
    // Submits what the result needs, so that polling ends.
    virtual std::optional<u64> query_result(Query& query, bool wait) = 0;

    // Submits everything so far.
    virtual std::shared_ptr<Fence> flush() = 0;
};

} // namespace eka::pipe
