// KHR_debug, whose commands ARB_debug_output shares.
#include "state_tracker/debug.h"

#include "gl_api/arguments.h"
#include "gl_api/objects/lookup.h"
#include "state_tracker/images/images.h"
#include "state_tracker/legacy/display_list.h"

namespace eka::gl::api {

namespace {

bool is_source(GLenum source)
{
    return source >= GL_DEBUG_SOURCE_API && source <= GL_DEBUG_SOURCE_OTHER;
}

bool is_type(GLenum type)
{
    return (type >= GL_DEBUG_TYPE_ERROR && type <= GL_DEBUG_TYPE_OTHER) ||
           (type >= GL_DEBUG_TYPE_MARKER && type <= GL_DEBUG_TYPE_POP_GROUP);
}

bool is_severity(GLenum severity)
{
    return is_one_of(severity, GL_DEBUG_SEVERITY_HIGH, GL_DEBUG_SEVERITY_MEDIUM, GL_DEBUG_SEVERITY_LOW,
                     GL_DEBUG_SEVERITY_NOTIFICATION);
}

DebugMessage program_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar* text)
{
    require_enum(is_one_of(source, GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_SOURCE_THIRD_PARTY),
                 "a program cannot use the source");
    require_enum(is_type(type) && is_severity(severity), "unknown type or severity");
    const std::string_view given = string_argument(text, length);
    require_value(given.size() < max_debug_message_length, "the message is too long");
    return {source, type, id, severity, std::string(given)};
}

std::string& label_of(Object* object)
{
    require_value(object, "there is no such object");
    return object->label;
}

std::string& label_of(Context& ctx, GLenum identifier, GLuint name)
{
    BoundObjects& bound = *ctx.bound;
    switch (identifier) {
    case GL_BUFFER: return label_of(ctx.shared->buffers.find(name));
    case GL_SHADER: return shader_object<Shader>(ctx, name).label;
    case GL_PROGRAM: return shader_object<Program>(ctx, name).label;
    case GL_VERTEX_ARRAY: return label_of(bound.vertex_arrays.find(name));
    case GL_QUERY: return label_of(bound.queries.find(name));
    case GL_TRANSFORM_FEEDBACK:
        return label_of(name ? bound.transform_feedbacks.find(name) : bound.default_transform_feedback.get());
    case GL_PROGRAM_PIPELINE: return label_of(nullptr);
    }
    if (identifier == GL_DISPLAY_LIST && ctx.is_compatibility())
        return label_of(ctx.shared->objects->lists.find(name));
    require_enum(is_one_of(identifier, GL_TEXTURE, GL_SAMPLER, GL_RENDERBUFFER, GL_FRAMEBUFFER),
                 "unknown kind of object");
    std::string* label = image_object_label(ctx, identifier, name);
    require_value(label, "there is no such object");
    return *label;
}

void set_label(std::string& label, GLsizei length, const GLchar* text)
{
    const std::string_view given = string_argument(text, length);
    require_value(given.size() < max_label_length, "the label is too long");
    label = given;
}

void return_label(const std::string& label, GLsizei capacity, GLsizei* length, GLchar* out)
{
    return_string(label, capacity, length, out);
    if (length && (!out || capacity == 0))
        *length = static_cast<GLsizei>(label.size());
}

template <typename T>
void append(T*& out, std::type_identity_t<T> value)
{
    if (out)
        *out++ = value;
}

} // namespace

void DebugMessageCallback(Context& ctx, GLDEBUGPROC callback, const void* user_data)
{
    ctx.debug->callback = callback;
    ctx.debug->user_data = user_data;
}

void DebugMessageControl(Context& ctx, GLenum source, GLenum type, GLenum severity, GLsizei count, const GLuint* ids,
                         GLboolean enabled)
{
    const std::span<const GLuint> chosen = name_list(count, ids);
    require_enum((source == GL_DONT_CARE || is_source(source)) && (type == GL_DONT_CARE || is_type(type)) &&
                     (severity == GL_DONT_CARE || is_severity(severity)),
                 "unknown source, type or severity");
    if (count == 0)
        return ctx.debug->add_rule({source, type, severity, {}, enabled != GL_FALSE});
    require_operation(source != GL_DONT_CARE && type != GL_DONT_CARE && severity == GL_DONT_CARE,
                      "ids need a source and a type, and no severity");
    for (const GLuint id : chosen)
        ctx.debug->add_rule({source, type, severity, id, enabled != GL_FALSE});
}

void DebugMessageInsert(Context& ctx, GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                        const GLchar* text)
{
    emit_debug_message(ctx, program_message(source, type, id, severity, length, text));
}

GLuint GetDebugMessageLog(Context& ctx, GLuint count, GLsizei capacity, GLenum* sources, GLenum* types, GLuint* ids,
                          GLenum* severities, GLsizei* lengths, GLchar* text)
{
    require_value(capacity >= 0 || !text, "the buffer size is negative");
    std::deque<DebugMessage>& log = ctx.debug->log;
    GLuint fetched = 0;
    for (; fetched < count && !log.empty(); ++fetched, log.pop_front()) {
        const DebugMessage& message = log.front();
        const auto size = static_cast<GLsizei>(message.text.size() + 1);
        if (text && size > capacity)
            break;
        if (text) {
            text = std::copy_n(message.text.c_str(), size, text);
            capacity -= size;
        }
        append(sources, message.source);
        append(types, message.type);
        append(ids, message.id);
        append(severities, message.severity);
        append(lengths, size);
    }
    return fetched;
}

void PushDebugGroup(Context& ctx, GLenum source, GLuint id, GLsizei length, const GLchar* text)
{
    std::vector<DebugGroup>& groups = ctx.debug->groups;
    const DebugMessage message =
        program_message(source, GL_DEBUG_TYPE_PUSH_GROUP, id, GL_DEBUG_SEVERITY_NOTIFICATION, length, text);
    require(groups.size() < max_debug_group_depth, GL_STACK_OVERFLOW, "too many debug groups are open");
    groups.push_back({message, groups.back().rules});
    emit_debug_message(ctx, message);
}

void PopDebugGroup(Context& ctx)
{
    std::vector<DebugGroup>& groups = ctx.debug->groups;
    require(groups.size() > 1, GL_STACK_UNDERFLOW, "no debug group is open");
    DebugMessage message = std::move(groups.back().message);
    groups.pop_back();
    message.type = GL_DEBUG_TYPE_POP_GROUP;
    emit_debug_message(ctx, message);
}

void ObjectLabel(Context& ctx, GLenum identifier, GLuint name, GLsizei length, const GLchar* text)
{
    set_label(label_of(ctx, identifier, name), length, text);
}

void GetObjectLabel(Context& ctx, GLenum identifier, GLuint name, GLsizei capacity, GLsizei* length, GLchar* text)
{
    return_label(label_of(ctx, identifier, name), capacity, length, text);
}

void ObjectPtrLabel(Context& ctx, const void* sync, GLsizei length, const GLchar* text)
{
    set_label(label_of(find_sync(ctx, sync)), length, text);
}

void GetObjectPtrLabel(Context& ctx, const void* sync, GLsizei capacity, GLsizei* length, GLchar* text)
{
    return_label(label_of(find_sync(ctx, sync)), capacity, length, text);
}

} // namespace eka::gl::api
