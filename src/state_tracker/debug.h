// KHR_debug's messages: their filters, the log and the callback.
#pragma once

#include "state_tracker/context.h"

#include <deque>
#include <map>

namespace eka::gl {

constexpr u32 max_debug_message_length = 4096;
constexpr u32 max_debug_logged_messages = 64;
constexpr u32 max_debug_group_depth = 64;
constexpr u32 max_label_length = 256;

struct DebugMessage {
    GLenum source, type;
    GLuint id;
    GLenum severity;
    std::string text;
};

// GL_DONT_CARE matches anything.
struct DebugRule {
    GLenum source, type, severity;
    std::optional<GLuint> id;
    bool enabled;
};

struct DebugGroup {
    DebugMessage message;
    std::vector<DebugRule> rules; // The last that matches decides.
};

struct DebugState {
    DebugState();
    void add_rule(const DebugRule& rule);

    GLDEBUGPROC callback = nullptr;
    const void* user_data = nullptr;
    std::vector<DebugGroup> groups;
    std::deque<DebugMessage> log;
    std::map<GLenum, std::string> strings; // Those that glGetString has returned.
};

void emit_debug_message(Context& ctx, const DebugMessage& message);

} // namespace eka::gl
