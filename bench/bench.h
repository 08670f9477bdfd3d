// gl-bench measures whichever GL driver it runs on, and prints "name, wall ns, CPU ns" rows, tab-separated.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <functional>
#include <string>
#include <utility>
#include <vector>

// Wall time, and CPU time over all the process's threads.
class Stopwatch {
public:
    Stopwatch();
    // Prints the time since construction, divided by `count`.
    void report(const std::string& name, double count) const;
    double wall_seconds() const;

private:
    double wall_, cpu_;
};

using Sources = std::vector<std::pair<GLenum, std::string>>;

// Zero when it does not compile and link.
GLuint build_program(const Sources& sources);

// Which rows to time, and for how long each.
struct Rows {
    std::string filter; // Part of the name.
    double seconds;

    // Times frames of `calls` calls to `step`, which is given each call's number, and reports the time for one.
    template <typename Step>
    void measure(const std::string& name, unsigned calls, const Step& step) const
    {
        measure_frames(name, calls, [&] {
            for (unsigned i = 0; i < calls; ++i)
                step(i);
        });
    }

private:
    void measure_frames(const std::string& name, unsigned calls, const std::function<void()>& frame) const;
};

void measure_draws(const Rows& rows);
void measure_transfers(const Rows& rows);
// Standard input has, for each program, "name shader_count\n" and then "stage size\n" and the source of each shader.
void measure_compiles();
