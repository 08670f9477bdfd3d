// Joins the functions of a stage's units into one.
#include "glsl_link/linker.h"
#include "nir_core/passes/optimize.h"
#include "nir_core/rewrite.h"

#include <algorithm>
#include <unordered_map>

namespace eka::glsl {
namespace {

using nir::Index;
using nir::Op;
using nir::Value;

constexpr u32 unmapped = ~0u;

struct Definition {
    u32 unit = 0;
    const nir::Function* function = nullptr;
    const Type* result = nullptr;
    u32 merged = unmapped;
};

class Combiner {
public:
    Combiner(StageLink& stage, FunctionRef<void(nir::Builder&)> store_outputs)
        : stage_(stage), shader_(stage.shader), store_outputs_(store_outputs)
    {
        for (u32 unit = 0; unit < stage.units.size(); ++unit)
            add_unit(unit);
    }

    void run()
    {
        check_recursion();
        const auto main = by_name_.find("main()");
        if (main == by_name_.end())
            fail_link("the {} shader has no `main'", name_of(stage_.stage));

        nir::Builder b(shader_, *shader_.functions[0]);
        for (u32 unit = 0; unit < stage_.units.size(); ++unit)
            copy(b, unit, stage_.units[unit]->shader.functions[0]->body);
        b.call({}, merged_function(definitions_[main->second]));
        if (stage_.stage != Stage::geometry)
            store_outputs_(b);

        while (!pending_.empty()) {
            const Definition& definition = *pending_.back();
            pending_.pop_back();
            nir::Builder callee(shader_, *shader_.functions[definition.merged]);
            copy(callee, definition.unit, definition.function->body);
        }
    }

private:
    void add_unit(u32 position)
    {
        const nir::Unit& unit = *stage_.units[position];
        shader_.arenas.insert(shader_.arenas.end(), unit.shader.arenas.begin(), unit.shader.arenas.end());
        std::vector<u32>& variables = variables_.emplace_back(unit.shader.variables.size(), unmapped);
        for (u32 i = 0; i < unit.globals.size(); ++i)
            variables[unit.globals[i].variable] = stage_.unit_globals[position][i];

        for (u32 i = 1; i < unit.functions.size(); ++i) {
            const nir::Function& function = *unit.shader.functions[i];
            if (!unit.functions[i].defined)
                continue;
            if (!by_name_.emplace(function.name, definitions_.size()).second)
                fail_link("`{}' is defined in several {} shaders", function.name, name_of(stage_.stage));
            definitions_.push_back({position, &function, unit.functions[i].result});
        }
    }

    // Removes the functions that nothing calls until none is left, or only cycles and what they call.
    void check_recursion() const
    {
        std::vector<std::vector<u32>> callees(definitions_.size());
        std::vector<u32> callers(definitions_.size()), uncalled;
        for (u32 i = 0; i < definitions_.size(); ++i) {
            const nir::Body& body = definitions_[i].function->body;
            const auto& functions = stage_.units[definitions_[i].unit]->shader.functions;
            for (const Value value : body) {
                if (body[value].op != Op::call)
                    continue;
                if (const auto callee = by_name_.find(functions[body[value].index(Index::function)]->name);
                    callee != by_name_.end())
                    ++callers[callees[i].emplace_back(callee->second)];
            }
        }
        for (u32 i = 0; i < callers.size(); ++i) {
            if (callers[i] == 0)
                uncalled.push_back(i);
        }
        for (u32 next = 0; next < uncalled.size(); ++next) {
            for (const u32 callee : callees[uncalled[next]]) {
                if (--callers[callee] == 0)
                    uncalled.push_back(callee);
            }
        }
        if (const auto left = std::ranges::find_if(callers, std::identity()); left != callers.end())
            fail_link("`{}' is reached by recursion, which GLSL forbids",
                      definitions_[left - callers.begin()].function->name);
    }

    u32 merged_function(Definition& definition)
    {
        if (definition.merged == unmapped) {
            definition.merged = static_cast<u32>(shader_.functions.size());
            nir::Function& function = *shader_.functions.emplace_back(std::make_unique<nir::Function>());
            function.name = definition.function->name;
            function.parameters = definition.function->parameters;
            function.body.reserve(definition.function->body.size());
            pending_.push_back(&definition);
        }
        return definition.merged;
    }

    u32 resolve_call(const nir::Unit& unit, u32 function)
    {
        const nir::Function& declared = *unit.shader.functions[function];
        const auto found = by_name_.find(declared.name);
        if (found == by_name_.end())
            fail_link("`{}' is called, but no {} shader defines it", declared.name, name_of(stage_.stage));
        Definition& definition = definitions_[found->second];
        if (!std::ranges::equal(declared.parameters, definition.function->parameters,
                                [](const Type* a, const Type* b) { return same_type(*a, *b); }))
            fail_link("the declaration and the definition of `{}' have different types", declared.name);
        return merged_function(definition);
    }

    // An index out of bounds is undefined, but must not reach other memory. The driver guards counters.
    static Value clamped_element(nir::Builder& b, Value array, Value index)
    {
        const Type& type = b.deref_type(array);
        if (type.innermost().base != BaseType::atomic_uint &&
            !(b.is_constant(index) && b[index].constant_bits() < type.child_count()))
            index = b.umin(index, b.imm_u32(type.child_count() - 1));
        return b.deref_array(array, index);
    }

    void copy(nir::Builder& b, u32 position, const nir::Body& body)
    {
        const nir::Unit& unit = *stage_.units[position];
        nir::copy_body(b, body, [&](nir::Builder&, const nir::Instr& instr) -> Value {
            switch (instr.op) {
            case Op::deref_var: {
                u32& merged = variables_[position][instr.index(Index::variable)];
                if (merged == unmapped)
                    merged = shader_.add_variable(unit.shader.variables[instr.index(Index::variable)]);
                return b.deref_var(merged);
            }
            case Op::deref_array: return clamped_element(b, instr.source(0), instr.source(1));
            case Op::call: return b.call(instr.sources(), resolve_call(unit, instr.index(Index::function)));
            case Op::emit_vertex: store_outputs_(b); return b.emit(instr);
            default: return b.emit(instr);
            }
        });
        if (b.body().size() > nir::max_instructions)
            fail_link("the {} shader is longer than the limit of {} instructions", name_of(stage_.stage),
                      nir::max_instructions);
    }

    StageLink& stage_;
    nir::Shader& shader_;
    FunctionRef<void(nir::Builder&)> store_outputs_;
    std::vector<std::vector<u32>> variables_; // By unit and by its variables.
    std::vector<Definition> definitions_;
    std::unordered_map<std::string_view, u32> by_name_;
    std::vector<Definition*> pending_;
};

} // namespace

void build_code(StageLink& stage, FunctionRef<void(nir::Builder&)> store_outputs)
{
    for (const Port& output : stage.outputs)
        stage.shader.variables[output.variable].mode = Mode::temporary;
    Combiner(stage, store_outputs).run();
    if (!nir::inline_functions(stage.shader))
        fail_link("the {} shader's calls nest too deeply, or expand to more than {} instructions", name_of(stage.stage),
                  nir::max_instructions);
    nir::optimize(stage.shader);
}

} // namespace eka::glsl
