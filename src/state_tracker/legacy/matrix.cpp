#include "state_tracker/legacy/matrix.h"

#include <cmath>
#include <numbers>

namespace eka::gl {

Matrix Matrix::operator*(const Matrix& right) const
{
    const auto& [x, y, z, w] = right.columns;
    return {{*this * x, *this * y, *this * z, *this * w}};
}

Matrix Matrix::transposed() const
{
    Matrix result;
    for (u32 column = 0; column < 4; ++column) {
        for (u32 row = 0; row < 4; ++row)
            result.columns[column][row] = columns[row][column];
    }
    return result;
}

// Gauss-Jordan elimination by columns, with partial pivoting.
Matrix Matrix::inverse() const
{
    std::array<std::array<double, 8>, 4> work{};
    for (u32 column = 0; column < 4; ++column) {
        std::copy(columns[column].begin(), columns[column].end(), work[column].begin());
        work[column][4 + column] = 1;
    }
    for (u32 step = 0; step < 4; ++step) {
        for (u32 other = step + 1; other < 4; ++other) {
            if (std::abs(work[other][step]) > std::abs(work[step][step]))
                std::swap(work[other], work[step]);
        }
        if (work[step][step] == 0)
            return {};
        const double scale = 1 / work[step][step];
        for (double& element : work[step])
            element *= scale;
        for (u32 other = 0; other < 4; ++other) {
            const double factor = other == step ? 0 : work[other][step];
            for (u32 i = 0; i < 8; ++i)
                work[other][i] -= factor * work[step][i];
        }
    }
    Matrix result;
    for (u32 column = 0; column < 4; ++column)
        std::copy(work[column].begin() + 4, work[column].end(), result.columns[column].begin());
    return result;
}

Vec4 normalized(const Vec4& v)
{
    const float length = std::hypot(v[0], v[1], v[2]);
    return length == 0 ? v : Vec4{v[0] / length, v[1] / length, v[2] / length, v[3]};
}

Matrix rotation(double degrees, double x, double y, double z)
{
    const double length = std::sqrt(x * x + y * y + z * z);
    if (length == 0)
        return {};
    const std::array axis = {x / length, y / length, z / length};
    const double sine = std::sin(degrees * std::numbers::pi / 180), cosine = std::cos(degrees * std::numbers::pi / 180);
    Matrix result;
    for (u32 column = 0; column < 3; ++column) {
        for (u32 row = 0; row < 3; ++row) {
            const double sign = row == (column + 1) % 3 ? 1 : -1;
            const double turn = row == column ? cosine : sign * sine * axis[3 - row - column];
            result.columns[column][row] = static_cast<float>(axis[row] * axis[column] * (1 - cosine) + turn);
        }
    }
    return result;
}

} // namespace eka::gl
