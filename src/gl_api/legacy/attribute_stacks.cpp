// A push copies everything, and the pop puts back the groups that were asked for.
#include "gl_api/state/enables.h"
#include "state_tracker/images/images.h"
#include "state_tracker/legacy/legacy_state.h"
#include "state_tracker/objects/bound_objects.h"

namespace eka::gl::api {

namespace {

class ServerAttributes final : public SavedAttributes {
public:
    ServerAttributes(Context& ctx, GLbitfield groups)
        : groups_(groups), state_(ctx.state), legacy_(*ctx.legacy), list_base_(ctx.legacy->list.base),
          current_(ctx.bound->current_attributes), images_(save_image_state(ctx, groups, 0))
    {
    }

    void restore(Context& ctx) override
    {
        State& state = ctx.state;
        LegacyState& legacy = *ctx.legacy;
        const auto put_back = [&](GLbitfield group, auto& field, const auto& saved) {
            if (groups_ & group)
                field = saved;
        };
        commit_tracked_material(ctx);
        images_->restore(ctx);
        restore_enables(ctx, state_.enabled, groups_);
        put_back(GL_COLOR_BUFFER_BIT, state.color, state_.color);
        put_back(GL_CURRENT_BIT, ctx.bound->current_attributes, current_);
        put_back(GL_CURRENT_BIT, state.raster, state_.raster);
        put_back(GL_DEPTH_BUFFER_BIT, state.depth, state_.depth);
        put_back(GL_EVAL_BIT, legacy.grids, legacy_.grids);
        put_back(GL_FOG_BIT, legacy.fog, legacy_.fog);
        put_back(GL_HINT_BIT, state.hints, state_.hints);
        put_back(GL_LIGHTING_BIT, legacy.lighting, legacy_.lighting);
        put_back(GL_LIGHTING_BIT, state.shading, state_.shading);
        put_back(GL_LINE_BIT, state.line, state_.line);
        put_back(GL_LIST_BIT, legacy.list.base, list_base_);
        put_back(GL_MULTISAMPLE_BIT, state.multisample, state_.multisample);
        put_back(GL_POINT_BIT, state.point, state_.point);
        put_back(GL_POLYGON_BIT, state.polygon, state_.polygon);
        put_back(GL_POLYGON_STIPPLE_BIT, legacy.polygon_stipple, legacy_.polygon_stipple);
        put_back(GL_SCISSOR_BIT, state.scissor, state_.scissor);
        put_back(GL_STENCIL_BUFFER_BIT, state.stencil, state_.stencil);
        put_back(GL_TEXTURE_BIT, legacy.units, legacy_.units);
        put_back(GL_TEXTURE_BIT, state.lod_bias, state_.lod_bias);
        put_back(GL_TEXTURE_BIT, state.active_texture, state_.active_texture);
        put_back(GL_TRANSFORM_BIT, legacy.transform, legacy_.transform);
        put_back(GL_VIEWPORT_BIT, state.viewport, state_.viewport);
        ctx.dirty = Dirty::all;
    }

private:
    GLbitfield groups_;
    State state_;
    LegacyGroups legacy_;
    u32 list_base_;
    std::array<AttributeValue, attribute_count> current_;
    std::unique_ptr<SavedImageState> images_;
};

class ClientAttributes final : public SavedAttributes {
public:
    ClientAttributes(Context& ctx, GLbitfield groups)
        : groups_(groups), object_(ctx.bound->vertex_array), arrays_(*object_), array_buffer_(ctx.buffers.array),
          active_texture_(ctx.legacy->client_active_texture), restarts_(ctx.state.enabled.primitive_restart),
          restart_index_(ctx.state.restart_index), images_(save_image_state(ctx, 0, groups))
    {
    }

    void restore(Context& ctx) override
    {
        images_->restore(ctx);
        if (!(groups_ & GL_CLIENT_VERTEX_ARRAY_BIT))
            return;
        ctx.legacy->client_active_texture = active_texture_;
        ctx.state.enabled.primitive_restart = restarts_;
        ctx.state.restart_index = restart_index_;
        // Objects that were deleted meanwhile stay unbound.
        const auto if_alive = [&](const Ref<Buffer>& buffer) {
            return ctx.shared->buffers.find(buffer.name()) == buffer ? buffer : nullptr;
        };
        ctx.buffers.array = if_alive(array_buffer_);
        if (object_->name != 0 && ctx.bound->vertex_arrays.find(object_->name) != object_)
            return;
        arrays_.elements = if_alive(arrays_.elements);
        static_cast<ArrayState&>(*object_) = arrays_;
        ctx.bound->vertex_array = object_;
        ctx.dirty |= Dirty::vertex_arrays;
    }

private:
    GLbitfield groups_;
    Ref<VertexArray> object_;
    ArrayState arrays_;
    Ref<Buffer> array_buffer_;
    u32 active_texture_;
    bool restarts_;
    GLuint restart_index_;
    std::unique_ptr<SavedImageState> images_;
};

using Stack = std::vector<std::unique_ptr<SavedAttributes>>;

template <typename Saved>
void push(Context& ctx, Stack& stack, GLbitfield groups)
{
    require(stack.size() < max_attribute_depth, GL_STACK_OVERFLOW, "the attribute stack is full");
    stack.push_back(std::make_unique<Saved>(ctx, groups));
}

void pop(Context& ctx, Stack& stack)
{
    require(!stack.empty(), GL_STACK_UNDERFLOW, "the attribute stack is empty");
    const std::unique_ptr<SavedAttributes> saved = std::move(stack.back());
    stack.pop_back();
    saved->restore(ctx);
}

} // namespace

void PushAttrib(Context& ctx, GLbitfield groups)
{
    commit_tracked_material(ctx);
    push<ServerAttributes>(ctx, ctx.legacy->attribute_stack, groups);
}

void PopAttrib(Context& ctx)
{
    pop(ctx, ctx.legacy->attribute_stack);
}

void PushClientAttrib(Context& ctx, GLbitfield groups)
{
    push<ClientAttributes>(ctx, ctx.legacy->client_attribute_stack, groups);
}

void PopClientAttrib(Context& ctx)
{
    pop(ctx, ctx.legacy->client_attribute_stack);
}

} // namespace eka::gl::api
