// Which dialect of GLSL a unit is written in.
#pragma once

#include "glsl_front/compile.h"
#include "glsl_front/log.h"
#include "util/function_ref.h"

namespace eka::glsl {

using Extensions = unsigned __int128;

enum class ExtensionIndex : u8 {
#define EXTENSION(name, apis) name,
#include "glsl_front/extension_list.h"
#undef EXTENSION
};

namespace ext {
#define EXTENSION(name, apis) constexpr Extensions name = Extensions{1} << static_cast<u32>(ExtensionIndex::name);
#include "glsl_front/extension_list.h"
#undef EXTENSION
} // namespace ext

enum class Lifetime : u8 {
    lasting,
    compatibility, // Gone from the core profile, and from ES 3.00.
    until_420,     // The same, but core shaders keep it up to 4.10, as programs expect.
};

// Where a feature exists: from these versions on (zero for none), or with any of the extensions.
struct Gate {
    u16 desktop = 110;
    u16 es = 100;
    Extensions extensions = 0;
    Lifetime lifetime = Lifetime::lasting;
};

namespace gate {
constexpr Gate always{};
constexpr Gate never{0, 0};
constexpr Gate desktop{110, 0};
constexpr Gate compatibility{110, 0, 0, Lifetime::compatibility};
constexpr Gate glsl120{120, 300};
constexpr Gate glsl130{130, 300};
constexpr Gate arrays_of_arrays{430, 310, ext::ARB_arrays_of_arrays};
constexpr Gate atomic_counters{420, 310, ext::ARB_shader_atomic_counters};
constexpr Gate doubles{400, 0, ext::ARB_gpu_shader_fp64};
constexpr Gate gpu_shader5{400, 320, ext::ARB_gpu_shader5};
constexpr Gate pack420{420, 0, ext::ARB_shading_language_420pack};
constexpr Gate pack420_or_es31{420, 310, ext::ARB_shading_language_420pack};
constexpr Gate uniform_blocks{140, 300, ext::ARB_uniform_buffer_object};
} // namespace gate

class Language {
public:
    Language(const Environment& environment, Log& log);

    // The #version directive. `profile` may be empty.
    void set_version(Location at, u32 number, std::string_view profile);
    // The #extension directive.
    void set_extension(Location at, std::string_view name, std::string_view behavior);
    void for_each_offered_extension(FunctionRef<void(std::string_view)> visit) const;

    bool has(const Gate& gate) const
    {
        if (gate.extensions & enabled_)
            return true;
        const u32 first = es ? gate.es : gate.desktop;
        return first != 0 && version >= first && (gate.lifetime == Lifetime::lasting || keeps(gate.lifetime));
    }
    // Logs an error that says what the feature needs.
    void require(const Gate& gate, Location at, std::string_view feature) const
    {
        if (!has(gate))
            report_missing(gate, at, feature);
    }

    u32 version = 110;
    bool es = false;
    bool compatibility = true;
    bool all_invariant = false;

private:
    bool keeps(Lifetime lifetime) const;
    Extensions offered() const;
    void report_missing(const Gate& gate, Location at, std::string_view feature) const;

    const Environment& environment_;
    Log& log_;
    Extensions enabled_ = 0;
};

} // namespace eka::glsl
