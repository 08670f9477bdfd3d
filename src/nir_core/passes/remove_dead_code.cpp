// Marks from the effects backwards, so that cycles of phis die too. A loop always stays, since it may never end.

#include "nir_core/passes/optimize.h"
#include "nir_core/structure.h"
#include "nir_core/validate.h"

#include <algorithm>

namespace eka::nir {
namespace {

constexpr u32 no_temporary = ~0u;

class Liveness {
public:
    explicit Liveness(const Shader& shader)
        : shader_(shader), body_(shader.main()), structure_(body_), nodes_(body_.size()),
          stores_(shader.variables.size())
    {
        nodes_[0].live = true;
        link_nodes();
        while (!worklist_.empty()) {
            const Value value = worklist_.back();
            worklist_.pop_back();
            propagate(value);
        }
    }

    bool all_live() const { return live_count_ + 1 == body_.size(); }

    Body live_code() const
    {
        Body kept;
        kept.reserve(live_count_ + 1);
        ValueMap map(body_);
        std::vector<Value> arguments;
        for (const Value value : body_) {
            if (!nodes_[value.id].live)
                continue;
            const Instr& instr = map.remap(body_[value]);
            std::span<const Value> sources = instr.sources();
            if (is_edge(instr.op)) {
                const u32 first_phi = structure_.target(value).id + 1;
                arguments.clear();
                for (u32 i = 0; i < sources.size(); ++i) {
                    if (nodes_[first_phi + i].live)
                        arguments.push_back(sources[i]);
                }
                sources = arguments;
            }
            map[value] = kept.append(instr.op, instr.type, sources, instr.indices());
        }
        return kept;
    }

private:
    struct Node {
        Value needs;      // The start of the construct around it, or a phi's marker.
        Value first_edge; // Of a marker.
        Value next;       // The next edge to the same marker, or the next store to the same temporary.
        bool live = false;
    };

    u32 temporary_of(Value deref) const
    {
        const Instr& root = deref_root(body_, deref);
        if (root.op != Op::deref_var || shader_.variables[root.index(Index::variable)].mode != Mode::temporary)
            return no_temporary;
        return root.index(Index::variable);
    }

    void link_nodes()
    {
        std::vector<Value> open(1);
        Value last_marker;
        for (const Value value : body_) {
            const Instr& instr = body_[value];
            const OpClass op_class = info_of(instr.op).op_class;
            Node& node = nodes_[value.id];
            node.needs = instr.op == Op::phi ? last_marker : open.back();
            if (op_class == OpClass::effect) {
                const u32 stored = instr.op == Op::store_deref ? temporary_of(instr.source(0)) : no_temporary;
                if (stored == no_temporary)
                    mark(value);
                else
                    node.next = std::exchange(stores_[stored], value);
            } else if (op_class == OpClass::control && instr.op != Op::phi) {
                last_marker = value;
                if (is_edge(instr.op))
                    node.next = std::exchange(nodes_[structure_.target(value).id].first_edge, value);
                if (instr.op == Op::if_ || instr.op == Op::loop)
                    open.push_back(value);
                if (instr.op == Op::end_if || instr.op == Op::end_loop)
                    open.pop_back();
                if (instr.op != Op::if_ && instr.op != Op::else_ && instr.op != Op::end_if)
                    mark(value);
            }
        }
    }

    void mark(Value value)
    {
        if (std::exchange(nodes_[value.id].live, true))
            return;
        ++live_count_;
        worklist_.push_back(value);
    }

    void propagate(Value value)
    {
        const Instr& instr = body_[value];
        const Value needs = nodes_[value.id].needs;
        mark(needs);
        if (instr.op == Op::phi) {
            const u32 position = value.id - needs.id - 1;
            for (Value edge = nodes_[needs.id].first_edge; edge; edge = nodes_[edge.id].next) {
                if (position < body_[edge].source_count)
                    mark(body_[edge].source(position));
            }
            return;
        }
        if (instr.op == Op::if_ || instr.op == Op::else_)
            mark(structure_.next_marker(value));
        if (is_edge(instr.op))
            return;
        for (const Value source : instr.sources()) {
            mark(source);
            if (body_[source].type.scalar == Scalar::deref && instr.op != Op::store_deref &&
                instr.type.scalar != Scalar::deref)
                mark_stores_to(temporary_of(source));
        }
    }

    void mark_stores_to(u32 temporary)
    {
        if (temporary == no_temporary)
            return;
        for (Value store = std::exchange(stores_[temporary], {}); store; store = nodes_[store.id].next)
            mark(store);
    }

    const Shader& shader_;
    const Body& body_;
    const Structure structure_;
    std::vector<Node> nodes_;
    std::vector<Value> stores_; // By variable: the last store that is still waiting for a reader.
    std::vector<Value> worklist_;
    u32 live_count_ = 0;
};

} // namespace

bool remove_dead_code(Shader& shader)
{
    const Liveness liveness(shader);
    if (liveness.all_live())
        return false;
    shader.main() = liveness.live_code();
    debug_validate(shader);
    return true;
}

bool remove_unused_temporaries(Shader& shader)
{
    const Body& body = shader.main();
    std::vector<u32> numbers(shader.variables.size());
    for (const Value value : body) {
        if (body[value].op == Op::deref_var)
            numbers[body[value].index(Index::variable)] = 1;
    }
    u32 kept = 0;
    bool renumbered = false;
    for (u32 id = 0; id < numbers.size(); ++id) {
        if (!numbers[id] && shader.variables[id].mode == Mode::temporary)
            continue;
        renumbered |= numbers[id] && kept != id;
        shader.variables[kept] = shader.variables[id];
        numbers[id] = kept++;
    }
    shader.variables.resize(kept);

    if (renumbered) {
        Body copy;
        copy.reserve(body.size());
        for (const Value value : body) {
            const Instr& instr = body[value];
            const bool names_variable = instr.op == Op::deref_var;
            copy.append(instr.op, instr.type, instr.sources(),
                        names_variable ? std::span(&numbers[instr.index(Index::variable)], 1) : instr.indices());
        }
        shader.main() = std::move(copy);
    }
    return kept != numbers.size();
}

} // namespace eka::nir
