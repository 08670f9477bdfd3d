// All of libGLX_eka: it leads into the core library, which the EGL vendor library shares.
#include <glvnd/libglxabi.h>

extern "C" Bool eka_glx_main(uint32_t version, __GLXapiImports* imports);

__attribute__((visibility("default"))) Bool __glx_Main(uint32_t version, const __GLXapiExports*, __GLXvendorInfo*,
                                                       __GLXapiImports* imports)
{
    return eka_glx_main(version, imports);
}
