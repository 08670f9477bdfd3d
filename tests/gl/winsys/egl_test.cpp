#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <gmock/gmock.h>
#include <thread>

namespace {

using testing::StartsWith;

class Egl : public testing::Test {
protected:
    void SetUp() override
    {
        ASSERT_TRUE(eglInitialize(display, nullptr, nullptr));
        eglBindAPI(EGL_OPENGL_API);
    }
    void TearDown() override
    {
        eglReleaseThread();
        eglTerminate(display);
    }

    EGLConfig choose(std::vector<EGLint> attributes) const
    {
        attributes.insert(attributes.end(), {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE});
        EGLConfig config = nullptr;
        EGLint count = 0;
        eglChooseConfig(display, attributes.data(), &config, 1, &count);
        return config;
    }
    EGLint attribute(EGLConfig config, EGLint name) const
    {
        EGLint value = -1;
        eglGetConfigAttrib(display, config, name, &value);
        return value;
    }
    EGLContext create(std::vector<EGLint> attributes = {}, EGLConfig config = EGL_NO_CONFIG_KHR) const
    {
        attributes.push_back(EGL_NONE);
        return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
    }
    EGLSurface pbuffer(EGLConfig config, EGLint colorspace = EGL_GL_COLORSPACE_LINEAR) const
    {
        const EGLint attributes[] = {EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_GL_COLORSPACE, colorspace, EGL_NONE};
        return eglCreatePbufferSurface(display, config, attributes);
    }
    static GLuint clear_and_read(float red)
    {
        glClearColor(red, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        GLuint pixel = 0;
        glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
        return pixel;
    }

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
};

TEST_F(Egl, ChoosesTheSmallestConfigThatSuffices)
{
    EGLConfig config = choose({EGL_RED_SIZE, 1, EGL_DEPTH_SIZE, 1});
    EXPECT_EQ(attribute(config, EGL_RED_SIZE), 8);
    EXPECT_EQ(attribute(config, EGL_ALPHA_SIZE), 0);
    EXPECT_EQ(attribute(config, EGL_DEPTH_SIZE), 16);
    EXPECT_EQ(attribute(config, EGL_SAMPLES), 0);
    EXPECT_EQ(choose({EGL_STENCIL_SIZE, 9}), nullptr);
}

TEST_F(Egl, MakesEachKindOfContextWithoutASurface)
{
    ASSERT_TRUE(eglMakeCurrent(display, nullptr, nullptr,
                               create({EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3})));
    GLint profile = 0;
    glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    EXPECT_EQ(profile, GL_CONTEXT_CORE_PROFILE_BIT);
    EXPECT_THAT(reinterpret_cast<const char*>(glGetString(GL_RENDERER)), StartsWith("Eka zink_compat"));

    eglBindAPI(EGL_OPENGL_ES_API);
    ASSERT_TRUE(eglMakeCurrent(display, nullptr, nullptr, create({EGL_CONTEXT_MAJOR_VERSION, 2})));
    EXPECT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)), StartsWith("OpenGL ES 3"));
}

TEST_F(Egl, RefusesBadRequests)
{
    EXPECT_EQ(create({EGL_CONTEXT_MAJOR_VERSION, 2, EGL_CONTEXT_MINOR_VERSION, 7}), nullptr);
    EXPECT_EQ(eglGetError(), EGL_BAD_MATCH);
    EXPECT_EQ(create({EGL_WIDTH, 1}), nullptr);
    EXPECT_EQ(eglGetError(), EGL_BAD_ATTRIBUTE);
    EXPECT_FALSE(eglDestroySurface(display, this));
    EXPECT_EQ(eglGetError(), EGL_BAD_SURFACE);
    const EGLint huge[] = {EGL_WIDTH, 1 << 30, EGL_HEIGHT, 1 << 30, EGL_NONE};
    EXPECT_EQ(eglCreatePbufferSurface(display, choose({}), huge), nullptr);
    EXPECT_EQ(eglGetError(), EGL_BAD_ALLOC);
}

TEST_F(Egl, SurfacesHaveTheirConfigsAlphaAndColourSpace)
{
    eglBindAPI(EGL_OPENGL_ES_API);
    EGLContext context = create({EGL_CONTEXT_MAJOR_VERSION, 3});
    EGLSurface opaque = pbuffer(choose({EGL_RED_SIZE, 8}));
    ASSERT_TRUE(eglMakeCurrent(display, opaque, opaque, context));
    EXPECT_EQ(clear_and_read(0.2f), 0xff000033);
    EGLSurface srgb = pbuffer(choose({EGL_ALPHA_SIZE, 8, EGL_SAMPLES, 4}), EGL_GL_COLORSPACE_SRGB);
    ASSERT_TRUE(eglMakeCurrent(display, srgb, srgb, context));
    EXPECT_NEAR(clear_and_read(0.2f), 124, 1);
}

TEST_F(Egl, WhatIsCurrentOutlivesItsDestruction)
{
    EGLConfig config = choose({EGL_ALPHA_SIZE, 8});
    EGLSurface surface = pbuffer(config);
    EGLContext context = create({}, config);
    ASSERT_TRUE(eglMakeCurrent(display, surface, surface, context));
    eglDestroySurface(display, surface);
    eglDestroyContext(display, context);
    eglTerminate(display);
    EXPECT_EQ(clear_and_read(1), 0xff);
}

TEST_F(Egl, AContextIsCurrentOnOneThread)
{
    EGLContext context = create();
    ASSERT_TRUE(eglMakeCurrent(display, nullptr, nullptr, context));
    std::thread([&] {
        EXPECT_FALSE(eglMakeCurrent(display, nullptr, nullptr, context));
        EXPECT_EQ(eglGetError(), EGL_BAD_ACCESS);
    }).join();
}

TEST_F(Egl, AProgramMayExitWhileTheDeviceWorks)
{
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto draw_and_exit = [&] {
        EGLSurface surface = pbuffer(choose({}));
        eglMakeCurrent(display, surface, surface, create());
        for (const GLenum feature : {GL_BLEND, GL_LIGHTING, GL_FOG}) {
            glEnable(feature);
            glRectf(-1, -1, 1, 1);
            glFlush();
        }
        std::exit(0);
    };
    EXPECT_EXIT(draw_and_exit(), testing::ExitedWithCode(0), "");
}

TEST_F(Egl, FencesSignal)
{
    ASSERT_TRUE(eglMakeCurrent(display, nullptr, nullptr, create()));
    EGLSync sync = eglCreateSync(display, EGL_SYNC_FENCE, nullptr);
    EXPECT_EQ(eglClientWaitSync(display, sync, 0, EGL_FOREVER), EGL_CONDITION_SATISFIED);
    EXPECT_TRUE(eglDestroySync(display, sync));
}

} // namespace
