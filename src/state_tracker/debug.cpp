#include "state_tracker/debug.h"

namespace eka::gl {

namespace {

// Whether `rule` matches everything that `other` does.
bool covers(const DebugRule& rule, const DebugRule& other)
{
    const auto matches = [](GLenum pattern, GLenum value) { return pattern == GL_DONT_CARE || pattern == value; };
    return matches(rule.source, other.source) && matches(rule.type, other.type) &&
           matches(rule.severity, other.severity) && (!rule.id || rule.id == other.id);
}

} // namespace

DebugState::DebugState() : groups(1)
{
    add_rule({GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_LOW, {}, false});
}

void DebugState::add_rule(const DebugRule& rule)
{
    std::vector<DebugRule>& rules = groups.back().rules;
    std::erase_if(rules, [&](const DebugRule& earlier) { return covers(rule, earlier); });
    rules.push_back(rule);
}

void emit_debug_message(Context& ctx, const DebugMessage& message)
{
    DebugState& debug = *ctx.debug;
    bool enabled = true;
    for (const DebugRule& rule : debug.groups.back().rules) {
        if (covers(rule, {message.source, message.type, message.severity, message.id}))
            enabled = rule.enabled;
    }
    if (!enabled || !ctx.state.enabled.debug_output)
        return;
    if (debug.callback)
        debug.callback(message.source, message.type, message.id, message.severity,
                       static_cast<GLsizei>(message.text.size()), message.text.c_str(), debug.user_data);
    else if (debug.log.size() < max_debug_logged_messages)
        debug.log.push_back(message);
}

} // namespace eka::gl
