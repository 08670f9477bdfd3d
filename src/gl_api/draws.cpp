#include "gl_api/legacy/vertices.h"
#include "state_tracker/draw/draw.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl::api {

namespace {

u32 not_negative(GLint value)
{
    require_value(value >= 0, "a count or a first vertex is negative");
    return value;
}

u32 index_size(GLenum type)
{
    const u32 step = type - GL_UNSIGNED_BYTE;
    require_enum(step <= 4 && step % 2 == 0, "unknown index type");
    return 1u << step / 2;
}

[[gnu::always_inline]] inline void issue(Context& ctx, const DrawCall& call)
{
    if (ctx.compiling_list) [[unlikely]]
        return record_draw(ctx, call);
    draw(ctx, call);
}

void issue_instanced(Context& ctx, const DrawCall& call)
{
    require_operation(!ctx.compiling_list, "a display list cannot hold an instanced draw");
    draw(ctx, call);
}

std::span<const GLsizei> checked_counts(Context& ctx, GLenum mode, const GLsizei* counts, GLsizei draws)
{
    const std::span all(counts, not_negative(draws));
    for (const GLsizei count : all)
        not_negative(count);
    if (!ctx.compiling_list)
        prepare_draw(ctx, mode);
    return all;
}

} // namespace

void DrawArrays(Context& ctx, GLenum mode, GLint first, GLsizei count)
{
    issue(ctx, {.mode = mode, .first = not_negative(first), .count = not_negative(count)});
}

void DrawArraysInstanced(Context& ctx, GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    issue_instanced(ctx, {.mode = mode,
                          .first = not_negative(first),
                          .count = not_negative(count),
                          .instances = not_negative(instances)});
}

void DrawElements(Context& ctx, GLenum mode, GLsizei count, GLenum type, const void* indices)
{
    issue(ctx, {mode, 0, not_negative(count), index_size(type), indices});
}

void DrawElementsBaseVertex(Context& ctx, GLenum mode, GLsizei count, GLenum type, const void* indices,
                            GLint base_vertex)
{
    issue(ctx, {mode, 0, not_negative(count), index_size(type), indices, base_vertex});
}

// Programs often give a wrong range, so it is only checked.
void DrawRangeElementsBaseVertex(Context& ctx, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                                 const void* indices, GLint base_vertex)
{
    require_value(start <= end, "the range ends before it starts");
    DrawElementsBaseVertex(ctx, mode, count, type, indices, base_vertex);
}

void DrawRangeElements(Context& ctx, GLenum mode, GLuint start, GLuint end, GLsizei count, GLenum type,
                       const void* indices)
{
    DrawRangeElementsBaseVertex(ctx, mode, start, end, count, type, indices, 0);
}

void DrawElementsInstancedBaseVertex(Context& ctx, GLenum mode, GLsizei count, GLenum type, const void* indices,
                                     GLsizei instances, GLint base_vertex)
{
    issue_instanced(ctx,
                    {mode, 0, not_negative(count), index_size(type), indices, base_vertex, not_negative(instances)});
}

void DrawElementsInstanced(Context& ctx, GLenum mode, GLsizei count, GLenum type, const void* indices,
                           GLsizei instances)
{
    DrawElementsInstancedBaseVertex(ctx, mode, count, type, indices, instances, 0);
}

void MultiDrawArrays(Context& ctx, GLenum mode, const GLint* firsts, const GLsizei* counts, GLsizei draws)
{
    for (const GLsizei count : checked_counts(ctx, mode, counts, draws))
        DrawArrays(ctx, mode, *firsts++, count);
}

void MultiDrawElementsBaseVertex(Context& ctx, GLenum mode, const GLsizei* counts, GLenum type,
                                 const void* const* indices, GLsizei draws, const GLint* base_vertices)
{
    index_size(type);
    for (const GLsizei count : checked_counts(ctx, mode, counts, draws))
        DrawElementsBaseVertex(ctx, mode, count, type, *indices++, base_vertices ? *base_vertices++ : 0);
}

void MultiDrawElements(Context& ctx, GLenum mode, const GLsizei* counts, GLenum type, const void* const* indices,
                       GLsizei draws)
{
    MultiDrawElementsBaseVertex(ctx, mode, counts, type, indices, draws, nullptr);
}

void DrawTransformFeedbackInstanced(Context& ctx, GLenum mode, GLuint name, GLsizei instances)
{
    const TransformFeedback* feedback =
        name ? ctx.bound->transform_feedbacks.find(name) : ctx.bound->default_transform_feedback.get();
    require_enum(is_primitive_mode(ctx, mode), "unknown primitive mode");
    require_value(feedback, "no transform feedback object has the name");
    require_operation(feedback->has_ended, "the object has never finished capturing");
    draw(ctx, {.mode = mode, .count = 1, .instances = not_negative(instances), .count_from = feedback->position.get()});
}

// There is one vertex stream.
void DrawTransformFeedbackStreamInstanced(Context& ctx, GLenum mode, GLuint name, GLuint stream, GLsizei instances)
{
    require_value(stream == 0, "there is no such stream");
    DrawTransformFeedbackInstanced(ctx, mode, name, instances);
}

void DrawTransformFeedback(Context& ctx, GLenum mode, GLuint name)
{
    DrawTransformFeedbackInstanced(ctx, mode, name, 1);
}

} // namespace eka::gl::api
