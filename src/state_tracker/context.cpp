#include "state_tracker/context.h"

#include "state_tracker/debug.h"
#include "state_tracker/draw/draw_state.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

void fail(GLenum code, const char* message)
{
    throw Error{code, message};
}

SharedObjects::SharedObjects() : no_program(make_ref<Executable>(std::make_shared<glsl::LinkedProgram>())) {}
SharedObjects::~SharedObjects() = default;

const std::string& SharedObjects::intern(std::string_view bytes)
{
    const std::lock_guard lock(variants_mutex);
    const auto found = key_parts.find(bytes);
    return found != key_parts.end() ? *found : *key_parts.emplace(bytes).first;
}

ShareGroup::ShareGroup() : images(create_shared_images()), objects(std::make_unique<SharedObjects>()) {}
ShareGroup::~ShareGroup() = default;

BoundObjects::BoundObjects()
{
    vertex_array = default_vertex_array = make_ref<VertexArray>();
    transform_feedback = default_transform_feedback = make_ref<TransformFeedback>();
    current_attributes.fill(as_attribute({0, 0, 0, 1}));
    current_attributes[attribute::normal] = as_attribute({0, 0, 1, 1});
    for (const u32 ones : {attribute::color, attribute::edge_flag, attribute::color_index})
        current_attributes[ones] = as_attribute({1, 1, 1, 1});
}

bool Query::poll(Context& ctx, bool wait)
{
    if (!result)
        result = ctx.pipe->query_result(*query, wait);
    return result.has_value();
}

Context::Context(pipe::Screen& on, const ContextConfig& with, const ExtensionSet& offered,
                 std::shared_ptr<ShareGroup> group)
    : api(with.api), version(with.version), screen(on), caps(on.caps), limits(on.compiler.limits),
      pipe(on.create_context()), shared(std::move(group)), bound(std::make_unique<BoundObjects>()),
      draw(std::make_unique<DrawState>()), legacy(std::make_unique<LegacyState>()),
      debug(std::make_unique<DebugState>()), config(with), extensions(offered)
{
    assert(limits.uniform_buffer_bindings <= max_uniform_bindings);
    assert(limits.atomic_counter_bindings <= max_counter_bindings);
    bound->executable = shared->objects->no_program;
    state.enabled.debug_output = config.debug;
    state.enabled.framebuffer_srgb = state.enabled.seamless_cube_map = state.enabled.program_point_size = is_es();
    state.point.max_size = caps.max_point_size;
    state.raster.tex_coords.fill({0, 0, 0, 1});
    if (!is_compatibility())
        state.color.clamp_fragment = state.shading.clamp_vertex = GL_FALSE;
    images = create_image_state(*this);
}

Context::~Context()
{
    for (const Ref<Query>& query : bound->active_queries) {
        if (query)
            pipe->end_query(*query->query);
    }
    use_program(*this, nullptr);
}

u32 Context::glsl_version() const
{
    if (is_es())
        return version < 30 ? 100 : 10 * version;
    return version >= 33 ? 10 * version : version >= 30 ? 10 * version - 170 : version == 21 ? 120 : 110;
}

void Context::mark_shared(Dirty groups)
{
    dirty |= groups;
    if (objects_are_shared.load(std::memory_order_relaxed) && shared->generation.fetch_add(1) == seen_generation)
        ++seen_generation;
}

void Context::report(const Error& failure, const char* command)
{
    if (error == GL_NO_ERROR)
        error = failure.code;
    if (!state.enabled.debug_output)
        return;
    try {
        const std::string text = command ? std::string(command) + ": " + failure.message : failure.message;
        emit_debug_message(*this,
                           {GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, failure.code, GL_DEBUG_SEVERITY_HIGH, text});
    } catch (const std::bad_alloc&) {
        // The error code is recorded; only its message is lost.
    }
}

bool Context::condition_passes()
{
    Query& query = *bound->condition;
    return query.active || !query.poll(*this, bound->condition_waits) || *query.result != 0;
}

} // namespace eka::gl
