"""Every nir operation, defined once. The builder, folder, printer, parser and validator are derived from this.

A signature reads "name:type ... -> type [index ...]". A type is a scalar letter with an optional component count:

    f any float   i any integer   b bool   a any scalar   u u32   F f32   U u64   D f64   d deref   ? as the caller says

Within one operation f, i and a each stand for one scalar type. Types without a count share one count, to which the
builder widens scalar sources; "*" is any count. A source ending in "..." repeats, and one ending in "?" may be absent.

An ALU operation's meaning is a C++ expression for one component, on arguments named as its sources; the helpers are
in alu_meaning.h. Where a source has its own count the argument is an array, and `n` is the first source's count.
"""
from dataclasses import dataclass


@dataclass(frozen=True)
class Opcode:
    name: str
    op_class: str
    sources: tuple[tuple[str, str], ...]
    result: str
    indices: tuple[str, ...]
    meaning: str = ""
    commutative: bool = False


OPCODES: list[Opcode] = []


def define(op_class: str, names: str, signature: str, meaning: str = "", commutative: bool = False) -> None:
    operands, _, indices = signature.partition("[")
    sources, _, result = operands.partition("->")
    pairs = tuple((source.split(":")[0], source.split(":")[1]) for source in sources.split())
    for name in names.split():
        OPCODES.append(Opcode(name, op_class, pairs, result.strip(), tuple(indices.rstrip("]").split()), meaning,
                              commutative))


def alu(name: str, signature: str, meaning: str, commutative: bool = False) -> None:
    define("alu", name, signature, meaning, commutative)


# Structure: see shader.h.
define("control", "if_", "condition:b1")
define("control", "else_ end_if loop latch end_loop break_ continue_", "arguments:a*...")
define("control", "return_", "")
define("control", "phi", "-> ?")
define("effect", "call", "arguments:d1... [function]")

# Vectors.
define("pure", "constant", "-> ?")
define("pure", "vec", "parts:a1... -> ?")
define("pure", "swizzle", "x:a* -> ? [channels]")
alu("extract", "x:a* i:u1 -> a1", "x[i[0] < n ? i[0] : 0]")
alu("insert", "x:a y:a1 i:u1 -> a", "component == i[0] ? y[0] : x")
alu("select", "c:b x:a y:a -> a", "c ? x : y")

F1, F2, F3, FB = "x:f -> f", "x:f y:f -> f", "x:f y:f z:f -> f", "x:f y:f -> b"
alu("fadd", F2, "x + y", True)
alu("fsub", F2, "x - y")
alu("fmul", F2, "x * y", True)
alu("fdiv", F2, "x / y")
alu("fmod", F2, "x - y * std::floor(x / y)")
alu("fmin", F2, "std::fmin(x, y)", True)
alu("fmax", F2, "std::fmax(x, y)", True)
alu("fpow", F2, "std::pow(x, y)")
alu("fatan2", F2, "std::atan2(x, y)")
alu("ffma", F3, "std::fma(x, y, z)")
alu("fmix", F3, "x * (1 - z) + y * z")
alu("fneg", F1, "-x")
alu("fsat", F1, "x > 0 ? (x < 1 ? x : 1) : 0")
alu("fsign", F1, "(x > 0) - (x < 0)")
alu("ffract", F1, "x - std::floor(x)")
alu("fround_even", F1, "std::nearbyint(x)")
alu("frsq", F1, "1 / std::sqrt(x)")
for function in ("abs floor ceil trunc sqrt exp2 log2 "
                 "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh").split():
    alu("f" + function, F1, f"std::{function}(x)")
alu("fldexp", "x:f e:u -> f", "std::ldexp(x, as_signed(e))")
alu("frexp_significand", F1, "significand_of(x)")
alu("frexp_exponent", "x:f -> u", "exponent_of(x)")
alu("fdot", "x:f* y:f* -> f1", "dot(x, y, n)", True)
alu("flt", FB, "x < y")
alu("fge", FB, "x >= y")
alu("feq", FB, "x == y", True)
alu("fne", FB, "x != y", True)
alu("fisnan", "x:f -> b", "std::isnan(x)")
alu("fisinf", "x:f -> b", "std::isinf(x)")

I1, I2, IB = "x:i -> i", "x:i y:i -> i", "x:i y:i -> b"
alu("iadd", I2, "x + y", True)
alu("isub", I2, "x - y")
alu("imul", I2, "x * y", True)
alu("idiv", I2, "signed_divide(x, y)")
alu("irem", I2, "x - y * signed_divide(x, y)")
alu("udiv", I2, "y ? x / y : 0")
alu("umod", I2, "y ? x % y : 0")
alu("imin", I2, "as_signed(x) < as_signed(y) ? x : y", True)
alu("imax", I2, "as_signed(x) > as_signed(y) ? x : y", True)
alu("umin", I2, "x < y ? x : y", True)
alu("umax", I2, "x > y ? x : y", True)
alu("iand", I2, "x & y", True)
alu("ior", I2, "x | y", True)
alu("ixor", I2, "x ^ y", True)
alu("inot", I1, "~x")
alu("ineg", I1, "-x")
alu("iabs", I1, "as_signed(x) < 0 ? -x : x")
alu("isign", I1, "(as_signed(x) > 0) - (as_signed(x) < 0)")
alu("ishl", "x:i s:u -> i", "x << s % (8 * sizeof x)")
alu("ishr", "x:i s:u -> i", "as_signed(x) >> s % (8 * sizeof x)")
alu("ushr", "x:i s:u -> i", "x >> s % (8 * sizeof x)")
alu("ilt", IB, "as_signed(x) < as_signed(y)")
alu("ige", IB, "as_signed(x) >= as_signed(y)")
alu("ult", IB, "x < y")
alu("uge", IB, "x >= y")
alu("ieq", IB, "x == y", True)
alu("ine", IB, "x != y", True)
alu("umul_high", "x:u y:u -> u", "u64{x} * y >> 32", True)
alu("imul_high", "x:u y:u -> u", "i64{as_signed(x)} * as_signed(y) >> 32", True)
alu("bit_count", "x:u -> u", "std::popcount(x)")
alu("bit_reverse", "x:u -> u", "reverse_bits(x)")
alu("find_lsb", "x:u -> u", "x ? std::countr_zero(x) : -1")
alu("ufind_msb", "x:u -> u", "31 - std::countl_zero(x)")
alu("ifind_msb", "x:u -> u", "31 - std::countl_zero(as_signed(x) < 0 ? ~x : x)")
alu("ubitfield_extract", "x:u offset:u1 bits:u1 -> u", "extract_bits(x, offset[0], bits[0])")
alu("ibitfield_extract", "x:u offset:u1 bits:u1 -> u", "extract_bits(as_signed(x), offset[0], bits[0])")
alu("bitfield_insert", "x:u y:u offset:u1 bits:u1 -> u", "insert_bits(x, y, offset[0], bits[0])")

alu("bnot", "x:b -> b", "!x")
alu("band", "x:b y:b -> b", "x && y", True)
alu("bor", "x:b y:b -> b", "x || y", True)
alu("beq", "x:b y:b -> b", "x == y", True)
alu("bne", "x:b y:b -> b", "x != y", True)
alu("any", "x:b* -> b1", "std::count(x, x + n, true) > 0")
alu("all", "x:b* -> b1", "std::count(x, x + n, false) == 0")

# Conversions. Those from and to bool are selects and comparisons.
for bits, real, whole in ((32, "F", "u"), (64, "D", "U")):
    alu(f"f2f{bits}", f"x:f -> {real}", "x")
    alu(f"i2f{bits}", f"x:i -> {real}", "as_signed(x)")
    alu(f"u2f{bits}", f"x:i -> {real}", "x")
    alu(f"f2i{bits}", f"x:f -> {whole}", f"truncate<i{bits}>(x)")
    alu(f"f2u{bits}", f"x:f -> {whole}", f"truncate<u{bits}>(x)")
    alu(f"i2i{bits}", f"x:i -> {whole}", "as_signed(x)")
    alu(f"u2u{bits}", f"x:i -> {whole}", "x")
    alu(f"bits_of_f{bits}", f"x:{real} -> {whole}", f"std::bit_cast<u{bits}>(x)")
    alu(f"f{bits}_from_bits", f"x:{whole} -> {real}", f"std::bit_cast<{'float' if bits == 32 else 'double'}>(x)")
alu("pack_half_2x16", "x:F2 -> u1", "float_to_half(x[0]) | u32{float_to_half(x[1])} << 16")
alu("unpack_half_2x16", "x:u1 -> F2", "half_to_float(static_cast<u16>(x[0] >> 16 * component))")
alu("pack_double_2x32", "x:u2 -> D1", "std::bit_cast<double>(x[0] | u64{x[1]} << 32)")
alu("unpack_double_2x32", "x:D1 -> u2", "std::bit_cast<u64>(x[0]) >> 32 * component")

# In window coordinates, so y points up.
define("pure", "ddx ddy ddx_fine ddy_fine ddx_coarse ddy_coarse", "x:F -> F")

# Derefs. An array step reaches an element or a matrix's column; only scalars and vectors are loaded and stored.
define("pure", "deref_var", "-> d1 [variable]")
define("pure", "deref_param", "-> d1 [parameter]")
define("pure", "deref_array", "parent:d1 index:u1 -> d1")
define("pure", "deref_struct", "parent:d1 -> d1 [field]")
define("load", "load_deref", "deref:d1 -> ?")
define("effect", "store_deref", "deref:d1 value:a* [write_mask]")  # The value is as wide as the deref.
define("effect", "copy_deref", "destination:d1 source:d1")

# Inputs and outputs in driver form: consecutive components of one slot. Each emit_vertex needs its own stores.
define("pure", "load_input", "-> ? [location component]")
define("pure", "load_vertex_input", "vertex:u1 -> ? [location component]")
define("effect", "store_output", "value:a* [location component]")
define("effect", "emit_vertex end_primitive", "[stream]")
define("effect", "discard", "")  # Not a jump: nothing that follows has any effect.

# System values, as GL defines them. A point coordinate's origin is at the upper left, where y is greatest.
define("pure", "load_vertex_id load_instance_id load_base_vertex load_base_instance load_draw_id load_primitive_id "
       "load_invocation_id load_sample_id load_sample_mask_in", "-> u1")
define("pure", "load_instance_index", "-> u1")  # The instance id plus the base instance.
define("pure", "load_frag_coord", "-> F4")
define("pure", "load_point_coord load_sample_position", "-> F2")
define("pure", "load_front_face", "-> b1")

# Buffers. The slot is `base` plus the optional `slot`, which is below `slots`. Offsets are in bytes, and aligned to
# the loaded vector as in std430. Uniform slot 0 holds the loose uniforms. A load touches only `range` bytes from
# `range_base`; all bits set means the whole buffer.
define("pure", "load_ubo", "slot:u1? offset:u1 -> ? [base slots range_base range]")
define("load", "load_ssbo", "slot:u1? offset:u1 -> ? [base slots coherent]")
define("effect", "store_ssbo", "slot:u1? offset:u1 value:a* [base slots coherent]")
define("effect", "ssbo_atomic", "slot:u1? offset:u1 data:u1 compare:u1? -> u1 [base slots atomic]")
define("effect", "memory_barrier", "[memory]")

# Atomic counters. Every operation gives the old value, except pre_decrement.
define("load", "counter_read_deref", "deref:d1 -> u1")
define("effect", "counter_atomic_deref", "deref:d1 data:u1? compare:u1? -> u1 [atomic]")
define("load", "counter_read", "offset:u1 -> u1 [base range_base]")
define("effect", "counter_atomic", "offset:u1 data:u1? compare:u1? -> u1 [base range_base atomic]")
# The bytes between the storage binding that stands for counter buffer `base` and the range that the program bound.
define("pure", "load_counter_buffer_offset", "-> u1 [base]")

# Textures: see TexSource. `kind` is a SamplerKind. A comparison gives one float; tex_sample without lod or
# derivatives uses level 0 outside the fragment stage; tex_size gives the layers last.
TEXTURE_SOURCES = "texture:a1? coord:a*? compare:F1? lod:a1? bias:F1? ddx:F*? ddy:F*? offset:u*? sample_index:u1?"
define("pure", "tex_sample tex_fetch tex_gather tex_size tex_levels tex_samples tex_query_lod",
       TEXTURE_SOURCES + " -> ? [kind base slots component]")

# Indices that hold a named value; each becomes an enum.
INDEX_ENUMS = {
    "atomic": ("AtomicOp", "add sub imin umin imax umax and_ or_ xor_ exchange compare_swap "
               "increment pre_decrement post_decrement".split()),
    "memory": ("Memory", "all counters buffers images shared group".split()),
}
