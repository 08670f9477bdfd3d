#include "glsl_front/tokens/token.h"

namespace eka::glsl {

Name*& NameTable::slot_for(std::string_view text, u32 hash)
{
    for (u32 position = hash;; ++position) {
        Name*& slot = slots_[position & (slots_.size() - 1)];
        if (!slot || (slot->hash == hash && slot->text == text))
            return slot;
    }
}

Name* NameTable::intern(std::string_view text)
{
    const auto hash = static_cast<u32>(std::hash<std::string_view>()(text));
    Name*& slot = slot_for(text, hash);
    if (slot)
        return slot;

    Name* const name = slot = arena_.make<Name>(text, hash);
    if (++count_ * 2 > slots_.size()) {
        for (Name* old : std::exchange(slots_, std::vector<Name*>(slots_.size() * 4))) {
            if (old)
                slot_for(old->text, old->hash) = old;
        }
    }
    return name;
}

} // namespace eka::glsl
