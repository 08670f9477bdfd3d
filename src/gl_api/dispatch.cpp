#include "gl_api/dispatch.h"

#include "state_tracker/context.h"
#include "state_tracker/legacy/immediate.h"
#include "util/log.h"

#include <cassert>
#include <stdexcept>

namespace eka::gl {

namespace {

constexpr u32 max_slots = 2048;
using Table = std::array<Proc, max_slots>;
constinit Table empty_table{};

} // namespace

struct Dispatch {
    const Table& table(Phase of) const { return tables[static_cast<u32>(of)]; }
    const Proc* active() const { return (recording ? recorders : table(phase)).data(); }

    Phase phase = Phase::idle;
    bool recording = false;
    std::array<Table, 3> tables{};
    Table recorders{};
};

constinit thread_local CurrentThread current_thread = {nullptr, empty_table.data()};

void create_dispatch(Context& ctx)
{
    assert(commands.size() <= max_slots);
    ctx.dispatch = std::make_shared<Dispatch>();
    const auto offer = [&dispatch = *ctx.dispatch](u32 slot) {
        const CommandInfo& command = commands[slot];
        auto& [idle, in_primitive, batching] = dispatch.tables;
        idle[slot] = command.execute;
        in_primitive[slot] = command.in_primitive ? command.execute : nullptr;
        batching[slot] = command.keeps_batch ? command.execute : nullptr;
        dispatch.recorders[slot] = command.record;
    };
    for (u32 slot = 0; slot < commands.size(); ++slot) {
        if (ctx.has(commands[slot].since))
            offer(slot);
    }
    for (const ExtensionCommand& command : extension_commands) {
        if (command.api == ctx.api && ctx.has(command.extension))
            offer(command.slot);
    }
}

void set_current_thread(Context* ctx)
{
    current_thread = {ctx, ctx ? ctx->dispatch->active() : empty_table.data()};
}

Phase phase_of(const Context& ctx)
{
    return ctx.dispatch->phase;
}

void set_phase(Context& ctx, Phase phase)
{
    ctx.dispatch->phase = phase;
    current_thread.table = ctx.dispatch->active();
}

void set_recording(Context& ctx, bool recording)
{
    ctx.dispatch->recording = recording;
    current_thread.table = ctx.dispatch->active();
}

void end_batch(Context& ctx)
{
    if (phase_of(ctx) != Phase::batching)
        return;
    set_phase(ctx, Phase::idle);
    draw_batch(ctx);
}

Proc resolve(Context* ctx, u32 slot)
{
    require_operation(ctx, "no context is current");
    const Dispatch& dispatch = *ctx->dispatch;
    if (const Proc proc = dispatch.table(dispatch.phase)[slot])
        return proc;
    const Proc proc = dispatch.table(Phase::idle)[slot];
    require_operation(proc, "this context's version and extensions do not have the command");
    require_operation(dispatch.phase != Phase::in_primitive, "not allowed between glBegin and glEnd");
    end_batch(*ctx);
    return proc;
}

void report_exception(Context* ctx, const char* command) noexcept
{
    if (!ctx)
        return;
    try {
        throw;
    } catch (const Error& error) {
        ctx->report(error, command);
    } catch (const std::bad_alloc&) {
        ctx->report({GL_OUT_OF_MEMORY, "out of memory"}, command);
    } catch (const std::length_error&) {
        ctx->report({GL_OUT_OF_MEMORY, "out of memory"}, command);
    } catch (const std::exception& exception) {
        // GL has no better error for a failure of the driver itself.
        log_error(exception.what());
        ctx->report({GL_OUT_OF_MEMORY, "the driver failed; see standard error"}, command);
    }
}

} // namespace eka::gl
