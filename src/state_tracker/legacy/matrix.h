#pragma once

#include "state_tracker/state.h"

namespace eka::gl {

struct Matrix {
    std::array<Vec4, 4> columns = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

    bool operator==(const Matrix&) const = default;
    Vec4 operator*(const Vec4& vector) const
    {
        Vec4 result;
        for (u32 row = 0; row < 4; ++row)
            result[row] = columns[0][row] * vector[0] + columns[1][row] * vector[1] + columns[2][row] * vector[2] +
                          columns[3][row] * vector[3];
        return result;
    }
    Matrix operator*(const Matrix& right) const;
    Matrix transposed() const;
    // The identity for a singular matrix.
    Matrix inverse() const;
};

Matrix rotation(double degrees, double x, double y, double z);

// Scales x, y and z to unit length.
Vec4 normalized(const Vec4& v);

inline float dot(const Vec4& a, const Vec4& b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

} // namespace eka::gl
