#pragma once

#include "util/integers.h"

namespace eka::gl {

enum class Api : u8 { compatibility, core, es };

// Versions are ten times the major number plus the minor: 33.
constexpr u8 never = 0xff;

// The first version of each API that has something.
struct Since {
    u8 compatibility = never, core = never, es = never;

    constexpr bool includes(Api api, u32 version) const
    {
        return version >= (api == Api::compatibility ? compatibility : api == Api::core ? core : es);
    }
};

constexpr Since everywhere = {0, 0, 0};
constexpr Since desktop_only = {0, 0, never};
constexpr Since compatibility_only = {0, never, never};
constexpr Since es_only = {never, never, 0};

} // namespace eka::gl
