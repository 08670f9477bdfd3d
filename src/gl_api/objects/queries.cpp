#include "gl_api/arguments.h"
#include "gl_api/families.h"
#include "gl_api/objects/lookup.h"
#include "gl_api/state/gate.h"

namespace eka::gl::api {

namespace {

using pipe::QueryType;

struct QueryTarget {
    GLenum name;
    QueryType type;
    QuerySlot slot;
    Gate gate;
};

constexpr QueryTarget query_targets[] = {
    {GL_SAMPLES_PASSED, QueryType::samples_passed, QuerySlot::occlusion, desktop_only},
    {GL_ANY_SAMPLES_PASSED, QueryType::any_samples_passed, QuerySlot::occlusion, everywhere},
    {GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
     QueryType::any_samples_passed,
     QuerySlot::occlusion,
     {{43, 43, 30}, Extension::ARB_ES3_compatibility}},
    {GL_PRIMITIVES_GENERATED, QueryType::primitives_generated, QuerySlot::primitives_generated, Since{0, 0, 32}},
    {GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, QueryType::primitives_written, QuerySlot::primitives_written,
     everywhere},
    {GL_TIME_ELAPSED, QueryType::time_elapsed, QuerySlot::time_elapsed, desktop_only},
};

const QueryTarget& query_target(const Context& ctx, GLenum name)
{
    for (const QueryTarget& target : query_targets) {
        if (target.name == name && target.gate.admits(ctx))
            return target;
    }
    fail(GL_INVALID_ENUM, "unknown query target");
}

Ref<Query>& active_query(Context& ctx, const QueryTarget& target)
{
    return ctx.bound->active_queries[static_cast<u32>(target.slot)];
}

Query& query_to_start(Context& ctx, GLuint name, GLenum target, QueryType type)
{
    require_operation(name != 0, "the name is zero");
    Query& query = *object_to_bind(ctx.bound->queries, name, !ctx.is_compatibility());
    require_operation(!query.active, "the query is active");
    require_operation(query.target == 0 || query.target == target, "the query has another target");
    if (!query.query)
        query.query = ctx.pipe->create_query(type);
    query.target = target;
    query.result.reset();
    return query;
}

void end_query(Context& ctx, Ref<Query>& active)
{
    ctx.pipe->end_query(*active->query);
    std::exchange(active, nullptr)->active = false;
}

} // namespace

void GenQueries(Context& ctx, GLsizei count, GLuint* names)
{
    ctx.bound->queries.reserve(count, names);
}

GLboolean IsQuery(Context& ctx, GLuint name)
{
    return ctx.bound->queries.find(name) != nullptr;
}

void DeleteQueries(Context& ctx, GLsizei count, const GLuint* names)
{
    delete_objects(ctx.bound->queries, count, names, [&](const Query& query) {
        if (query.active)
            end_query(ctx, active_query(ctx, query_target(ctx, query.target)));
    });
}

void BeginQuery(Context& ctx, GLenum target_name, GLuint name)
{
    const QueryTarget& target = query_target(ctx, target_name);
    require_operation(!active_query(ctx, target), "a query of the kind is active");
    Query& query = query_to_start(ctx, name, target_name, target.type);
    ctx.pipe->begin_query(*query.query);
    query.active = true;
    active_query(ctx, target) = &query;
}

void EndQuery(Context& ctx, GLenum target)
{
    Ref<Query>& active = active_query(ctx, query_target(ctx, target));
    require_operation(active && active->target == target, "no query of the target is active");
    end_query(ctx, active);
}

void QueryCounter(Context& ctx, GLuint name, GLenum target)
{
    require_enum(target == GL_TIMESTAMP, "unknown query target");
    ctx.pipe->end_query(*query_to_start(ctx, name, target, QueryType::timestamp).query);
}

void GetQueryiv(Context& ctx, GLenum target, GLenum name, GLint* value)
{
    const bool is_timestamp = target == GL_TIMESTAMP && ctx.is_desktop();
    const Query* active = is_timestamp ? nullptr : active_query(ctx, query_target(ctx, target)).get();
    if (name == GL_CURRENT_QUERY) {
        *value = active && active->target == target ? static_cast<GLint>(active->name) : 0;
        return;
    }
    require_enum(name == GL_QUERY_COUNTER_BITS && ctx.is_desktop(), "unknown parameter");
    if (is_timestamp || target == GL_TIME_ELAPSED)
        *value = static_cast<GLint>(ctx.caps.timestamp_bits);
    else
        *value = query_target(ctx, target).type == QueryType::any_samples_passed ? 1 : 64;
}

void get_query_object(Context& ctx, GLuint query_name, GLenum name, Results out)
{
    Query* query = ctx.bound->queries.find(query_name);
    require_operation(query && query->query && !query->active, "not a query that has ended");
    require_enum(is_one_of(name, GL_QUERY_RESULT, GL_QUERY_RESULT_AVAILABLE), "unknown parameter");
    const bool available = query->poll(ctx, name == GL_QUERY_RESULT);
    if (name == GL_QUERY_RESULT_AVAILABLE)
        return out.integer(available);
    const u64 result = query->result.value_or(0);
    out.integer(is_one_of(query->target, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE) ? result != 0
                                                                                                    : result);
}

void BeginConditionalRender(Context& ctx, GLuint name, GLenum mode)
{
    Query* query = ctx.bound->queries.find(name);
    require_operation(!ctx.conditional_render, "conditional rendering is active");
    require_value(query && query->query, "no query has the name");
    require_enum(mode >= GL_QUERY_WAIT && mode <= GL_QUERY_BY_REGION_NO_WAIT, "unknown mode");
    require_operation(!query->active && query->target != GL_TIMESTAMP &&
                          query_target(ctx, query->target).slot == QuerySlot::occlusion,
                      "not an occlusion query that has ended");
    ctx.bound->condition = query;
    ctx.bound->condition_waits = is_one_of(mode, GL_QUERY_WAIT, GL_QUERY_BY_REGION_WAIT);
    ctx.conditional_render = true;
}

void EndConditionalRender(Context& ctx)
{
    require_operation(ctx.conditional_render, "conditional rendering is not active");
    ctx.bound->condition = nullptr;
    ctx.conditional_render = false;
}

} // namespace eka::gl::api
