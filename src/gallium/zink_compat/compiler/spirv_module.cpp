#include "gallium/zink_compat/compiler/spirv_module.h"

#include <algorithm>
#include <cstring>

namespace eka::zink {
namespace {

constexpr u32 spirv_1_6 = 0x00010600;

u32 opcode_word(spv::Op op, std::size_t operands)
{
    return static_cast<u32>(operands + 1) << spv::WordCountShift | op;
}

void append(std::vector<u32>& section, spv::Op op, Words head, Words tail = {})
{
    section.push_back(opcode_word(op, head.size() + tail.size()));
    for (const u32 word : head)
        section.push_back(word);
    for (const u32 word : tail)
        section.push_back(word);
}

std::vector<u32> string_words(const char* text)
{
    std::vector<u32> words(std::strlen(text) / 4 + 1);
    std::memcpy(words.data(), text, std::strlen(text));
    return words;
}

} // namespace

void SpirvModule::require(spv::Capability capability)
{
    if (std::ranges::find(capabilities_, capability) == capabilities_.end())
        capabilities_.push_back(capability);
}

void SpirvModule::require_extension(const char* name)
{
    append(extensions_, spv::OpExtension, string_words(name));
}

void SpirvModule::execution_mode(spv::ExecutionMode mode, Words operands)
{
    append(modes_, spv::OpExecutionMode, {entry_point, mode}, operands);
}

void SpirvModule::decorate(Id target, spv::Decoration decoration, Words operands)
{
    append(decorations_, spv::OpDecorate, {target, decoration}, operands);
}

void SpirvModule::decorate_member(Id type, u32 member, spv::Decoration decoration, Words operands)
{
    append(decorations_, spv::OpMemberDecorate, {type, member, decoration}, operands);
}

Id SpirvModule::distinct_type(spv::Op op, Words operands)
{
    const Id id = new_id();
    append(globals_, op, {id}, operands);
    return id;
}

// The table holds positions in globals_, so that a lookup needs no key of its own.
Id SpirvModule::declare(spv::Op op, Id type, Words operands)
{
    const u32 head = type ? 2 : 1;
    const u32 first_word = opcode_word(op, head + operands.size());
    u64 mixed = first_word + (u64{type} << 32);
    for (const u32 word : operands)
        mixed = std::rotl(mixed * 0x9e3779b97f4a7c15, 29) ^ word;
    const u32 hash = mixed * 0x9e3779b97f4a7c15 >> 32;

    const std::size_t mask = table_.size() - 1;
    std::size_t index = hash & mask;
    for (; table_[index].id; index = (index + 1) & mask) {
        const u32* words = &globals_[table_[index].position];
        if (table_[index].hash == hash && words[0] == first_word && (!type || words[1] == type) &&
            std::equal(operands.begin(), operands.end(), words + 1 + head))
            return table_[index].id;
    }

    const Id id = new_id();
    table_[index] = {hash, static_cast<u32>(globals_.size()), id};
    const u32 result[] = {type, id};
    append(globals_, op, {result + 2 - head, head}, operands);
    if (++declared_count_ * 2 > table_.size())
        grow_table();
    return id;
}

void SpirvModule::grow_table()
{
    std::vector<Declared> grown(table_.size() * 4);
    for (const Declared& entry : table_) {
        if (!entry.id)
            continue;
        std::size_t index = entry.hash;
        while (grown[index &= grown.size() - 1].id)
            ++index;
        grown[index] = entry;
    }
    table_ = std::move(grown);
}

Id SpirvModule::variable(spv::StorageClass storage, Id pointee, Id initializer)
{
    const Id pointer = pointer_type(storage, pointee);
    const Id id = new_id();
    const bool is_local = storage == spv::StorageClassFunction;
    append(is_local ? locals_ : globals_, spv::OpVariable, {pointer, id, storage}, {&initializer, initializer != 0});
    if (!is_local)
        interface_.push_back(id);
    return id;
}

Id SpirvModule::value(spv::Op op, Id type, Words operands)
{
    const Id id = new_id();
    append(code_, op, {type, id}, operands);
    return id;
}

void SpirvModule::statement(spv::Op op, Words operands)
{
    append(code_, op, operands);
}

std::vector<u32> SpirvModule::finish(spv::ExecutionModel model, Id first_label)
{
    const Id void_type = type(spv::OpTypeVoid);
    const Id function_type = type(spv::OpTypeFunction, {void_type});

    std::vector<u32> words;
    words.reserve(256 + decorations_.size() + globals_.size() + locals_.size() + code_.size());
    const auto add = [&](Words section) { words.insert(words.end(), section.begin(), section.end()); };
    add({spv::MagicNumber, spirv_1_6, 0, next_id_, 0});
    for (const u32 capability : capabilities_)
        append(words, spv::OpCapability, {capability});
    add(extensions_);
    append(words, spv::OpExtInstImport, {glsl_instructions}, string_words("GLSL.std.450"));
    append(words, spv::OpMemoryModel, {spv::AddressingModelLogical, spv::MemoryModelGLSL450});
    const std::vector<u32> name = string_words("main");
    append(words, spv::OpEntryPoint, {model, entry_point, name[0], name[1]}, interface_);
    add(modes_);
    add(decorations_);
    add(globals_);
    append(words, spv::OpFunction, {void_type, entry_point, spv::FunctionControlMaskNone, function_type});
    append(words, spv::OpLabel, {first_label});
    add(locals_);
    add(code_);
    append(words, spv::OpFunctionEnd, {});
    return words;
}

} // namespace eka::zink
