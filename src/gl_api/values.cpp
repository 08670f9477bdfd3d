#include "gl_api/values.h"

#include "state_tracker/error.h"

#include <cmath>

namespace eka::gl {

namespace {

i64 nearest_integer(double value)
{
    constexpr double limit = 0x1.fffffffffffffp62;
    return std::isnan(value) ? 0 : std::llround(std::clamp(value, -limit, limit));
}

} // namespace

double Parameters::at(u32 index) const
{
    if (integers_)
        return integers_[index];
    if (floats_)
        return floats_[index];
    return doubles_ ? doubles_[index] : single_;
}

GLenum Parameters::enumerant() const
{
    return static_cast<GLenum>(nearest_integer(at(0)));
}

Vec4 Parameters::vector(u32 count) const
{
    require_enum(integers_ || floats_ || doubles_, "the parameter has several values");
    Vec4 result{};
    for (u32 i = 0; i < count; ++i)
        result[i] = number(i);
    return result;
}

Vec4 Parameters::color() const
{
    Vec4 result = vector();
    if (is_integer_)
        std::transform(integers_, integers_ + 4, result.begin(), normalize<GLint>);
    return result;
}

template <typename T>
void Results::append(T value)
{
    if (!out_)
        return;
    *static_cast<T*>(out_) = value;
    out_ = static_cast<T*>(out_) + 1;
}

void Results::integer(i64 value)
{
    switch (type_) {
    case GL_BOOL: return append<GLboolean>(value != 0);
    case GL_INT: return append(static_cast<GLint>(std::clamp<i64>(value, INT32_MIN, INT32_MAX)));
    case GL_UNSIGNED_INT: return append(static_cast<GLuint>(std::clamp<i64>(value, 0, UINT32_MAX)));
    case GL_FLOAT: return append(static_cast<GLfloat>(value));
    case GL_DOUBLE: return append(static_cast<GLdouble>(value));
    default: return append(value);
    }
}

void Results::mask(u32 value)
{
    integer(type_ == GL_INT ? i64{static_cast<i32>(value)} : i64{value});
}

void Results::number(double value)
{
    switch (type_) {
    case GL_BOOL: return append<GLboolean>(value != 0);
    case GL_FLOAT: return append(static_cast<GLfloat>(value));
    case GL_DOUBLE: return append(value);
    default: return integer(nearest_integer(value));
    }
}

void Results::normalized(double value)
{
    const bool to_integer = type_ != GL_BOOL && type_ != GL_FLOAT && type_ != GL_DOUBLE;
    number(to_integer ? std::trunc(std::clamp(value, -1.0, 1.0) * INT32_MAX) : value);
}

void Results::numbers(std::span<const float> values)
{
    for (const float value : values)
        number(value);
}

void Results::color(const Vec4& value)
{
    for (const float component : value)
        normalized(component);
}

} // namespace eka::gl
