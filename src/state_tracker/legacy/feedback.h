// GL 4.6 compatibility, "Selection" and "Feedback".
#pragma once

#include "state_tracker/draw/read_back.h"

#include <optional>

namespace eka::gl {

constexpr u32 max_name_stack_depth = 64;

// The program's buffer. What does not fit is only counted.
template <typename T>
struct ResultBuffer {
    void append(T value)
    {
        if (used < size)
            data[used] = value;
        ++used;
    }

    T* data = nullptr;
    u64 size = 0, used = 0;
};

struct FeedbackState {
    // Writes the record of the hits since the name stack last changed.
    void record_hit();

    GLenum render_mode = GL_RENDER;
    ResultBuffer<GLfloat> feedback;
    GLenum type = GL_2D;
    ResultBuffer<GLuint> selection;
    std::vector<GLuint> names;
    GLint hit_count = 0;
    float nearest = 1, farthest = -1; // Of the pending hit; reversed while there is none.
};

// Instead of rasterising. The draw has been prepared.
void feed_back_draw(Context& ctx, const DrawCall& call);
// With the token of a pixel command, or GL_NONE when the position has just been set. False in GL_RENDER mode; otherwise
// nothing is to be drawn.
bool feed_back_raster_position(Context& ctx, GLenum token);

// Null when the point is clipped. Otherwise its window coordinates, and its clip w.
std::optional<Vec4> project_point(const Context& ctx, const ProcessedVertex& vertex);

} // namespace eka::gl
