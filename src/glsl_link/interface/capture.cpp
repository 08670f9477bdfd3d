// Transform feedback.
#include "glsl_link/deref_path.h"
#include "glsl_link/interface/interface.h"

#include <algorithm>
#include <charconv>

namespace eka::glsl {
namespace {

struct Part {
    const Type* type = nullptr;
    std::span<PortLeaf> leaves;
};

// Follows ".field" and "[index]" steps. The type is null when they lead nowhere.
Part follow(Part part, std::string_view steps)
{
    while (!steps.empty()) {
        const Type& type = *part.type;
        const std::string_view step = steps.substr(0, steps.find_first_of(".[", 1));
        steps.remove_prefix(step.size());
        u32 child = ~0u;
        if (step[0] == '.')
            child = static_cast<u32>(std::ranges::find(type.fields, step.substr(1), &nir::Field::name) -
                                     type.fields.begin());
        else if (step[0] != '[' ||
                 std::string_view(std::from_chars(step.begin() + 1, step.end(), child).ptr, step.end()) != "]")
            return {};
        if (child >= (step[0] == '.' ? type.fields.size() : type.length))
            return {};
        part = {&type.child(child), part.leaves.subspan(first_leaf_of(type, child), type.child(child).leaf_count())};
    }
    return part;
}

Part find_output(StageLink& stage, const std::string& name)
{
    for (Port& port : stage.outputs) {
        const Part whole{port.type, port.leaves};
        const std::string_view root = port.shared->name();
        Part part;
        if (port.shared->is_block() && port.shared->variable.name.empty())
            part = follow(whole, '.' + name);
        if (!part.type && name.starts_with(root))
            part = follow(whole, std::string_view(name).substr(root.size()));
        if (part.type)
            return part;
    }
    fail_link("the captured varying `{}' is not an output of the {} shader", name, name_of(stage.stage));
}

// Gives the number of words.
u32 mark(const Part& part, std::string_view name)
{
    if (!(part.type->is_array() ? part.type->element : part.type)->is_numeric_or_bool())
        fail_link("`{}' is a `{}', so only its parts can be captured", name, name_of(*part.type));
    u32 words = 0;
    for (PortLeaf& leaf : part.leaves) {
        if (std::exchange(leaf.captured, true))
            fail_link("`{}' is captured twice", name);
        words += leaf.words();
    }
    return words;
}

u32 skipped_words(std::string_view name)
{
    constexpr std::string_view prefix = "gl_SkipComponents";
    const bool skips =
        name.size() == prefix.size() + 1 && name.starts_with(prefix) && name.back() >= '1' && name.back() <= '4';
    return skips ? name.back() - '0' : 0;
}

} // namespace

std::vector<CapturedLeaves> mark_captured_outputs(Linker& linker, StageLink* stage)
{
    LinkedProgram& program = linker.program;
    const nir::Limits& limits = linker.limits;
    const bool separately = program.capture_separately = linker.request.capture_separately;
    const u32 word_limit =
        separately ? limits.stream_out_separate_components : limits.stream_out_interleaved_components;
    std::vector<CapturedLeaves> captured;
    u32 buffer = 0;
    for (const std::string& name : linker.request.captured_varyings) {
        if (!stage)
            fail_link("varyings are captured, but the program has no vertex or geometry shader");
        if (buffer >= std::min<std::size_t>(limits.stream_out_buffers, program.capture_strides.size()))
            fail_link("the captured varyings need more than the limit of {} buffers", limits.stream_out_buffers);

        u32& stride = program.capture_strides[buffer];
        u32 words = skipped_words(name);
        CapturedVarying& varying = program.captured_varyings.emplace_back(name, nullptr, words, buffer, stride);
        const bool ends_buffer = name == "gl_NextBuffer";
        if ((words || ends_buffer) && separately)
            fail_link("`{}' needs GL_INTERLEAVED_ATTRIBS", name);
        if (!words && !ends_buffer) {
            const Part part = find_output(*stage, name);
            words = mark(part, name);
            varying.type = &part.type->innermost();
            varying.size = part.type->flat_length();
            captured.push_back({part.leaves, buffer, stride});
        }
        stride += 4 * words;
        if (stride / 4 > word_limit)
            fail_link("with `{}', a capture buffer needs more than the limit of {} components", name, word_limit);
        buffer += separately || ends_buffer;
    }
    return captured;
}

void list_captured_slots(Linker& linker, std::span<const CapturedLeaves> captured)
{
    for (auto [leaves, buffer, offset] : captured) {
        for (const PortLeaf& leaf : leaves) {
            for (u32 position = leaf.position, end = position + leaf.words(); position < end;) {
                const u32 count = std::min(end - position, 4 - position % 4);
                linker.program.captured_slots.push_back({static_cast<u8>(position / 4), static_cast<u8>(position % 4),
                                                         static_cast<u8>(count), static_cast<u8>(buffer), offset});
                position += count;
                offset += 4 * count;
            }
        }
    }
}

} // namespace eka::glsl
