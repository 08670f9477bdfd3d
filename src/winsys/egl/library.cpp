// All of libEGL_eka: it leads into the core library, which the GLX vendor library shares.
#include <glvnd/libeglabi.h>

extern "C" EGLBoolean eka_egl_main(uint32_t version, const __EGLapiExports* exports, __EGLvendorInfo* vendor,
                                   __EGLapiImports* imports);

__attribute__((visibility("default"))) EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports* exports,
                                                             __EGLvendorInfo* vendor, __EGLapiImports* imports)
{
    return eka_egl_main(version, exports, vendor, imports);
}
