// gl-bench measures whichever GL driver it runs on, and prints "name, wall ns, CPU ns" rows, tab-separated.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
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

// Only the rows whose name contains `filter`.
void measure_draws(const std::string& filter, double seconds_per_row);
// Standard input has, for each program, "name shader_count\n" and then "stage size\n" and the source of each shader.
void measure_compiles();
