#include <gtest/gtest.h>

// After GoogleTest, which uses words that Xlib defines as macros.
#include <GL/glx.h>
#include <X11/Xutil.h>

namespace {

class Glx : public testing::Test {
protected:
    void SetUp() override
    {
        if (!display)
            GTEST_SKIP() << "there is no X server";
    }
    void TearDown() override
    {
        if (!context)
            return;
        glXMakeCurrent(display, None, nullptr);
        glXDestroyContext(display, context);
    }
    ~Glx() override
    {
        if (display)
            XCloseDisplay(display);
    }

    void open_window(std::vector<int> attributes)
    {
        attributes.insert(attributes.end(), {GLX_RGBA, None});
        XVisualInfo* visual = glXChooseVisual(display, 0, attributes.data());
        ASSERT_TRUE(visual);
        const Window root = DefaultRootWindow(display);
        XSetWindowAttributes settings{.override_redirect = True,
                                      .colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
        window = XCreateWindow(display, root, 0, 0, 8, 8, 0, visual->depth, InputOutput, visual->visual,
                               CWOverrideRedirect | CWColormap | CWBorderPixel, &settings);
        XMapRaised(display, window);
        context = glXCreateContext(display, visual, nullptr, True);
        XFree(visual);
        ASSERT_TRUE(glXMakeCurrent(display, window, context));
    }
    static void clear(float red, float green)
    {
        glClearColor(red, green, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    unsigned long shown_at(int x, int y) const
    {
        XImage* image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
        const unsigned long pixel = XGetPixel(image, 0, 0) & 0xffffff;
        XDestroyImage(image);
        return pixel;
    }

    Display* display = XOpenDisplay(nullptr);
    Window window = None;
    GLXContext context = nullptr;
};

TEST_F(Glx, ASwapShowsRowZeroAtTheBottom)
{
    open_window({GLX_DOUBLEBUFFER, GLX_SAMPLES, 4});
    clear(1, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 8, 1);
    clear(0, 1);
    glXSwapBuffers(display, window);
    EXPECT_EQ(shown_at(0, 0), 0xff0000);
    EXPECT_EQ(shown_at(0, 7), 0x00ff00);
}

TEST_F(Glx, BuffersFollowTheWindowsSize)
{
    open_window({GLX_DOUBLEBUFFER});
    XResizeWindow(display, window, 21, 13);
    glViewport(0, 0, 21, 13);
    clear(0, 1);
    glXSwapBuffers(display, window);
    EXPECT_EQ(shown_at(20, 12), 0x00ff00);
}

TEST_F(Glx, TheFrontBufferHoldsTheLastFrameAndShowsAtAFlush)
{
    open_window({GLX_DOUBLEBUFFER});
    clear(1, 0);
    glXSwapBuffers(display, window);
    clear(0, 0);
    glDrawBuffer(GL_FRONT);
    glColorMask(GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    clear(0, 1);
    glFlush();
    EXPECT_EQ(shown_at(0, 0), 0xffff00);
}

TEST_F(Glx, AVersionThatNeverExistedIsAnXError)
{
    static int error_code;
    const auto previous = XSetErrorHandler([](Display*, XErrorEvent* event) { return error_code = event->error_code; });
    const auto create = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    const int attributes[] = {GLX_SCREEN, 0, GLX_CONTEXT_MAJOR_VERSION_ARB, 2, GLX_CONTEXT_MINOR_VERSION_ARB, 7, None};
    EXPECT_EQ(create(display, nullptr, nullptr, True, attributes), nullptr);
    EXPECT_EQ(error_code, BadMatch);
    XSetErrorHandler(previous);
}

} // namespace
