// Everything that a draw depends on. The caller owns a State, changes it in place, and tells each draw which groups
// it changed; a driver treats a State other than the last draw's as wholly dirty, so that helpers which draw need
// not save and restore anything. Pointers need to be valid only for what the program of a draw uses, and only during
// that draw; a group that pointed to an object since destroyed must be marked dirty.
#pragma once

#include "gallium/pipe/program.h"

#include <span>

namespace eka::pipe {

constexpr u32 max_color_targets = 8;
constexpr u32 max_vertex_attributes = 32;
constexpr u32 max_vertex_buffers = 32;
constexpr u32 max_textures = 32; // These four are per stage.
constexpr u32 max_uniform_buffers = 16;
constexpr u32 max_counter_buffers = 8;
constexpr u32 max_storage_buffers = 16;

// A change of program implies none of the others: mark the bindings that were repacked for it.
enum class Dirty : u32 {
    none = 0,
    program = 1 << 0,
    framebuffer = 1 << 1,
    viewport = 1 << 2,
    scissor = 1 << 3,
    raster = 1 << 4,
    multisample = 1 << 5,
    depth_stencil = 1 << 6,
    blend = 1 << 7,
    vertex_layout = 1 << 8,
    vertex_buffers = 1 << 9,
    constants = 1 << 10,
    uniform_buffers = 1 << 11,
    textures = 1 << 12,
    counter_buffers = 1 << 13,
    storage_buffers = 1 << 14,
    stream_out = 1 << 15,
    all = (1 << 16) - 1,
};
void enable_flags(Dirty);

struct Rect {
    i32 x = 0, y = 0;
    u32 width = 0, height = 0;

    bool operator==(const Rect&) const = default;
};

struct Framebuffer {
    std::array<Surface*, max_color_targets> colors{}; // By fragment output; may have holes.
    Surface* depth_stencil = nullptr;
    u32 width = 0, height = 0, layers = 1, samples = 1;

    bool operator==(const Framebuffer&) const = default;
};

// Clip space and window coordinates are GL's: z runs from -w to w, and y upward from row 0.
struct Viewport {
    float x = 0, y = 0, width = 0, height = 0;
    float near = 0, far = 1;
};

enum class CullMode : u8 { none, front, back, both };
enum class PolygonMode : u8 { fill, line, point };

// Clip distances that a shader writes are always enabled, and points take their size from the shader.
struct Raster {
    CullMode cull = CullMode::none;
    PolygonMode polygon_mode = PolygonMode::fill;
    bool front_counter_clockwise = true;
    bool provoking_first = false;
    bool depth_clamp = false;
    bool discard = false;
    bool depth_bias = false;
    bool line_smooth = false;
    bool line_stipple = false;
    u16 line_stipple_factor = 1;
    u16 line_stipple_pattern = 0xffff;
    float line_width = 1;
    float depth_bias_factor = 0, depth_bias_units = 0, depth_bias_clamp = 0;
};

struct Multisample {
    bool enabled = true; // Otherwise a multisampled target is rasterised at pixel centres.
    bool alpha_to_coverage = false;
    bool alpha_to_one = false;
    u32 sample_mask = ~0u;
};

enum class StencilOp : u8 { keep, zero, replace, increment, decrement, invert, increment_wrap, decrement_wrap };

struct StencilFace {
    CompareFunc func = CompareFunc::always;
    StencilOp fail = StencilOp::keep, depth_fail = StencilOp::keep, pass = StencilOp::keep;
    u8 reference = 0, compare_mask = 0xff, write_mask = 0xff;

    bool operator==(const StencilFace&) const = default;
};

struct DepthStencil {
    bool depth_test = false;
    bool depth_write = false;
    CompareFunc depth_func = CompareFunc::less;
    bool stencil_test = false;
    StencilFace front, back;
};

enum class BlendOp : u8 { add, subtract, reverse_subtract, min, max };

// clang-format off
enum class BlendFactor : u8 {
    zero, one,
    src_color, one_minus_src_color, dst_color, one_minus_dst_color,
    src_alpha, one_minus_src_alpha, dst_alpha, one_minus_dst_alpha,
    constant_color, one_minus_constant_color, constant_alpha, one_minus_constant_alpha,
    src_alpha_saturate,
    src1_color, one_minus_src1_color, src1_alpha, one_minus_src1_alpha,
};

enum class LogicOp : u8 {
    clear, and_, and_reverse, copy, and_inverted, no_op, xor_, or_,
    nor, equivalent, invert, or_reverse, copy_inverted, or_inverted, nand, set,
};
// clang-format on

struct TargetBlend {
    bool enabled = false; // Never for an integer format.
    BlendOp color_op = BlendOp::add, alpha_op = BlendOp::add;
    BlendFactor src_color = BlendFactor::one, dst_color = BlendFactor::zero;
    BlendFactor src_alpha = BlendFactor::one, dst_alpha = BlendFactor::zero;
    u8 write_mask = 0xf;

    bool operator==(const TargetBlend&) const = default;
};

struct Blend {
    std::array<TargetBlend, max_color_targets> targets;
    bool logic_op_enabled = false;
    LogicOp logic_op = LogicOp::copy;
    std::array<float, 4> constant{};
};

enum class VertexType : u8 { u8, i8, u16, i16, u32, i32, f16, f32, f64, fixed, u2_10_10_10, i2_10_10_10, f10_11_11 };
enum class VertexConversion : u8 { to_float, normalized, integer };

struct VertexFormat {
    VertexType type = VertexType::f32;
    u8 components = 4;
    VertexConversion conversion = VertexConversion::to_float;
    bool bgra = false;

    bool operator==(const VertexFormat&) const = default;
};

// An attribute's address and stride are multiples of the size of its components.
struct VertexAttribute {
    VertexFormat format;
    u16 buffer = 0;
    u16 offset = 0; // At most 2047.

    bool operator==(const VertexAttribute&) const = default;
};

struct VertexStep {
    u32 stride = 0;  // At most 2048; zero repeats one element.
    u32 divisor = 0; // Zero steps by vertex.

    bool operator==(const VertexStep&) const = default;
};

struct VertexLayout {
    u32 attribute_mask = 0; // Exactly the inputs that the vertex shader reads.
    u32 buffer_count = 0;
    std::array<VertexAttribute, max_vertex_attributes> attributes; // By input location.
    std::array<VertexStep, max_vertex_buffers> steps;              // By buffer.
};

struct VertexBuffer {
    Buffer* buffer = nullptr;
    u64 offset = 0;
};

// The view's kind matches the shader's sampler; the caller substitutes a placeholder for an incomplete texture.
struct TextureBinding {
    TextureView* view = nullptr;
    Sampler* sampler = nullptr; // Null for a buffer view.
};

// Indexed by the slots in the stage's nir.
struct StageBindings {
    // Uniform buffer slot 0, copied by the draw that sees it dirty. Stages that share memory share the copy.
    std::span<const std::byte> constants;
    std::array<BufferRange, max_uniform_buffers> uniform_buffers; // Element 0 is unused.
    std::array<TextureBinding, max_textures> textures;
    std::array<BufferRange, max_counter_buffers> counter_buffers; // At any multiple of 4.
    std::array<BufferRange, max_storage_buffers> storage_buffers;
};

// Remembers how much has been captured, across pauses, until it is restarted.
struct StreamOut : Object {};

struct StreamOutState {
    StreamOut* position = nullptr; // Null while capture is off or paused.
    std::array<BufferRange, max_stream_out_buffers> buffers;
};

struct State {
    Program* program = nullptr;
    Framebuffer framebuffer;
    Viewport viewport;
    Rect scissor; // Always applies, and lies within the framebuffer.
    Raster raster;
    Multisample multisample;
    DepthStencil depth_stencil;
    Blend blend;
    VertexLayout vertex_layout;
    std::array<VertexBuffer, max_vertex_buffers> vertex_buffers;
    nir::PerStage<StageBindings> stages;
    StreamOutState stream_out;
};

} // namespace eka::pipe
