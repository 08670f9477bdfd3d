// An entry point finds its command in the thread's current table. An empty slot sends it to `resolve`, which is how
// a command comes to be refused (by the API, or between glBegin and glEnd), and how any command that could disturb
// batched immediate-mode vertices first draws them. No setter has to think of either.
#pragma once

#include "state_tracker/api.h"
#include "state_tracker/extension_names.h"
#include "state_tracker/gl.h"

#include <span>
#include <type_traits>

namespace eka::gl {

struct Context;
struct Dispatch;
using Proc = void (*)();

struct CommandInfo {
    const char* name;
    Proc execute;
    Proc record; // Null for a command that no display list holds.
    Since since;
    bool in_primitive;   // Allowed between glBegin and glEnd.
    bool keeps_batch;    // Leaves batched vertices alone.
    bool makes_vertices; // As in DisplayList::Step.
    i32 failure;         // The result after an error.
};

struct ExtensionCommand {
    Extension extension;
    Api api;
    u16 slot;
};

struct EntryPoint {
    const char* name;
    Proc address;
};

// These three are generated.
extern const std::span<const CommandInfo> commands; // By slot.
extern const std::span<const ExtensionCommand> extension_commands;
extern const std::span<const EntryPoint> entry_points; // Sorted by name.

struct CurrentThread {
    Context* context;
    const Proc* table;
};
[[gnu::tls_model("initial-exec")]] extern constinit thread_local CurrentThread current_thread;

enum class Phase : u8 { idle, in_primitive, batching };

void create_dispatch(Context& ctx);
void set_current_thread(Context* ctx);
Phase phase_of(const Context& ctx);
void set_phase(Context& ctx, Phase phase);
// Chooses between recording commands and running them.
void set_recording(Context& ctx, bool recording);
// Draws the batched vertices, if there are any and no primitive is open.
void end_batch(Context& ctx);

// The function that runs a command now. Throws when there is none.
Proc resolve(Context* ctx, u32 slot);
// Turns the exception being handled into a GL error.
void report_exception(Context* ctx, const char* command) noexcept;

template <typename Result, typename... Args>
Result enter(u32 slot, Args... args) noexcept
{
    try {
        Context* const ctx = current_thread.context;
        Proc proc = current_thread.table[slot];
        if (!proc) [[unlikely]]
            proc = resolve(ctx, slot);
        return reinterpret_cast<Result (*)(Context&, Args...)>(proc)(*ctx, args...);
    } catch (...) {
        report_exception(current_thread.context, commands[slot].name);
        if constexpr (std::is_integral_v<Result>)
            return static_cast<Result>(commands[slot].failure);
        else
            return Result();
    }
}

} // namespace eka::gl
