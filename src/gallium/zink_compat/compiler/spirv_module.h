// Collects the sections of a SPIR-V module, and declares each type and constant once.
#pragma once

#include "util/integers.h"

#include <array>
#include <initializer_list>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <vector>

namespace eka::zink {

using Id = u32;

// A view of operands that can be written as a braced list.
struct Words : std::span<const u32> {
    Words() = default;
    Words(std::initializer_list<u32> words) : span(words.begin(), words.size()) {}
    Words(const u32* words, std::size_t count) : span(words, count) {}
    Words(const std::vector<u32>& words) : span(words) {}
};

class SpirvModule {
public:
    static constexpr Id entry_point = 1;
    static constexpr Id glsl_instructions = 2;

    Id new_id() { return next_id_++; }
    void require(spv::Capability capability);
    void require_extension(const char* name);
    void execution_mode(spv::ExecutionMode mode, Words operands = {});
    void decorate(Id target, spv::Decoration decoration, Words operands = {});
    void decorate_member(Id type, u32 member, spv::Decoration decoration, Words operands = {});

    Id type(spv::Op op, Words operands = {}) { return declare(op, 0, operands); }
    // For a type that will be decorated.
    Id distinct_type(spv::Op op, Words operands);
    Id pointer_type(spv::StorageClass storage, Id pointee) { return type(spv::OpTypePointer, {storage, pointee}); }
    Id constant(spv::Op op, Id type, Words operands = {}) { return declare(op, type, operands); }
    Id variable(spv::StorageClass storage, Id pointee, Id initializer = 0);

    // These append to the entry point's body.
    Id value(spv::Op op, Id type, Words operands);
    void statement(spv::Op op, Words operands = {});
    // For operands that are known only later.
    std::size_t code_size() const { return code_.size(); }
    u32 code_at(std::size_t position) const { return code_[position]; }
    void patch(std::size_t position, u32 word) { code_[position] = word; }

    // The body starts in the block `first_label`, and must have been terminated.
    std::vector<u32> finish(spv::ExecutionModel model, Id first_label);

private:
    Id declare(spv::Op op, Id type, Words operands);
    void grow_table();

    struct Declared {
        u32 hash = 0;
        u32 position = 0; // In globals_.
        Id id = 0;
    };

    Id next_id_ = 3;
    std::vector<u32> capabilities_{spv::CapabilityShader};
    std::vector<u32> extensions_, modes_, decorations_, globals_, locals_, code_, interface_;
    std::vector<Declared> table_ = std::vector<Declared>(128);
    u32 declared_count_ = 0;
};

} // namespace eka::zink
