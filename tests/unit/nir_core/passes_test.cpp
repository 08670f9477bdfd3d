#include "nir_core/passes/lower_atomics_to_ssbo.h"
#include "nir_core/passes/optimize.h"
#include "unit/nir_core/nir_testing.h"

namespace eka::nir {
namespace {

bool inline_and_optimize(Shader& shader)
{
    const bool inlined = inline_functions(shader);
    optimize(shader);
    return inlined;
}

TEST(Optimize, TurnsALoopCounterIntoPhis)
{
    expect_rewrite(inline_and_optimize, R"(
        vertex {
            temporary uint @i
            %i = deref deref_var @i
            %limit = u32 load_vertex_id
            loop
                %now = u32 load_deref %i
                %done = bool uge %now, %limit
                if %done
                    break
                else
                end_if
            latch
                %old = u32 load_deref %i
                %one = u32 constant 1
                %new = u32 iadd %old, %one
                store_deref %i, %new, write_mask=1
            end_loop
            %last = u32 load_deref %i
            store_output %last, location=32
        })",
                   R"(
        vertex {
            %limit = u32 load_vertex_id
            %zero = u32 constant 0
            loop %zero
                %now = u32 phi
                %done = bool uge %now, %limit
                if %done
                    break %now
                else
                end_if
            latch %now
                %old = u32 phi
                %one = u32 constant 1
                %new = u32 iadd %old, %one
            end_loop %new
            %last = u32 phi
            store_output %last, location=32
        })");
}

TEST(Optimize, DropsTheBranchThatAConstantArgumentRulesOut)
{
    expect_rewrite(inline_and_optimize, R"(
        fragment {
            temporary bool @wanted = 1
            function @maybe_discard (bool) {
                %p = deref deref_param parameter=0
                %keep = bool load_deref %p
                if %keep
                    return
                else
                end_if
                discard
            }
            %v = deref deref_var @wanted
            call %v, @maybe_discard
        })",
                   "fragment {}");
}

TEST(Optimize, AReturnLeavesEveryLoop)
{
    expect_rewrite(inline_and_optimize, R"(
        fragment {
            %c = bool load_front_face
            loop
                if %c
                    return
                else
                end_if
                break
            latch
            end_loop
            discard
        })",
                   R"(
        fragment {
            %false = bool constant false
            %c = bool load_front_face
            loop %false
                %flag = bool phi
                if %c
                    %true = bool constant true
                    break %true
                else
                end_if
                break %flag
            latch
            end_loop
            %returned = bool phi
            %go_on = bool bnot %returned
            if %go_on
                discard
            else
            end_if
        })");
}

TEST(PromoteVariables, LeavesIndirectlyIndexedArrays)
{
    expect_unchanged(promote_variables, R"(
        vertex {
            temporary float[2] @table = 1, 2
            %table = deref deref_var @table
            %i = u32 load_vertex_id
            %element = deref deref_array %table, %i
            %x = f32 load_deref %element
            store_output %x, location=32
        })");
}

TEST(RemoveDeadCode, TakesUnreadStoresAndTheirBranches)
{
    expect_rewrite(remove_dead_code, R"(
        fragment {
            temporary bool @unread
            %c = bool load_front_face
            if %c
                %v = deref deref_var @unread
                store_deref %v, %c, write_mask=1
            else
            end_if
        })",
                   "fragment {}");
}

TEST(LowerAtomicsToSsbo, AddsRangeBaseAndTheBindingRemainder)
{
    expect_rewrite([](Shader& shader) { return lower_atomics_to_ssbo(shader, 3); }, R"(
        vertex {
            %offset = u32 constant 4
            %new = u32 counter_atomic %offset, base=1, range_base=8, atomic=pre_decrement
            memory_barrier memory=counters
            %read = u32 counter_read %offset, base=1, range_base=8
            %both = u32x2 vec %new, %read
            store_output %both, location=32
        })",
                   R"(
        vertex {
            %offset = u32 constant 12
            %remainder = u32 load_counter_buffer_offset base=1
            %address = u32 iadd %remainder, %offset
            %step = u32 constant -1
            %old = u32 ssbo_atomic %address, %step, base=4, atomic=add
            %new = u32 iadd %old, %step
            memory_barrier memory=buffers
            %read = u32 load_ssbo %address, base=4, coherent=1
            %both = u32x2 vec %new, %read
            store_output %both, location=32
        })");
}

} // namespace
} // namespace eka::nir
