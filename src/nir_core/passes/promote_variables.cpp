// Each leaf of a promotable temporary is a *cell*. Control flow is structured, so no dominance frontiers are needed: a
// construct gets a phi for every cell that it stores to. Cells that live wholly within one section, as most do, get
// none outside it; remove_dead_code takes the other phis that nothing reads.

#include "nir_core/builder.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/structure.h"
#include "nir_core/validate.h"

#include <algorithm>

namespace eka::nir {
namespace {

constexpr u32 max_leaves = 512;
// An edge has at most 65,535 arguments, and earlier rounds may have given it some.
constexpr u32 max_merged_cells = 16384;
constexpr u32 none = ~0u;

struct Place {
    u32 variable = none;
    u32 leaf = 0;
    const Type* type = nullptr;
};

struct Cell {
    ValueType type;
    const u32* initializer = nullptr;
    u32 defined_at = 0;  // The first access, where that is a store of the whole cell.
    u32 defined_end = 0; // The end of that store's section.
    u32 last_access = 0;
    u32 listed_in = 0;
    Value current; // None while it holds its initial value.

    bool is_private_to(Value construct) const { return defined_at > construct.id && last_access < defined_end; }
};

class Promotion {
public:
    explicit Promotion(Shader& shader)
        : shader_(shader), body_(shader.main()), places_(body_.size()), first_cell_(shader.variables.size(), none)
    {
    }

    bool run()
    {
        choose_variables();
        if (cells_.empty())
            return false;
        const Structure structure(body_);
        find_lifetimes(structure);
        if (!list_stored_cells())
            return false;
        Body promoted;
        promoted.reserve(body_.size());
        Builder b(shader_, *shader_.functions.front(), promoted);
        rebuild(b, structure);
        shader_.main() = std::move(promoted);
        debug_validate(shader_);
        return true;
    }

private:
    void choose_variables()
    {
        enum Verdict : u8 { unused, promotable, stays };
        std::vector<Verdict> verdicts(shader_.variables.size(), unused);
        for (const Value value : body_) {
            const Instr& instr = body_[value];
            if (instr.op == Op::deref_var) {
                const u32 id = instr.index(Index::variable);
                const Variable& variable = shader_.variables[id];
                if (variable.mode != Mode::temporary)
                    continue;
                places_[value.id] = {id, 0, variable.type};
                if (verdicts[id] == unused)
                    verdicts[id] = variable.type->leaf_count() <= max_leaves ? promotable : stays;
            } else if (instr.op == Op::deref_array || instr.op == Op::deref_struct) {
                const Place& parent = places_[instr.source(0).id];
                if (parent.variable != none && (verdicts[parent.variable] == stays || !step(parent, value)))
                    verdicts[parent.variable] = stays;
            } else if (instr.op != Op::load_deref && instr.op != Op::store_deref) {
                for (const Value source : instr.sources()) {
                    if (places_[source.id].variable != none)
                        verdicts[places_[source.id].variable] = stays;
                }
            }
        }
        for (u32 id = 0; id < verdicts.size(); ++id) {
            if (verdicts[id] != promotable)
                continue;
            const Variable& variable = shader_.variables[id];
            const u32* words = variable.initializer.empty() ? nullptr : variable.initializer.data();
            first_cell_[id] = static_cast<u32>(cells_.size());
            add_cells(*variable.type, words);
        }
    }

    // False when the step's index is unknown or out of bounds.
    bool step(const Place& parent, Value deref)
    {
        const Instr& instr = body_[deref];
        Place place = parent;
        if (instr.op == Op::deref_struct) {
            const u32 field = instr.index(Index::field);
            for (u32 i = 0; i < field; ++i)
                place.leaf += parent.type->child(i).leaf_count();
            place.type = &parent.type->child(field);
        } else {
            const Instr& index = body_[instr.source(1)];
            if (index.op != Op::constant || index.constant_bits() >= parent.type->child_count())
                return false;
            place.type = &parent.type->child(0);
            place.leaf += static_cast<u32>(index.constant_bits()) * place.type->leaf_count();
        }
        places_[deref.id] = place;
        return true;
    }

    void add_cells(const Type& type, const u32*& words)
    {
        if (type.is_vector_or_scalar() || type.is_opaque()) {
            cells_.push_back({type.value_type(), words});
            words = words ? words + type.value_type().words() : nullptr;
        }
        for (u32 i = 0; i < type.child_count(); ++i)
            add_cells(type.child(i), words);
    }

    bool is_promoted(Value deref) const
    {
        const u32 variable = places_[deref.id].variable;
        return variable != none && first_cell_[variable] != none;
    }

    Cell* cell_of(const Instr& instr)
    {
        if ((instr.op != Op::load_deref && instr.op != Op::store_deref) || !is_promoted(instr.source(0)))
            return nullptr;
        const Place& place = places_[instr.source(0).id];
        return &cells_[first_cell_[place.variable] + place.leaf];
    }

    void find_lifetimes(const Structure& structure)
    {
        std::vector<u32> section_ends{body_.size()};
        for (const Value value : body_) {
            const Instr& instr = body_[value];
            if (closes_section(instr.op))
                section_ends.pop_back();
            if (opens_section(instr.op))
                section_ends.push_back(structure.next_marker(value).id);
            Cell* cell = cell_of(instr);
            if (!cell)
                continue;
            if (cell->last_access == 0 && instr.op == Op::store_deref &&
                instr.index(Index::write_mask) == low_bits(cell->type.components)) {
                cell->defined_at = value.id;
                cell->defined_end = section_ends.back();
            }
            cell->last_access = value.id;
        }
    }

    // Fills stored_, in the order in which the constructs open.
    bool list_stored_cells()
    {
        std::vector<std::pair<Value, u32>> open;
        for (const Value value : body_) {
            const Instr& instr = body_[value];
            if (instr.op == Op::if_ || instr.op == Op::loop) {
                open.emplace_back(value, stored_.size());
                stored_.emplace_back();
            } else if (instr.op == Op::store_deref && !open.empty()) {
                if (Cell* cell = cell_of(instr))
                    stored_[open.back().second].push_back(cell);
            } else if (instr.op == Op::end_if || instr.op == Op::end_loop) {
                const Value start = open.back().first;
                std::vector<Cell*>& cells = stored_[open.back().second];
                std::erase_if(cells, [&](Cell* cell) {
                    return cell->is_private_to(start) || std::exchange(cell->listed_in, start.id) == start.id;
                });
                if (cells.size() > max_merged_cells)
                    return false;
                open.pop_back();
                if (!open.empty()) {
                    std::vector<Cell*>& outer = stored_[open.back().second];
                    outer.insert(outer.end(), cells.begin(), cells.end());
                }
            }
        }
        return true;
    }

    static Value read(Builder& b, const Cell& cell)
    {
        if (cell.current)
            return cell.current;
        return cell.initializer ? b.constant(cell.type, {cell.initializer, cell.type.words()}) : b.zero(cell.type);
    }

    struct Construct {
        std::span<Cell* const> cells;
        std::span<Cell* const> loop_cells; // Of the innermost loop.
        std::vector<Value> before;         // What an if's cells held.
    };

    void rebuild(Builder& b, const Structure& structure)
    {
        ValueMap map(body_);
        std::vector<Construct> open(1);
        std::vector<Value> arguments;
        auto next_stored = stored_.begin();

        for (u32 id = 1; id < body_.size(); ++id) {
            const Value value{id};
            const Instr& instr = body_[value];
            if (Cell* cell = cell_of(instr)) {
                if (instr.op == Op::load_deref) {
                    map[value] = read(b, *cell);
                    continue;
                }
                const u32 mask = instr.index(Index::write_mask);
                const Value stored = map[instr.source(1)];
                cell->current =
                    mask == low_bits(cell->type.components) ? stored : b.merge(read(b, *cell), stored, mask);
                continue;
            }
            if (is_promoted(value))
                continue;
            if (instr.op == Op::if_) {
                Construct construct{*next_stored++, open.back().loop_cells, {}};
                for (const Cell* cell : construct.cells)
                    construct.before.push_back(cell->current);
                open.push_back(std::move(construct));
            } else if (instr.op == Op::loop) {
                open.push_back({*next_stored, *next_stored, {}});
                ++next_stored;
            }
            if (!is_edge(instr.op)) {
                map[value] = b.emit(map.remap(instr));
                continue;
            }

            const bool is_jump = instr.op == Op::break_ || instr.op == Op::continue_;
            const std::span<Cell* const> cells = is_jump ? open.back().loop_cells : open.back().cells;
            const std::span<const Value> given = map.remap(instr).sources();
            arguments.assign(given.begin(), given.end());
            // An edge with too few arguments is one that cannot be reached.
            if (given.size() == structure.phi_count(structure.target(value))) {
                for (const Cell* cell : cells)
                    arguments.push_back(read(b, *cell));
            }
            b.emit(instr.op, {}, arguments);

            if (instr.op == Op::else_) {
                for (u32 i = 0; i < cells.size(); ++i)
                    cells[i]->current = open.back().before[i];
            } else if (!is_jump) {
                for (u32 phis = structure.phi_count(value); phis > 0; --phis) {
                    ++id;
                    map[{id}] = b.phi(body_[{id}].type);
                }
                for (Cell* cell : cells)
                    cell->current = b.phi(cell->type);
                if (!opens_section(instr.op))
                    open.pop_back();
            }
        }
    }

    Shader& shader_;
    const Body& body_;
    std::vector<Place> places_;   // By deref.
    std::vector<u32> first_cell_; // By variable.
    std::vector<Cell> cells_;
    std::vector<std::vector<Cell*>> stored_; // By construct.
};

} // namespace

bool promote_variables(Shader& shader)
{
    return Promotion(shader).run();
}

} // namespace eka::nir
