// GL's types and enumerants.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

// Only the ES headers have these, and they cannot be included beside the desktop ones.
#define GL_HALF_FLOAT_OES 0x8D61
#define GL_ETC1_RGB8_OES 0x8D64
#define GL_BGRA8_EXT 0x93A1
#define GL_GPU_DISJOINT_EXT 0x8FBB
