#include "gl_api/arguments.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl::api {

namespace {

// The stack, once its hits are recorded; null outside selection, where its commands do nothing.
std::vector<GLuint>* names_to_change(Context& ctx)
{
    FeedbackState& state = ctx.legacy->feedback;
    if (state.render_mode != GL_SELECT)
        return nullptr;
    state.record_hit();
    return &state.names;
}

} // namespace

GLint RenderMode(Context& ctx, GLenum mode)
{
    FeedbackState& state = ctx.legacy->feedback;
    require_enum(is_one_of(mode, GL_RENDER, GL_SELECT, GL_FEEDBACK), "unknown mode");
    require_operation(mode == GL_RENDER ||
                          (mode == GL_SELECT ? state.selection.data != nullptr : state.feedback.data != nullptr),
                      "the mode has no buffer");
    if (std::vector<GLuint>* names = names_to_change(ctx))
        names->clear();
    const bool overflowed = state.selection.used > state.selection.size || state.feedback.used > state.feedback.size;
    const GLint result = overflowed ? -1 : state.hit_count + static_cast<GLint>(state.feedback.used);
    state.selection.used = state.feedback.used = state.hit_count = 0;
    ctx.set(state.render_mode, mode, Dirty::raster);
    return result;
}

void SelectBuffer(Context& ctx, GLsizei size, GLuint* buffer)
{
    require_value(size >= 0, "the size is negative");
    require_operation(ctx.legacy->feedback.render_mode != GL_SELECT, "selection is active");
    ctx.legacy->feedback.selection = {buffer, static_cast<u64>(size)};
}

void FeedbackBuffer(Context& ctx, GLsizei size, GLenum type, GLfloat* buffer)
{
    require_operation(ctx.legacy->feedback.render_mode != GL_FEEDBACK, "feedback is active");
    require_value(size >= 0 && (buffer || size == 0), "the size is negative, or there is no buffer");
    require_enum(type >= GL_2D && type <= GL_4D_COLOR_TEXTURE, "unknown type");
    ctx.legacy->feedback.feedback = {buffer, static_cast<u64>(size)};
    ctx.legacy->feedback.type = type;
}

void PassThrough(Context& ctx, GLfloat token)
{
    FeedbackState& state = ctx.legacy->feedback;
    if (state.render_mode != GL_FEEDBACK)
        return;
    state.feedback.append(GL_PASS_THROUGH_TOKEN);
    state.feedback.append(token);
}

void InitNames(Context& ctx)
{
    if (std::vector<GLuint>* names = names_to_change(ctx))
        names->clear();
}

void LoadName(Context& ctx, GLuint name)
{
    if (std::vector<GLuint>* names = names_to_change(ctx)) {
        require_operation(!names->empty(), "the name stack is empty");
        names->back() = name;
    }
}

void PushName(Context& ctx, GLuint name)
{
    if (std::vector<GLuint>* names = names_to_change(ctx)) {
        require(names->size() < max_name_stack_depth, GL_STACK_OVERFLOW, "the name stack is full");
        names->push_back(name);
    }
}

void PopName(Context& ctx)
{
    if (std::vector<GLuint>* names = names_to_change(ctx)) {
        require(!names->empty(), GL_STACK_UNDERFLOW, "the name stack is empty");
        names->pop_back();
    }
}

} // namespace eka::gl::api
