#include "state_tracker/assembly/instructions.h"

namespace eka::gl {

namespace {

using B = nir::Builder&;
using V = nir::Value;
using enum AssemblyInstruction::Stages;

template <nir::Op op>
V unary(B b, V x, V, V)
{
    return b.alu(op, {x});
}

template <nir::Op op>
V binary(B b, V x, V y, V)
{
    return b.alu(op, {x, y});
}

V one_if(B b, V condition)
{
    const V one = b.imm_f32(1);
    return b.select(condition, one, b.imm_f32(0));
}

V dot3(B b, V x, V y)
{
    const V left = b.channels(x, 0, 3);
    return b.fdot(left, b.channels(y, 0, 3));
}

// 0 to the power 0 is 1.
V power(B b, V base, V exponent)
{
    const V zero_exponent = b.feq(exponent, b.imm_f32(0));
    const V general = b.fpow(base, exponent);
    return b.select(zero_exponent, b.imm_f32(1), general);
}

V lighting(B b, V x, V, V)
{
    const V zero = b.imm_f32(0), one = b.imm_f32(1), positive = b.fmax(x, zero);
    const V at_most = b.fmin(b.channel(x, 3), b.imm_f32(128));
    const V exponent = b.fmax(at_most, b.imm_f32(-128));
    const V highlight = power(b, b.channel(positive, 1), exponent);
    const V diffuse = b.channel(positive, 0);
    return b.vec({one, diffuse, b.select(b.flt(zero, diffuse), highlight, zero), one});
}

V logarithm(B b, V x, V, V)
{
    const V magnitude = b.fabs(x), exact = b.flog2(magnitude), whole = b.ffloor(exact);
    return b.vec({whole, b.fdiv(magnitude, b.fexp2(whole)), exact, b.imm_f32(1)});
}

V cross(B b, V x, V y, V)
{
    const auto product = [&](V left, V right) {
        const V rotated = b.swizzle(left, {1, 2, 0, 3});
        return b.fmul(rotated, b.swizzle(right, {2, 0, 1, 3}));
    };
    const V first = product(x, y);
    return b.fsub(first, product(y, x));
}

using nir::Op;

constexpr AssemblyInstruction instructions[] = {
    {"ABS", "v", both, unary<Op::fabs>},
    {"ADD", "vv", both, binary<Op::fadd>},
    {"CMP", "vvv", fragment, [](B b, V x, V y, V z) { return b.select(b.flt(x, b.imm_f32(0)), y, z); }},
    {"COS", "s", fragment, unary<Op::fcos>},
    {"DP3", "vv", both, [](B b, V x, V y, V) { return dot3(b, x, y); }},
    {"DP4", "vv", both, binary<Op::fdot>},
    {"DPH", "vv", both, [](B b, V x, V y, V) { return b.fdot(b.vec({b.channels(x, 0, 3), b.imm_f32(1)}), y); }},
    {"DST", "vv", both,
     [](B b, V x, V y, V) {
         return b.vec({b.imm_f32(1), b.channel(b.fmul(x, y), 1), b.channel(x, 2), b.channel(y, 3)});
     }},
    {"EX2", "s", both, unary<Op::fexp2>},
    {"EXP", "s", vertex,
     [](B b, V x, V, V) { return b.vec({b.fexp2(b.ffloor(x)), b.ffract(x), b.fexp2(x), b.imm_f32(1)}); }},
    {"FLR", "v", both, unary<Op::ffloor>},
    {"FRC", "v", both, unary<Op::ffract>},
    {"LG2", "s", both, unary<Op::flog2>},
    {"LIT", "v", both, lighting},
    {"LOG", "s", vertex, logarithm},
    {"LRP", "vvv", fragment, [](B b, V x, V y, V z) { return b.fmix(z, y, x); }},
    {"MAD", "vvv", both, [](B b, V x, V y, V z) { return b.fadd(b.fmul(x, y), z); }},
    {"MAX", "vv", both, binary<Op::fmax>},
    {"MIN", "vv", both, binary<Op::fmin>},
    {"MOV", "v", both, [](B, V x, V, V) { return x; }},
    {"MUL", "vv", both, binary<Op::fmul>},
    {"POW", "ss", both, [](B b, V x, V y, V) { return power(b, x, y); }},
    {"RCP", "s", both, [](B b, V x, V, V) { return b.fdiv(b.imm_f32(1), x); }},
    {"RSQ", "s", both, [](B b, V x, V, V) { return b.frsq(b.fabs(x)); }},
    {"SCS", "s", fragment, [](B b, V x, V, V) { return b.vec({b.fcos(x), b.fsin(x), b.imm_f32(0), b.imm_f32(1)}); }},
    {"SGE", "vv", both, [](B b, V x, V y, V) { return one_if(b, b.fge(x, y)); }},
    {"SIN", "s", fragment, unary<Op::fsin>},
    {"SLT", "vv", both, [](B b, V x, V y, V) { return one_if(b, b.flt(x, y)); }},
    {"SUB", "vv", both, binary<Op::fsub>},
    {"XPD", "vv", both, cross},
};

} // namespace

const AssemblyInstruction* find_assembly_instruction(std::string_view name)
{
    for (const AssemblyInstruction& instruction : instructions) {
        if (instruction.name == name)
            return &instruction;
    }
    return nullptr;
}

} // namespace eka::gl
