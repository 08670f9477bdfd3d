#include "winsys/runtime.h"

#include "winsys/glx/glx.h"

#include <X11/Xlib-xcb.h>
#include <algorithm>
#include <cstdlib>

namespace eka::winsys::glx {
namespace {

using enum Criterion::Match;

constexpr Criterion criteria[] = {
    {GLX_BUFFER_SIZE, at_least},
    {GLX_RED_SIZE, at_least},
    {GLX_GREEN_SIZE, at_least},
    {GLX_BLUE_SIZE, at_least},
    {GLX_ALPHA_SIZE, at_least},
    {GLX_DEPTH_SIZE, at_least},
    {GLX_STENCIL_SIZE, at_least},
    {GLX_AUX_BUFFERS, at_least},
    {GLX_ACCUM_RED_SIZE, at_least},
    {GLX_ACCUM_GREEN_SIZE, at_least},
    {GLX_ACCUM_BLUE_SIZE, at_least},
    {GLX_ACCUM_ALPHA_SIZE, at_least},
    {GLX_SAMPLE_BUFFERS, at_least},
    {GLX_SAMPLES, at_least},
    {GLX_RENDER_TYPE, mask, GLX_RGBA_BIT},
    {GLX_DRAWABLE_TYPE, mask, GLX_WINDOW_BIT},
    {GLX_MAX_PBUFFER_WIDTH, ignored},
    {GLX_MAX_PBUFFER_HEIGHT, ignored},
    {GLX_MAX_PBUFFER_PIXELS, ignored},
    {GLX_VISUAL_ID, ignored},
};

Attributes describe(const gl::Visual& visual, int id, int screen, VisualID visual_id, int max_size)
{
    const auto& bits = layout_of(visual.color).bits;
    return {
        {GLX_FBCONFIG_ID, id},
        {GLX_USE_GL, True},
        {GLX_RGBA, True},
        {GLX_SCREEN, screen},
        {GLX_VISUAL_ID, static_cast<int>(visual_id)},
        {GLX_BUFFER_SIZE, bits[0] + bits[1] + bits[2] + visual.alpha_bits},
        {GLX_LEVEL, 0},
        {GLX_DOUBLEBUFFER, visual.double_buffered},
        {GLX_STEREO, False},
        {GLX_AUX_BUFFERS, 0},
        {GLX_RED_SIZE, bits[0]},
        {GLX_GREEN_SIZE, bits[1]},
        {GLX_BLUE_SIZE, bits[2]},
        {GLX_ALPHA_SIZE, visual.alpha_bits},
        {GLX_DEPTH_SIZE, layout_of(visual.depth_stencil).depth_bits},
        {GLX_STENCIL_SIZE, visual.stencil_bits},
        {GLX_ACCUM_RED_SIZE, visual.accum_bits},
        {GLX_ACCUM_GREEN_SIZE, visual.accum_bits},
        {GLX_ACCUM_BLUE_SIZE, visual.accum_bits},
        {GLX_ACCUM_ALPHA_SIZE, visual.alpha_bits ? visual.accum_bits : 0},
        {GLX_SAMPLE_BUFFERS, visual.samples > 1},
        {GLX_SAMPLES, visual.samples > 1 ? visual.samples : 0},
        {GLX_RENDER_TYPE, GLX_RGBA_BIT},
        {GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT | GLX_PIXMAP_BIT | GLX_PBUFFER_BIT},
        {GLX_X_RENDERABLE, True},
        {GLX_X_VISUAL_TYPE, GLX_TRUE_COLOR},
        {GLX_CONFIG_CAVEAT, GLX_NONE},
        {GLX_TRANSPARENT_TYPE, GLX_NONE},
        {GLX_TRANSPARENT_INDEX_VALUE, 0},
        {GLX_TRANSPARENT_RED_VALUE, 0},
        {GLX_TRANSPARENT_GREEN_VALUE, 0},
        {GLX_TRANSPARENT_BLUE_VALUE, 0},
        {GLX_TRANSPARENT_ALPHA_VALUE, 0},
        {GLX_MAX_PBUFFER_WIDTH, max_size},
        {GLX_MAX_PBUFFER_HEIGHT, max_size},
        {GLX_MAX_PBUFFER_PIXELS, static_cast<int>(std::min<i64>(i64{max_size} * max_size, INT32_MAX))},
        {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, visual.srgb_capable},
    };
}

// Deals the configs out over the X visuals of each depth, so that a visual says as much as it can. A server with GLX
// has many that are alike; any that are left over mean the first config.
ScreenConfigs build_configs(Display* display, int screen)
{
    ScreenConfigs built;
    const Runtime* started = runtime();
    if (!started)
        return built;
    std::vector<X11Visual> remaining = list_x11_visuals(XGetXCBConnection(display), screen);
    std::map<VisualID, std::size_t> meanings;
    while (!remaining.empty()) {
        const X11Visual kind = remaining.front();
        const auto others =
            std::ranges::stable_partition(remaining, [&](auto& visual) { return visual.depth == kind.depth; });
        const std::span alike(remaining.begin(), others.begin());
        const std::size_t first = built.configs.size();
        for (const gl::Visual& visual : list_visuals(*started->screen, kind.format)) {
            // A compositor blends a window of depth 32 by its alpha, so that is only for programs that seek it.
            if (kind.depth == 32 && (!visual.alpha_bits || visual.accum_bits || visual.srgb_capable))
                continue;
            const VisualID visual_id = alike[(built.configs.size() - first) % alike.size()].id;
            const int id = static_cast<int>(built.configs.size()) + 1 + (screen << 12);
            meanings.emplace(visual_id, built.configs.size());
            built.configs.push_back({{visual, describe(visual, id, screen, visual_id,
                                                       static_cast<int>(started->screen->caps.max_framebuffer_size))},
                                     screen,
                                     visual_id});
        }
        for (const X11Visual& visual : alike)
            meanings.emplace(visual.id, first);
        remaining.erase(remaining.begin(), others.begin());
    }
    for (const auto& [visual, index] : meanings)
        built.by_visual[visual] = &built.configs[index];
    return built;
}

// GLX 1.4, "Configuration Management". Ties keep the order of the list.
void sort_configs(std::vector<const FbConfig*>& configs, const Attributes& wanted)
{
    const auto rank = [&](const FbConfig* config) {
        const Attributes& has = config->attributes;
        const int depth = has.get(GLX_DEPTH_SIZE);
        return std::array{
            -wanted_bits(*config, wanted, {GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_ALPHA_SIZE}),
            has.get(GLX_BUFFER_SIZE),
            has.get(GLX_DOUBLEBUFFER),
            has.get(GLX_SAMPLES),
            depth ? -depth : INT32_MIN,
            has.get(GLX_STENCIL_SIZE),
            -wanted_bits(*config, wanted,
                         {GLX_ACCUM_RED_SIZE, GLX_ACCUM_GREEN_SIZE, GLX_ACCUM_BLUE_SIZE, GLX_ACCUM_ALPHA_SIZE}),
            has.get(GLX_ACCUM_RED_SIZE)};
    };
    std::ranges::stable_sort(configs, {}, rank);
}

std::vector<const FbConfig*> matching_configs(Display* display, int screen, const Attributes& wanted)
{
    const int id = wanted.get(GLX_FBCONFIG_ID, dont_care);
    std::vector<const FbConfig*> found;
    for (const FbConfig& config : configs_of(display, screen).configs) {
        if (id != dont_care ? config.attributes.get(GLX_FBCONFIG_ID) == id : satisfies(config, wanted, criteria))
            found.push_back(&config);
    }
    return found;
}

// The program frees it with XFree.
GLXFBConfig* hand_over(const std::vector<const FbConfig*>& configs, int* count)
{
    auto* list =
        configs.empty() ? nullptr : static_cast<GLXFBConfig*>(std::calloc(configs.size(), sizeof(GLXFBConfig)));
    for (std::size_t index = 0; list && index < configs.size(); ++index)
        list[index] = reinterpret_cast<GLXFBConfig>(const_cast<FbConfig*>(configs[index]));
    if (count)
        *count = list ? static_cast<int>(configs.size()) : 0;
    return list;
}

XVisualInfo* visual_info(Display* display, const FbConfig& config)
{
    XVisualInfo pattern{.visualid = config.visual_id, .screen = config.screen};
    int count = 0;
    return XGetVisualInfo(display, VisualIDMask | VisualScreenMask, &pattern, &count);
}

int read_attribute(const FbConfig& config, int attribute, int* value)
{
    const std::optional<int> found = config.attributes.find(attribute);
    if (found)
        *value = *found;
    return found ? Success : GLX_BAD_ATTRIBUTE;
}

} // namespace

const ScreenConfigs& configs_of(Display* display, int screen)
{
    const std::lock_guard lock(state_mutex);
    auto& screens = connection_of(display).screens;
    const auto found = screens.find(screen);
    return found != screens.end() ? found->second : screens[screen] = build_configs(display, screen);
}

const FbConfig* find_config(Display* display, GLXFBConfig handle)
{
    const std::lock_guard lock(state_mutex);
    for (const auto& [number, screen] : connection_of(display).screens) {
        for (const FbConfig& config : screen.configs) {
            if (static_cast<const void*>(&config) == handle)
                return &config;
        }
    }
    return nullptr;
}

const FbConfig& require_config(Display* display, GLXFBConfig handle)
{
    const FbConfig* config = find_config(display, handle);
    return config ? *config : throw Error{bad_fb_config, false};
}

const FbConfig* config_of_visual(Display* display, int screen, VisualID visual)
{
    const auto& by_visual = configs_of(display, screen).by_visual;
    const auto found = by_visual.find(visual);
    return found == by_visual.end() ? nullptr : found->second;
}

GLXFBConfig* get_fb_configs(Display* display, int screen, int* count)
{
    return hand_over(matching_configs(display, screen, {}), count);
}

GLXFBConfig* choose_fb_config(Display* display, int screen, const int* list, int* count)
{
    const Attributes wanted(list, None);
    std::vector<const FbConfig*> found = matching_configs(display, screen, wanted);
    sort_configs(found, wanted);
    return hand_over(found, count);
}

int get_fb_config_attrib(Display* display, GLXFBConfig handle, int attribute, int* value)
{
    const FbConfig* config = find_config(display, handle);
    return config ? read_attribute(*config, attribute, value) : bad_fb_config;
}

XVisualInfo* get_visual_from_fb_config(Display* display, GLXFBConfig handle)
{
    const FbConfig* config = find_config(display, handle);
    return config ? visual_info(display, *config) : nullptr;
}

XVisualInfo* choose_visual(Display* display, int screen, int* list)
{
    // Here booleans have no value: they are true when present.
    Attributes wanted{{GLX_RGBA, False}, {GLX_DOUBLEBUFFER, False}};
    while (list && *list != None) {
        const int name = *list++;
        const bool is_boolean =
            name == GLX_USE_GL || name == GLX_RGBA || name == GLX_DOUBLEBUFFER || name == GLX_STEREO;
        wanted.set(name, is_boolean ? True : *list++);
    }
    std::vector<const FbConfig*> found = matching_configs(display, screen, wanted);
    std::erase_if(
        found, [&](const FbConfig* config) { return config_of_visual(display, screen, config->visual_id) != config; });
    sort_configs(found, wanted);
    return found.empty() ? nullptr : visual_info(display, *found.front());
}

int get_config(Display* display, XVisualInfo* visual, int attribute, int* value)
{
    if (const FbConfig* config = config_of_visual(display, visual->screen, visual->visualid))
        return read_attribute(*config, attribute, value);
    if (attribute != GLX_USE_GL)
        return GLX_BAD_VISUAL;
    *value = False;
    return Success;
}

} // namespace eka::winsys::glx
