#include "nir_core/structure.h"

namespace eka::nir {

Structure::Structure(const Body& body) : body_(body), links_(body.size())
{
    struct Open {
        Value start, section, loop;
    };
    std::vector<Open> open(1);
    for (const Value value : body) {
        switch (body[value].op) {
        case Op::if_: open.push_back({value, value, open.back().loop}); break;
        case Op::loop: open.push_back({value, value, value}); break;
        case Op::else_:
        case Op::latch: links_[std::exchange(open.back().section, value).id] = value; break;
        case Op::end_if:
        case Op::end_loop:
            links_[open.back().section.id] = value;
            links_[value.id] = open.back().start;
            open.pop_back();
            break;
        case Op::break_:
        case Op::continue_: links_[value.id] = open.back().loop; break;
        default: break;
        }
    }
}

Value Structure::target(Value edge) const
{
    switch (body_[edge].op) {
    case Op::else_:
    case Op::end_loop: return links_[edge.id];
    case Op::continue_: return next_marker(links_[edge.id]);
    case Op::break_: return next_marker(next_marker(links_[edge.id]));
    default: return edge;
    }
}

u32 Structure::phi_count(Value marker) const
{
    u32 id = marker.id + 1;
    while (id < body_.size() && body_[{id}].op == Op::phi)
        ++id;
    return id - marker.id - 1;
}

const Instr& ValueMap::remap(const Instr& instr)
{
    if (instr.source_count == 0)
        return instr;
    const std::size_t size = 2 + (instr.source_count + instr.index_count) / 2;
    if (scratch_.size() < size)
        scratch_.resize(size + 8);
    auto* copy = new (scratch_.data()) Instr(instr);
    auto* next_source = reinterpret_cast<Value*>(copy + 1);
    for (const Value source : instr.sources())
        new (next_source++) Value(values_[source.id]);
    auto* next_index = reinterpret_cast<u32*>(next_source);
    for (const u32 index : instr.indices())
        new (next_index++) u32(index);
    return *copy;
}

} // namespace eka::nir
