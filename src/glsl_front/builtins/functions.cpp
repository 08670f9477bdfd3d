// The built-in functions other than those on textures.
//
// A signature lists the result and then the parameters. Each is a base letter and a shape:
//
//     f float  d double  i int  u uint  b bool  c atomic_uint  - void  T each of the row's `bases`
//     (none) scalar or vector   v vector   1 2 3 4 that size   w another vector
//     m matrix   s square matrix   t its transpose   o the outer product of v and w
//
// A leading > passes the parameter out, and a leading = asks for a constant. Among the bases, I is an int that even
// ES 1.00 takes. Desktop programs call abs, min and the like with ints from GLSL 1.10 on.
#include "glsl_front/builtins/expansions.h"
#include "glsl_front/sorted_table.h"

namespace eka::glsl {
namespace {

using namespace expand;
using nir::AtomicOp;

enum class Use : u8 { pure, impure, fragment, geometry };

struct Builtin {
    std::string_view name;
    std::string_view signature;
    std::string_view bases;
    Expansion expand;
    const Gate* gate = &gate::always;
    Use use = Use::pure;
};

constexpr const Gate* v120 = &gate::glsl120;
constexpr const Gate* v130 = &gate::glsl130;
constexpr Gate v140{140, 300};
constexpr Gate v150{150, 300};
constexpr Gate bit_encoding{330, 300, ext::ARB_shader_bit_encoding | ext::ARB_gpu_shader5};
constexpr Gate bit_fields{400, 310, ext::ARB_gpu_shader5};
constexpr Gate pack_2x16{420, 300, ext::ARB_shading_language_packing};
constexpr Gate pack_unorm_2x16{400, 300, ext::ARB_shading_language_packing | ext::ARB_gpu_shader5};
constexpr Gate pack_4x8{400, 310, ext::ARB_shading_language_packing | ext::ARB_gpu_shader5};
constexpr Gate derivatives{110, 300, ext::OES_standard_derivatives};
constexpr Gate derivative_control{450, 0, ext::ARB_derivative_control};
constexpr Gate integer_mix{450, 310, ext::EXT_shader_integer_mix};
constexpr Gate trinary{0, 0, ext::AMD_shader_trinary_minmax};
constexpr Gate streams{400, 0, ext::ARB_gpu_shader5};
constexpr Gate barriers{420, 310};
constexpr Gate compute_barriers{430, 310};
constexpr Gate counter_ops{460, 0};
constexpr Gate counter_ops_arb{0, 0, ext::ARB_shader_atomic_counter_ops};

constexpr Expansion less = alu<Op::flt, Op::ilt, Op::ult>;
constexpr Expansion at_least = alu<Op::fge, Op::ige, Op::uge>;
constexpr Expansion minimum = alu<Op::fmin, Op::imin, Op::umin>;
constexpr Expansion maximum = alu<Op::fmax, Op::imax, Op::umax>;

// The extension and GLSL 4.60 spell each operation differently.
#define COUNTER_OPERATION(name, signature, op)                                                                         \
    {"atomicCounter" name, signature, "u", change_counter<AtomicOp::op>, &counter_ops, Use::impure},                   \
    {                                                                                                                  \
        "atomicCounter" name "ARB", signature, "u", change_counter<AtomicOp::op>, &counter_ops_arb, Use::impure        \
    }

constexpr auto builtins = sorted_by_name<Builtin>({
    {"radians", "T T", "f", radians},
    {"degrees", "T T", "f", degrees},
    {"sin", "T T", "f", alu<Op::fsin>},
    {"cos", "T T", "f", alu<Op::fcos>},
    {"tan", "T T", "f", alu<Op::ftan>},
    {"asin", "T T", "f", alu<Op::fasin>},
    {"acos", "T T", "f", alu<Op::facos>},
    {"atan", "T T", "f", alu<Op::fatan>},
    {"atan", "T T T", "f", alu<Op::fatan2>},
    {"sinh", "T T", "f", alu<Op::fsinh>, v130},
    {"cosh", "T T", "f", alu<Op::fcosh>, v130},
    {"tanh", "T T", "f", alu<Op::ftanh>, v130},
    {"asinh", "T T", "f", alu<Op::fasinh>, v130},
    {"acosh", "T T", "f", alu<Op::facosh>, v130},
    {"atanh", "T T", "f", alu<Op::fatanh>, v130},

    {"pow", "T T T", "f", alu<Op::fpow>},
    {"exp", "T T", "f", expand::exp},
    {"log", "T T", "f", expand::log},
    {"exp2", "T T", "f", alu<Op::fexp2>},
    {"log2", "T T", "f", alu<Op::flog2>},
    {"sqrt", "T T", "fd", alu<Op::fsqrt>},
    {"inversesqrt", "T T", "fd", alu<Op::frsq>},

    {"abs", "T T", "fdi", alu<Op::fabs, Op::iabs>},
    {"sign", "T T", "fdi", alu<Op::fsign, Op::isign>},
    {"floor", "T T", "fd", alu<Op::ffloor>},
    {"ceil", "T T", "fd", alu<Op::fceil>},
    {"fract", "T T", "fd", alu<Op::ffract>},
    {"trunc", "T T", "fd", alu<Op::ftrunc>, v130},
    {"round", "T T", "fd", alu<Op::fround_even>, v130},
    {"roundEven", "T T", "fd", alu<Op::fround_even>, v130},
    {"mod", "T T T", "fd", alu<Op::fmod>},
    {"mod", "Tv Tv T1", "fd", alu<Op::fmod>},
    {"modf", "T T >T", "fd", expand::modf, v130},
    {"min", "T T T", "fdiu", minimum},
    {"min", "Tv Tv T1", "fdiu", minimum},
    {"max", "T T T", "fdiu", maximum},
    {"max", "Tv Tv T1", "fdiu", maximum},
    {"min3", "T T T T", "fiu", min3, &trinary},
    {"mid3", "T T T T", "fiu", mid3, &trinary},
    {"max3", "T T T T", "fiu", max3, &trinary},
    {"clamp", "T T T T", "fdiu", clamp},
    {"clamp", "Tv Tv T1 T1", "fdiu", clamp},
    {"mix", "T T T T", "fd", alu<Op::fmix>},
    {"mix", "Tv Tv Tv T1", "fd", alu<Op::fmix>},
    {"mix", "T T T b", "fd", expand::select, v130},
    {"mix", "T T T b", "iub", expand::select, &integer_mix},
    {"step", "T T T", "fd", step},
    {"step", "Tv T1 Tv", "fd", step},
    {"smoothstep", "T T T T", "fd", smoothstep},
    {"smoothstep", "Tv T1 T1 Tv", "fd", smoothstep},
    {"isnan", "b T", "fd", alu<Op::fisnan>, v130},
    {"isinf", "b T", "fd", alu<Op::fisinf>, v130},
    {"floatBitsToInt", "i T", "f", alu<Op::bits_of_f32>, &bit_encoding},
    {"floatBitsToUint", "u T", "f", alu<Op::bits_of_f32>, &bit_encoding},
    {"intBitsToFloat", "f T", "i", alu<Op::f32_from_bits>, &bit_encoding},
    {"uintBitsToFloat", "f T", "u", alu<Op::f32_from_bits>, &bit_encoding},
    {"fma", "T T T T", "f", alu<Op::ffma>, &gate::gpu_shader5},
    {"fma", "T T T T", "d", alu<Op::ffma>},
    {"frexp", "T T >i", "f", expand::frexp, &bit_fields},
    {"frexp", "T T >i", "d", expand::frexp},
    {"ldexp", "T T i", "f", alu<Op::fldexp>, &bit_fields},
    {"ldexp", "T T i", "d", alu<Op::fldexp>},

    {"packUnorm2x16", "u1 T2", "f", pack_normalized<false>, &pack_unorm_2x16},
    {"packSnorm2x16", "u1 T2", "f", pack_normalized<true>, &pack_2x16},
    {"packUnorm4x8", "u1 T4", "f", pack_normalized<false>, &pack_4x8},
    {"packSnorm4x8", "u1 T4", "f", pack_normalized<true>, &pack_4x8},
    {"packHalf2x16", "u1 T2", "f", alu<Op::pack_half_2x16>, &pack_2x16},
    {"packDouble2x32", "T1 u2", "d", alu<Op::pack_double_2x32>},
    {"unpackUnorm2x16", "T2 u1", "f", unpack_normalized<false>, &pack_unorm_2x16},
    {"unpackSnorm2x16", "T2 u1", "f", unpack_normalized<true>, &pack_2x16},
    {"unpackUnorm4x8", "T4 u1", "f", unpack_normalized<false>, &pack_4x8},
    {"unpackSnorm4x8", "T4 u1", "f", unpack_normalized<true>, &pack_4x8},
    {"unpackHalf2x16", "T2 u1", "f", alu<Op::unpack_half_2x16>, &pack_2x16},
    {"unpackDouble2x32", "u2 T1", "d", alu<Op::unpack_double_2x32>},

    {"length", "T1 T", "fd", length},
    {"distance", "T1 T T", "fd", distance},
    {"dot", "T1 T T", "fd", dot},
    {"cross", "T3 T3 T3", "fd", cross},
    {"normalize", "T T", "fd", normalize},
    {"faceforward", "T T T T", "fd", faceforward},
    {"reflect", "T T T", "fd", reflect},
    {"refract", "T T T T1", "fd", refract},

    {"matrixCompMult", "Tm Tm Tm", "fd", expand_matrix_comp_mult},
    {"outerProduct", "To Tv Tw", "fd", expand_outer_product, v120},
    {"transpose", "Tt Tm", "fd", expand_transpose, v120},
    {"determinant", "T1 Ts", "fd", expand_determinant, &v150},
    {"inverse", "Ts Ts", "fd", expand_inverse, &v140},

    {"lessThan", "bv Tv Tv", "fdIu", less},
    {"greaterThan", "bv Tv Tv", "fdIu", swapped<less>},
    {"lessThanEqual", "bv Tv Tv", "fdIu", swapped<at_least>},
    {"greaterThanEqual", "bv Tv Tv", "fdIu", at_least},
    {"equal", "bv Tv Tv", "fdIub", alu<Op::feq, Op::ieq, Op::ieq, Op::beq>},
    {"notEqual", "bv Tv Tv", "fdIub", alu<Op::fne, Op::ine, Op::ine, Op::bne>},
    {"any", "T1 Tv", "b", alu<Op::any>},
    {"all", "T1 Tv", "b", alu<Op::all>},
    {"not", "Tv Tv", "b", alu<Op::bnot>},

    {"uaddCarry", "T T T >T", "u", with_carry<true>, &bit_fields},
    {"usubBorrow", "T T T >T", "u", with_carry<false>, &bit_fields},
    {"umulExtended", "- T T >T >T", "u", multiply_extended, &bit_fields},
    {"imulExtended", "- T T >T >T", "i", multiply_extended, &bit_fields},
    {"bitfieldExtract", "T T i1 i1", "iu", alu<Op::ibitfield_extract, Op::ibitfield_extract, Op::ubitfield_extract>,
     &bit_fields},
    {"bitfieldInsert", "T T T i1 i1", "iu", alu<Op::bitfield_insert>, &bit_fields},
    {"bitfieldReverse", "T T", "iu", alu<Op::bit_reverse>, &bit_fields},
    {"bitCount", "i T", "iu", alu<Op::bit_count>, &bit_fields},
    {"findLSB", "i T", "iu", alu<Op::find_lsb>, &bit_fields},
    {"findMSB", "i T", "iu", alu<Op::ifind_msb, Op::ifind_msb, Op::ufind_msb>, &bit_fields},

    {"atomicCounter", "T1 c1", "u", read_counter, &gate::atomic_counters, Use::impure},
    {"atomicCounterIncrement", "T1 c1", "u", change_counter<AtomicOp::increment>, &gate::atomic_counters, Use::impure},
    {"atomicCounterDecrement", "T1 c1", "u", change_counter<AtomicOp::pre_decrement>, &gate::atomic_counters,
     Use::impure},
    COUNTER_OPERATION("Add", "T1 c1 T1", add),
    COUNTER_OPERATION("Subtract", "T1 c1 T1", sub),
    COUNTER_OPERATION("Min", "T1 c1 T1", umin),
    COUNTER_OPERATION("Max", "T1 c1 T1", umax),
    COUNTER_OPERATION("And", "T1 c1 T1", and_),
    COUNTER_OPERATION("Or", "T1 c1 T1", or_),
    COUNTER_OPERATION("Xor", "T1 c1 T1", xor_),
    COUNTER_OPERATION("Exchange", "T1 c1 T1", exchange),
    COUNTER_OPERATION("CompSwap", "T1 c1 T1 T1", compare_swap),
    {"memoryBarrier", "-", "f", barrier<nir::Memory::all>, &barriers, Use::impure},
    {"memoryBarrierAtomicCounter", "-", "f", barrier<nir::Memory::counters>, &compute_barriers, Use::impure},

    {"dFdx", "T T", "f", derivative<Op::ddx>, &derivatives, Use::fragment},
    {"dFdy", "T T", "f", derivative<Op::ddy>, &derivatives, Use::fragment},
    {"fwidth", "T T", "f", fwidth<Op::ddx, Op::ddy>, &derivatives, Use::fragment},
    {"dFdxFine", "T T", "f", derivative<Op::ddx_fine>, &derivative_control, Use::fragment},
    {"dFdyFine", "T T", "f", derivative<Op::ddy_fine>, &derivative_control, Use::fragment},
    {"fwidthFine", "T T", "f", fwidth<Op::ddx_fine, Op::ddy_fine>, &derivative_control, Use::fragment},
    {"dFdxCoarse", "T T", "f", derivative<Op::ddx_coarse>, &derivative_control, Use::fragment},
    {"dFdyCoarse", "T T", "f", derivative<Op::ddy_coarse>, &derivative_control, Use::fragment},
    {"fwidthCoarse", "T T", "f", fwidth<Op::ddx_coarse, Op::ddy_coarse>, &derivative_control, Use::fragment},

    // GLSL 4.40 defines these to give zero.
    {"noise1", "T1 T", "f", zero, &gate::desktop, Use::impure},
    {"noise2", "T2 T", "f", zero, &gate::desktop, Use::impure},
    {"noise3", "T3 T", "f", zero, &gate::desktop, Use::impure},
    {"noise4", "T4 T", "f", zero, &gate::desktop, Use::impure},

    {"EmitVertex", "-", "f", on_stream<Op::emit_vertex>, &gate::always, Use::geometry},
    {"EndPrimitive", "-", "f", on_stream<Op::end_primitive>, &gate::always, Use::geometry},
    {"EmitStreamVertex", "- =T1", "i", on_stream<Op::emit_vertex>, &streams, Use::geometry},
    {"EndStreamPrimitive", "- =T1", "i", on_stream<Op::end_primitive>, &streams, Use::geometry},
});
#undef COUNTER_OPERATION

constexpr u32 max_parameters = 4;

struct Pattern {
    char passing = 0;
    char base = 0;
    char shape = 0;
};

struct Signature {
    Pattern result;
    std::array<Pattern, max_parameters> parameters;
    u32 count = 0;
};

Signature parse_signature(std::string_view text)
{
    Signature signature;
    Pattern* pattern = &signature.result;
    for (const char letter : text) {
        if (letter == ' ')
            pattern = &signature.parameters[signature.count++];
        else
            (letter == '>' || letter == '=' ? pattern->passing
             : pattern->base                ? pattern->shape
                                            : pattern->base) = letter;
    }
    return signature;
}

struct Shape {
    u32 rows = 0;
    u32 columns = 0;
};

// Conversions never change a shape, so the arguments settle it. Empty when they do not fit.
std::optional<Shape> find_shape(const Signature& signature, Operands arguments)
{
    Shape shape;
    for (u32 i = 0; i < signature.count; ++i) {
        const Type& type = *arguments[i]->type;
        const char wanted = signature.parameters[i].shape;
        if (wanted >= '1' && wanted <= '4')
            continue;
        if (type.is_matrix() != (wanted == 'm' || wanted == 's') || (wanted && type.rows == 1))
            return std::nullopt;
        if (wanted == 'w')
            shape.columns = type.rows;
        else
            shape = {type.rows, wanted == 's' ? type.rows : type.columns};
    }
    return shape;
}

BaseType base_of(char letter)
{
    switch (letter) {
    case 'f': return BaseType::float_;
    case 'd': return BaseType::double_;
    case 'i':
    case 'I': return BaseType::int_;
    case 'u': return BaseType::uint_;
    case 'b': return BaseType::bool_;
    case 'c': return BaseType::atomic_uint;
    default: return BaseType::void_;
    }
}

const Type& instantiate(Pattern pattern, char generic, Shape shape)
{
    const BaseType base = base_of(pattern.base == 'T' ? generic : pattern.base);
    switch (pattern.shape) {
    case 0:
    case 'v': return nir::basic_type(base, base == BaseType::void_ ? 1 : shape.rows);
    case 'w': return nir::basic_type(base, shape.columns);
    case 'm':
    case 's':
    case 'o': return nir::basic_type(base, shape.rows, shape.columns);
    case 't': return nir::basic_type(base, shape.columns, shape.rows);
    default: return nir::basic_type(base, pattern.shape - '0');
    }
}

bool has_base(const Language& language, char letter)
{
    constexpr Gate signed_forms{110, 300};
    return language.has(letter == 'd'   ? gate::doubles
                        : letter == 'u' ? gate::glsl130
                        : letter == 'i' ? signed_forms
                                        : gate::always);
}

bool is_available(const Context& context, const Builtin& builtin)
{
    return context.language.has(*builtin.gate) && (builtin.use != Use::fragment || context.stage == Stage::fragment) &&
           (builtin.use != Use::geometry || context.stage == Stage::geometry) &&
           (builtin.bases != "d" || context.language.has(gate::doubles));
}

} // namespace

void for_each_builtin(Context& context, std::string_view name, Operands arguments, OverloadVisitor visit)
{
    if (!arguments.empty() && arguments[0]->type->base == BaseType::sampler)
        return for_each_texture_builtin(context, name, arguments, visit);

    for (const Builtin& builtin : rows_named(builtins, name)) {
        const Signature signature = parse_signature(builtin.signature);
        if (signature.count != arguments.size() || !is_available(context, builtin))
            continue;
        const std::optional<Shape> shape = find_shape(signature, arguments);
        for (const char generic : builtin.bases) {
            // Counters are older than the unsigned type.
            if (!shape || (signature.parameters[0].base != 'c' && !has_base(context.language, generic)))
                continue;
            const std::span<Parameter> parameters = context.arena.make_array<Parameter>(signature.count);
            for (u32 i = 0; i < signature.count; ++i) {
                const Pattern pattern = signature.parameters[i];
                parameters[i] = {.type = &instantiate(pattern, generic, *shape),
                                 .in = pattern.passing != '>',
                                 .out = pattern.passing == '>',
                                 .needs_constant = pattern.passing == '='};
            }
            visit(*context.arena.make<Overload>(
                Overload{.result = &instantiate(signature.result, generic, *shape),
                         .parameters = parameters,
                         .expand = builtin.expand,
                         .folds = builtin.use == Use::pure || builtin.use == Use::fragment}));
        }
    }
}

bool is_builtin_function(Context& context, std::string_view name)
{
    return is_texture_builtin(context, name) ||
           std::ranges::any_of(rows_named(builtins, name),
                               [&](const Builtin& builtin) { return is_available(context, builtin); });
}

} // namespace eka::glsl
