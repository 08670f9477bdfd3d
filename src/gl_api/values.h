// Arguments and results whose C type varies within a family of commands.
#pragma once

#include "state_tracker/state.h"

#include <algorithm>
#include <limits>
#include <span>

namespace eka::gl {

// GL 4.6, "Conversion from Normalized Fixed-Point to Floating-Point".
template <typename T>
constexpr float normalize(T value)
{
    if constexpr (std::is_floating_point_v<T>)
        return static_cast<float>(value);
    else if constexpr (sizeof(T) < 4)
        return std::max(static_cast<float>(value) / std::numeric_limits<T>::max(), -1.0F);
    else
        return static_cast<float>(std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0));
}

// One value, or a pointer to as many as the parameter's name says.
class Parameters {
public:
    Parameters(GLint value) : single_(value), is_integer_(true) {}
    Parameters(GLfloat value) : single_(value) {}
    Parameters(GLdouble value) : single_(value) {}
    Parameters(const GLint* values) : integers_(values), is_integer_(true) {}
    Parameters(const GLfloat* values) : floats_(values) {}
    Parameters(const GLdouble* values) : doubles_(values) {}

    float number(u32 index = 0) const { return static_cast<float>(at(index)); }
    GLenum enumerant() const;
    // These two fail for a single value.
    Vec4 vector(u32 count = 4) const;
    Vec4 color() const;

private:
    double at(u32 index) const;

    double single_ = 0;
    const GLint* integers_ = nullptr;
    const GLfloat* floats_ = nullptr;
    const GLdouble* doubles_ = nullptr;
    bool is_integer_ = false;
};

// Where a query appends its answers, converted as GL 4.6, "Data Conversions For State Query Commands", says.
class Results {
public:
    Results(GLboolean* out) : out_(out), type_(GL_BOOL) {}
    Results(GLint* out) : out_(out), type_(GL_INT) {}
    Results(GLuint* out) : out_(out), type_(GL_UNSIGNED_INT) {}
    Results(GLint64* out) : out_(out), type_(GL_INT64_ARB) {}
    Results(GLuint64* out) : out_(out), type_(GL_UNSIGNED_INT64_ARB) {}
    Results(GLfloat* out) : out_(out), type_(GL_FLOAT) {}
    Results(GLdouble* out) : out_(out), type_(GL_DOUBLE) {}

    void integer(i64 value);
    // Keeps its bits as a GLint.
    void mask(u32 value);
    void number(double value);
    // As an integer, 1.0 is the greatest one.
    void normalized(double value);
    void numbers(std::span<const float> values);
    void color(const Vec4& value);

private:
    template <typename T>
    void append(T value);

    void* out_;
    GLenum type_;
};

} // namespace eka::gl
