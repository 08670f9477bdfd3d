#include "winsys/glx/glx.h"

namespace eka::winsys::glx {
namespace {

struct GlxContext {
    std::shared_ptr<Context> context;
    FbConfig config; // A copy, since a context may outlive its display.
};

// By handle. A context that is destroyed while current leaves here at once.
std::map<const void*, GlxContext>& contexts = *new std::map<const void*, GlxContext>;

thread_local Display* bound_display = nullptr;
thread_local GLXDrawable bound_drawable = None;

GlxContext require_context(GLXContext handle)
{
    const std::lock_guard lock(state_mutex);
    const auto found = contexts.find(handle);
    return found != contexts.end() ? found->second : throw Error{bad_context, false};
}

// A context that was destroyed while current can be named until it is released.
bool is_orphan(GLXContext handle)
{
    const std::lock_guard lock(state_mutex);
    return handle && reinterpret_cast<Context*>(handle) == Context::current() && !contexts.contains(handle);
}

GLXContext create(const FbConfig& config, GLXContext share, gl::ContextRequest request)
{
    request.visual = config.visual;
    const std::shared_ptr<Context> context =
        Context::create(request, share ? require_context(share).context.get() : nullptr);
    if (!context)
        throw Error{bad_fb_config, false};
    const std::lock_guard lock(state_mutex);
    contexts[context.get()] = {context, config};
    return reinterpret_cast<GLXContext>(context.get());
}

void check_render_type(int type)
{
    if (type != GLX_RGBA_TYPE)
        throw Error{type == GLX_COLOR_INDEX_TYPE ? BadMatch : BadValue, true};
}

// GLX_ARB_create_context, with its profiles.
gl::ContextRequest parse_request(const Attributes& wanted)
{
    const int flags = wanted.get(GLX_CONTEXT_FLAGS_ARB);
    if (!wanted.has_only({GLX_CONTEXT_MAJOR_VERSION_ARB, GLX_CONTEXT_MINOR_VERSION_ARB, GLX_CONTEXT_FLAGS_ARB,
                          GLX_CONTEXT_PROFILE_MASK_ARB, GLX_RENDER_TYPE, GLX_SCREEN}) ||
        flags & ~(GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB))
        throw Error{BadValue, true};
    check_render_type(wanted.get(GLX_RENDER_TYPE, GLX_RGBA_TYPE));

    const int major = wanted.get(GLX_CONTEXT_MAJOR_VERSION_ARB, 1), minor = wanted.get(GLX_CONTEXT_MINOR_VERSION_ARB);
    const int profile = wanted.get(GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_CORE_PROFILE_BIT_ARB);
    const bool is_es = profile == GLX_CONTEXT_ES2_PROFILE_BIT_EXT,
               is_core = profile == GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
    if (!is_es && !is_core && profile != GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB)
        throw Error{bad_profile, false};
    if (!version_exists(is_es ? gl::Api::es : gl::Api::core, major, minor))
        throw is_es ? Error{bad_profile, false} : Error{BadMatch, true};
    const bool forward_compatible = flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB;
    if (forward_compatible && major < 3)
        throw Error{BadMatch, true};
    const u32 version = 10 * major + minor;
    return {is_es ? gl::Api::es : desktop_api(version, is_core, forward_compatible), version,
            (flags & GLX_CONTEXT_DEBUG_BIT_ARB) != 0, forward_compatible};
}

} // namespace

GLXContext create_context(Display* display, XVisualInfo* visual, GLXContext share, Bool)
{
    const FbConfig* config = config_of_visual(display, visual->screen, visual->visualid);
    return config ? create(*config, share, {}) : throw Error{BadValue, true, visual->visualid};
}

GLXContext create_new_context(Display* display, GLXFBConfig config, int render_type, GLXContext share, Bool)
{
    check_render_type(render_type);
    return create(require_config(display, config), share, {});
}

GLXContext create_context_attribs(Display* display, GLXFBConfig config, GLXContext share, Bool, const int* list)
{
    const Attributes wanted(list, None);
    if (config)
        return create(require_config(display, config), share, parse_request(wanted));
    // GLX_EXT_no_config_context
    const int screen = wanted.get(GLX_SCREEN, -1);
    if (screen < 0 || screen >= ScreenCount(display))
        throw Error{BadValue, true};
    return create({{}, screen}, share, parse_request(wanted));
}

void destroy_context(Display*, GLXContext context)
{
    if (is_orphan(context))
        return;
    const GlxContext last_reference = require_context(context);
    const std::lock_guard lock(state_mutex);
    contexts.erase(context);
}

// Copying state between contexts is not implemented, and the program is told so.
void copy_context(Display*, GLXContext, GLXContext, unsigned long)
{
    throw Error{BadImplementation, true};
}

Bool is_direct(Display*, GLXContext context)
{
    require_context(context);
    return True;
}

int query_context(Display*, GLXContext handle, int attribute, int* value)
{
    const GlxContext context = require_context(handle);
    switch (attribute) {
    case GLX_FBCONFIG_ID: *value = context.config.attributes.get(GLX_FBCONFIG_ID); return Success;
    case GLX_RENDER_TYPE: *value = GLX_RGBA_TYPE; return Success;
    case GLX_SCREEN: *value = context.config.screen; return Success;
    default: return GLX_BAD_ATTRIBUTE;
    }
}

Bool make_context_current(Display* display, GLXDrawable draw, GLXDrawable read, GLXContext handle)
{
    if (!handle) {
        Context::release();
        bound_display = nullptr;
        return True;
    }
    if ((draw == None) != (read == None))
        throw Error{BadMatch, true};

    std::unique_lock lock(state_mutex);
    const GlxContext context =
        is_orphan(handle) ? GlxContext{Context::current()->shared_from_this()} : require_context(handle);
    const FbConfig* hint = nullptr;
    for (const FbConfig& config : configs_of(display, context.config.screen).configs) {
        if (config.attributes.get(GLX_FBCONFIG_ID) == context.config.attributes.get(GLX_FBCONFIG_ID))
            hint = &config;
    }
    const auto surface_of = [&](GLXDrawable id) {
        const std::shared_ptr<Surface> surface = id == None ? nullptr : require_drawable(display, id, hint).surface;
        if (surface && !compatible(context.config.visual, surface->visual))
            throw Error{BadMatch, true, id};
        return surface;
    };
    const std::shared_ptr<Surface> draw_surface = surface_of(draw);
    const std::shared_ptr<Surface> read_surface = read == draw ? draw_surface : surface_of(read);
    if (!Context::make_current(context.context, draw_surface, read_surface))
        throw Error{BadAccess, true};
    bound_display = display;
    bound_drawable = draw;
    return True;
}

Bool make_current(Display* display, GLXDrawable drawable, GLXContext context)
{
    return make_context_current(display, drawable, drawable, context);
}

Display* current_display()
{
    return bound_display;
}

void wait_x()
{
    if (bound_display)
        XSync(bound_display, False);
    wait_for_x();
}

int swap_interval_mesa(unsigned interval)
{
    if (interval > INT32_MAX)
        return GLX_BAD_VALUE;
    if (!bound_display || bound_drawable == None)
        return GLX_BAD_CONTEXT;
    swap_interval_ext(bound_display, bound_drawable, static_cast<int>(interval));
    return Success;
}

int get_swap_interval_mesa()
{
    unsigned interval = 0;
    if (bound_display && bound_drawable != None)
        query_drawable(bound_display, bound_drawable, GLX_SWAP_INTERVAL_EXT, &interval);
    return static_cast<int>(interval);
}

int swap_interval_sgi(int interval)
{
    return interval > 0 ? swap_interval_mesa(interval) : GLX_BAD_VALUE;
}

} // namespace eka::winsys::glx
