#pragma once

#include "state_tracker/context.h"

namespace eka::gl {

// Which contexts know an enumerant: those of some versions, and those with an extension.
struct Gate {
    constexpr Gate(Since from) : since(from) {}
    constexpr Gate(Since from, Extension with) : since(from), extension(with) {}
    constexpr Gate(Extension with) : extension(with) {}

    bool admits(const Context& ctx) const { return ctx.has(since) || (extension && ctx.has(*extension)); }

    Since since;
    std::optional<Extension> extension;
};

constexpr Since desktop_and_es3 = {0, 0, 30};

} // namespace eka::gl
