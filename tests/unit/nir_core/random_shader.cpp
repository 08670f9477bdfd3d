#include "unit/nir_core/random_shader.h"

#include "nir_core/signature.h"

#include <algorithm>
#include <random>

namespace eka::nir {
namespace {

constexpr ValueType pair_type{Scalar::u32, 2};
constexpr u32 array_length = 3;

class Generator {
public:
    explicit Generator(u32 seed) : random_(seed) {}

    Shader run()
    {
        static constexpr std::array<u32, 2 * array_length> initializer = {1, 2, 3, 4, 5, 6};
        const Type& pair = basic_type(BaseType::uint_, 2);
        for (u32 i = 0; i < 4; ++i)
            shader_.add_variable({.name = "v", .type = &pair, .initializer = std::span(initializer).first(i % 2 * 2)});
        const Type& array = array_type(shader_.arena(), pair, array_length);
        first_array_ = shader_.add_variable({.name = "a", .type = &array, .initializer = initializer});
        shader_.add_variable({.name = "b", .type = &array});

        for (u32 i = 0; i < 2; ++i)
            shader_.functions.push_back(std::make_unique<Function>(Function{"f", {&pair}}));
        for (function_ = 0; function_ < shader_.functions.size(); ++function_)
            block(0, false);
        return std::move(shader_);
    }

private:
    u32 below(u32 limit) { return random_() % limit; }

    Value add(Op op, ValueType type = {}, std::vector<Value> sources = {}, std::vector<u32> indices = {})
    {
        return shader_.functions[function_]->body.append(op, type, sources, indices);
    }

    Value number(u32 value) { return add(Op::constant, Scalar::u32, {}, {value}); }
    Value variable(u32 id) { return add(Op::deref_var, Scalar::deref, {}, {id}); }

    Value place()
    {
        if (function_ > 0 && below(4) == 0)
            return add(Op::deref_param, Scalar::deref, {}, {0});
        if (below(3) > 0)
            return variable(below(first_array_));
        const Value index = below(12) ? number(below(array_length))
                                      : add(Op::umod, Scalar::u32, {expression(Scalar::u32, 1), number(array_length)});
        return add(Op::deref_array, Scalar::deref, {variable(first_array_ + below(2)), index});
    }

    Value leaf(ValueType type)
    {
        if (type.scalar == Scalar::u32 && below(2)) {
            const Value loaded = add(Op::load_deref, pair_type, {place()});
            return add(Op::swizzle, type, {loaded}, {below(256) & 0x55 & low_bits(2 * type.components)});
        }
        if (below(2))
            return add(Op::load_input, type, {}, {below(3), 0});
        // The numbers that rewrite rules look for.
        const int value = static_cast<int>(below(4)) - 1;
        const u32 bits = type.scalar == Scalar::f32   ? std::bit_cast<u32>(static_cast<float>(value))
                         : type.scalar == Scalar::u32 ? value
                                                      : value & 1;
        return add(Op::constant, type, {}, std::vector<u32>(type.components, bits));
    }

    // Any exact ALU operation that can give the type, or none.
    Value try_operation(ValueType type, u32 depth)
    {
        static constexpr Op exact_float_ops[] = {Op::fadd, Op::fsub, Op::fmul, Op::fneg, Op::fabs, Op::fmin, Op::fmax,
                                                 Op::fsat, Op::flt,  Op::fge,  Op::feq,  Op::fne,  Op::fdot};
        const auto op = static_cast<Op>(below(op_count));
        const Signature& signature = signature_of(op);
        const auto scalar_of = [&](TypePattern pattern) {
            return pattern.letter == 'f'   ? Scalar::f32
                   : pattern.letter == 'i' ? Scalar::u32
                   : pattern.letter == 'a' ? type.scalar
                                           : pattern.fixed_scalar();
        };
        if (info_of(op).op_class != OpClass::alu || scalar_of(signature.result) != type.scalar ||
            (signature.result.count != shared_count && signature.result.count != type.components))
            return {};
        for (const TypePattern pattern : signature.sources) {
            const bool is_inexact = (scalar_of(pattern) == Scalar::f32 || type.scalar == Scalar::f32) &&
                                    pattern.letter != 'a' && std::ranges::count(exact_float_ops, op) == 0;
            if (is_inexact || ValueType(scalar_of(pattern)).is_64_bit())
                return {};
        }

        const u32 any_width = 1 + below(4);
        std::vector<Value> sources;
        for (const TypePattern pattern : signature.sources) {
            const u32 width = pattern.count == shared_count ? type.components
                              : pattern.count == any_count  ? any_width
                                                            : pattern.count;
            const ValueType wanted{scalar_of(pattern), width};
            const bool repeats =
                !sources.empty() && shader_.functions[function_]->body[sources.back()].type == wanted && below(5) == 0;
            sources.push_back(repeats ? sources.back() : expression(wanted, depth - 1));
        }
        return add(op, type, sources);
    }

    Value expression(ValueType type, u32 depth)
    {
        if (depth == 0 || below(5) == 0)
            return leaf(type);
        if (below(12) == 0) {
            add(Op::if_, {}, {expression(Scalar::bool_, depth - 1)});
            add(Op::else_, {}, {expression(type, depth - 1)});
            add(Op::end_if, {}, {expression(type, depth - 1)});
            return add(Op::phi, type);
        }
        if (type.components == 2 && below(6) == 0)
            return add(Op::vec, type, {expression(type.scalar, depth - 1), expression(type.scalar, depth - 1)});
        while (true) {
            if (const Value result = try_operation(type, depth))
                return result;
        }
    }

    void loop(u32 depth)
    {
        add(Op::loop, {}, {number(0)});
        const Value turn = add(Op::phi, Scalar::u32);
        add(Op::if_, {}, {add(Op::uge, Scalar::bool_, {turn, number(below(4))})});
        add(Op::break_);
        add(Op::else_);
        add(Op::end_if);
        block(depth + 1, true);
        add(Op::latch);
        store();
        add(Op::end_loop, {}, {add(Op::iadd, Scalar::u32, {turn, number(1)})});
    }

    void store() { add(Op::store_deref, {}, {place(), expression(pair_type, 3)}, {below(2) ? 3 : 1 + below(2)}); }

    void block(u32 depth, bool in_loop)
    {
        for (u32 count = below(depth == 0 ? 8 : 4) + 1; count > 0; --count) {
            const u32 kind = below(depth < 3 ? 16 : 11);
            if (kind < 4) {
                store();
            } else if (kind < 7) {
                add(Op::store_output, {}, {add(Op::load_deref, pair_type, {place()})}, {varying::generic0, 0});
            } else if (kind == 7) {
                add(Op::copy_deref, {}, {variable(first_array_ + below(2)), variable(first_array_ + below(2))});
            } else if (kind == 8 && function_ + 1 < shader_.functions.size()) {
                add(Op::call, {}, {place()}, {function_ + 1});
            } else if (kind == 9 && in_loop) {
                add(below(2) ? Op::break_ : Op::continue_);
            } else if (kind == 10 && below(3) == 0) {
                add(Op::return_);
            } else if (kind > 13) {
                loop(depth);
            } else if (kind > 10) {
                add(Op::if_, {}, {expression(Scalar::bool_, 2)});
                block(depth + 1, in_loop);
                add(Op::else_);
                block(depth + 1, in_loop);
                add(Op::end_if);
            }
        }
    }

    std::mt19937 random_;
    Shader shader_{Stage::vertex};
    u32 function_ = 0;
    u32 first_array_ = 0;
};

} // namespace

Shader random_shader(u32 seed)
{
    return Generator(seed).run();
}

} // namespace eka::nir
