#include "glsl_front/language.h"

#include <algorithm>

namespace eka::glsl {
namespace {

enum class Apis : u8 { desktop, es, both };

struct ExtensionInfo {
    std::string_view name;
    Apis apis;
    Extensions bit;
};

constexpr ExtensionInfo extension_infos[] = {
#define EXTENSION(name, apis) {"GL_" #name, Apis::apis, ext::name},
#include "glsl_front/extension_list.h"
#undef EXTENSION
};

constexpr u32 desktop_versions[] = {110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
constexpr u32 es_versions[] = {100, 300, 310, 320};

Extensions find_extension(std::string_view name)
{
    const auto* found = std::ranges::find(extension_infos, name, &ExtensionInfo::name);
    return found == std::end(extension_infos) ? 0 : found->bit;
}

std::string version_name(u32 version, bool es)
{
    return fmt::format("GLSL {}{}.{:02}", es ? "ES " : "", version / 100, version % 100);
}

} // namespace

bool Environment::offer_extension(std::string_view name)
{
    const Extensions bit = find_extension(name);
    extensions[0] |= static_cast<u64>(bit);
    extensions[1] |= static_cast<u64>(bit >> 64);
    return bit != 0;
}

Language::Language(const Environment& environment, Log& log) : environment_(environment), log_(log)
{
    set_version({}, environment.api == Api::es ? 100 : 110, {});
}

void Language::set_version(Location at, u32 number, std::string_view profile)
{
    version = number;
    es = profile == "es" || number == 100;
    const bool takes_profile = profile == "es" ? number != 100 : number >= 150;
    if (!profile.empty() && (!takes_profile || (profile != "es" && profile != "core" && profile != "compatibility")))
        log_.abort(at, "`{}' is not a profile of version {}", profile, number);

    const u32 highest = es ? environment_.max_es_version : environment_.max_desktop_version;
    if (number > highest ||
        !(es ? std::ranges::count(es_versions, number) : std::ranges::count(desktop_versions, number)))
        log_.abort(at, "{} is not supported{}", version_name(number, es),
                   highest ? "; the highest version is " + version_name(highest, es) : " in this context");

    const bool compatible_context = environment_.api == Api::compatibility;
    if (profile == "compatibility" && !compatible_context)
        log_.abort(at, "the compatibility profile is not supported in this context");
    compatibility = !es && (number < 140 || profile == "compatibility" || (number == 140 && compatible_context));
    // Rectangle textures are older than the #extension directive.
    enabled_ = es ? 0 : ext::ARB_texture_rectangle;
}

Extensions Language::offered() const
{
    Extensions in_api = 0;
    for (const ExtensionInfo& info : extension_infos) {
        if (info.apis != (es ? Apis::desktop : Apis::es))
            in_api |= info.bit;
    }
    // These two are part of every desktop version, so a core context offers them without listing them.
    const Extensions implied = ext::ARB_draw_buffers | ext::ARB_texture_rectangle;
    return in_api & (Extensions{environment_.extensions[1]} << 64 | environment_.extensions[0] | implied);
}

void Language::for_each_offered_extension(FunctionRef<void(std::string_view)> visit) const
{
    const Extensions available = offered();
    for (const ExtensionInfo& info : extension_infos) {
        if (info.bit & available)
            visit(info.name);
    }
}

void Language::set_extension(Location at, std::string_view name, std::string_view behavior)
{
    const bool wanted = behavior == "require" || behavior == "enable";
    if (!wanted && behavior != "warn" && behavior != "disable")
        return log_.error(at, "`{}' is not one of require, enable, warn and disable", behavior);
    if (name == "all" && wanted)
        return log_.error(at, "cannot {} all extensions", behavior);

    const Extensions chosen = offered() & (name == "all" ? ~Extensions{0} : find_extension(name));
    if (!chosen && behavior == "require")
        log_.error(at, "extension `{}' is not supported", name);
    else if (!chosen && name != "all")
        log_.warn(at, "extension `{}' is not supported", name);
    enabled_ = behavior == "disable" ? enabled_ & ~chosen : enabled_ | chosen;
    if (enabled_ & ext::ARB_compatibility)
        compatibility = true;
}

bool Language::keeps(Lifetime lifetime) const
{
    if (es)
        return version == 100;
    return compatibility || (lifetime == Lifetime::until_420 && version < 420);
}

void Language::report_missing(const Gate& gate, Location at, std::string_view feature) const
{
    const u32 first = es ? gate.es : gate.desktop;
    std::string needs = first > version ? version_name(first, es) : "";
    const Extensions helpful = gate.extensions & offered();
    for (const ExtensionInfo& info : extension_infos) {
        if (info.bit & helpful)
            needs += fmt::format("{}{}", needs.empty() ? "" : " or ", info.name);
    }
    log_.error(at, "{} cannot be used in {}{}", feature, version_name(version, es),
               needs.empty() ? "" : " (that needs " + needs + ")");
}

} // namespace eka::glsl
