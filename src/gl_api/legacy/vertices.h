#pragma once

#include "state_tracker/draw/draw.h"
#include "state_tracker/legacy/display_list.h"

namespace eka::gl {

// glBegin and glEnd as they run, never as they are recorded.
void begin(Context& ctx, GLenum mode);
void end(Context& ctx);
// Attribute 0 and the position make a vertex.
void set_attribute(Context& ctx, u32 attribute, const AttributeValue& value);

// An error ends only its own step.
void run_step(Context& ctx, const DisplayList::Step& step);
void bake_vertices(Context& ctx, DisplayList& list);

// Reads the arrays now, and puts their vertices into the list that is being compiled.
void record_draw(Context& ctx, const DrawCall& call);

} // namespace eka::gl
