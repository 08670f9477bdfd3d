// A long run of vertices in a display list is moved into a buffer when the list ends, so that a call only draws it.
#include "gl_api/dispatch.h"
#include "gl_api/legacy/vertices.h"
#include "state_tracker/legacy/legacy_state.h"

namespace eka::gl {

namespace {

// Fewer are better batched with their neighbours.
constexpr u32 least_baked_vertices = 64;

struct BakedVertices : Object {
    std::vector<DisplayList::Step> steps; // That it stands for.
    std::vector<Batch::Primitive> primitives;
    u32 attributes = 0;
    Ref<Buffer> buffer = make_ref<Buffer>();
    std::array<AttributeValue, attribute_count> last_values;
};

void draw_baked(Context& ctx, const void* data)
{
    const auto& baked = *static_cast<const BakedVertices*>(data);
    end_batch(ctx);
    if (phase_of(ctx) == Phase::idle)
        prepare_draw(ctx, baked.primitives.front().mode);
    // Baking merged primitives, which a shader that reads their numbers would notice.
    if (phase_of(ctx) != Phase::idle || ctx.draw->variant->reads_ids) {
        for (const DisplayList::Step& step : baked.steps)
            run_step(ctx, step);
        return;
    }
    draw_vertices(ctx, baked.primitives, baked.attributes, baked.buffer.get(), nullptr);
    for (const u32 attribute : SetBits(baked.attributes & ~1u))
        ctx.bound->current_attributes[attribute] = baked.last_values[attribute];
}

// Runs steps into an empty batch, and leaves the context as it was.
class Rehearsal {
public:
    explicit Rehearsal(Context& ctx) : ctx_(ctx), current_(ctx.bound->current_attributes)
    {
        ctx.legacy->batch.baking = true;
    }
    ~Rehearsal()
    {
        ctx_.legacy->batch = {};
        ctx_.bound->current_attributes = current_;
        set_phase(ctx_, Phase::idle);
    }

    // False if the vertices depend on anything but the steps, or a step fails.
    bool run(std::span<const DisplayList::Step> steps)
    {
        try {
            for (const DisplayList::Step& step : steps)
                step.run(ctx_, step.data);
        } catch (const Error&) {
            return false;
        }
        return phase_of(ctx_) == Phase::batching && !ctx_.legacy->batch.depends_on_context;
    }

private:
    Context& ctx_;
    std::array<AttributeValue, attribute_count> current_;
};

Ref<BakedVertices> bake(Context& ctx, std::span<const DisplayList::Step> steps)
{
    if (steps.empty())
        return nullptr;
    const Batch& batch = ctx.legacy->batch;
    Rehearsal rehearsal(ctx);
    if (!rehearsal.run(steps) || batch.vertex_count < least_baked_vertices)
        return nullptr;
    const auto baked = make_ref<BakedVertices>();
    baked->steps.assign(steps.begin(), steps.end());
    baked->primitives = batch.primitives;
    baked->attributes = batch.attributes;
    baked->last_values = ctx.bound->current_attributes;
    allocate_buffer(ctx, *baked->buffer, std::span(batch.values).size_bytes(), batch.values.data(), GL_STATIC_DRAW);
    return baked;
}

} // namespace

void bake_vertices(Context& ctx, DisplayList& list)
{
    std::vector<DisplayList::Step> steps;
    for (auto first = list.steps.begin(); first != list.steps.end();) {
        const auto last =
            std::find_if(first, list.steps.end(), [](const DisplayList::Step& step) { return !step.makes_vertices; });
        if (const Ref<BakedVertices> baked = bake(ctx, std::span(first, last))) {
            list.baked.emplace_back(baked.get());
            steps.push_back({draw_baked, baked.get()});
        } else {
            steps.insert(steps.end(), first, last);
        }
        if (first = last; first != list.steps.end())
            steps.push_back(*first++);
    }
    list.steps = std::move(steps);
}

} // namespace eka::gl
