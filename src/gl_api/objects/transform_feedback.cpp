#include "gl_api/arguments.h"
#include "gl_api/objects/lookup.h"

namespace eka::gl::api {

void GenTransformFeedbacks(Context& ctx, GLsizei count, GLuint* names)
{
    ctx.bound->transform_feedbacks.reserve(count, names);
}

GLboolean IsTransformFeedback(Context& ctx, GLuint name)
{
    return ctx.bound->transform_feedbacks.find(name) != nullptr;
}

void BindTransformFeedback(Context& ctx, GLenum target, GLuint name)
{
    BoundObjects& bound = *ctx.bound;
    require_enum(target == GL_TRANSFORM_FEEDBACK, "unknown target");
    require_operation(!bound.transform_feedback->is_capturing(), "transform feedback is capturing");
    bound.transform_feedback =
        name ? object_to_bind(bound.transform_feedbacks, name, true) : bound.default_transform_feedback.get();
    ctx.dirty |= Dirty::stream_out;
}

void DeleteTransformFeedbacks(Context& ctx, GLsizei count, const GLuint* names)
{
    BoundObjects& bound = *ctx.bound;
    for (const GLuint name : name_list(count, names)) {
        const TransformFeedback* feedback = bound.transform_feedbacks.find(name);
        require_operation(!feedback || !feedback->active, "an object is active");
    }
    delete_objects(bound.transform_feedbacks, count, names, [&](const TransformFeedback& feedback) {
        if (bound.transform_feedback == &feedback)
            BindTransformFeedback(ctx, GL_TRANSFORM_FEEDBACK, 0);
    });
}

void BeginTransformFeedback(Context& ctx, GLenum mode)
{
    TransformFeedback& feedback = *ctx.bound->transform_feedback;
    const glsl::LinkedProgram& linked = *ctx.bound->executable->linked;
    require_enum(is_one_of(mode, GL_POINTS, GL_LINES, GL_TRIANGLES), "unknown primitive mode");
    require_operation(!feedback.active, "transform feedback is active");
    require_operation(!linked.captured_varyings.empty(), "the program captures nothing");
    u64 room = UINT64_MAX;
    for (u32 i = 0; i < feedback.buffers.size(); ++i) {
        if (const u32 stride = linked.capture_strides[i]) {
            require_operation(bool(feedback.buffers[i].buffer), "a binding that the program captures to has no buffer");
            room = std::min(room, feedback.buffers[i].range().size / stride);
        }
    }
    if (!feedback.position)
        feedback.position = ctx.pipe->create_stream_out();
    ctx.pipe->restart_stream_out(*feedback.position);
    feedback.active = true;
    feedback.mode = mode;
    feedback.executable = ctx.bound->executable;
    feedback.vertices_left = room;
    ctx.dirty |= Dirty::stream_out;
}

void EndTransformFeedback(Context& ctx)
{
    TransformFeedback& feedback = *ctx.bound->transform_feedback;
    require_operation(feedback.active, "transform feedback is not active");
    feedback.active = feedback.paused = false;
    feedback.has_ended = true;
    feedback.executable = nullptr;
    ctx.dirty |= Dirty::stream_out;
}

void PauseTransformFeedback(Context& ctx)
{
    TransformFeedback& feedback = *ctx.bound->transform_feedback;
    require_operation(feedback.is_capturing(), "transform feedback is not capturing");
    ctx.set(feedback.paused, true, Dirty::stream_out);
}

void ResumeTransformFeedback(Context& ctx)
{
    TransformFeedback& feedback = *ctx.bound->transform_feedback;
    require_operation(feedback.paused, "transform feedback is not paused");
    require_operation(feedback.executable == ctx.bound->executable, "another program began the capture");
    ctx.set(feedback.paused, false, Dirty::stream_out);
}

} // namespace eka::gl::api
