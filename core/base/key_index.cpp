#include "core/base/key_index.h"

#include <utility>

namespace stoker {

void KeyIndex::add(std::uint64_t hash, std::size_t position) {
    if (++count_ * 2 > slots_.size()) {
        const std::vector<Slot> earlier = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
        mask_ = slots_.size() - 1;
        for (const Slot& slot : earlier) {
            if (slot.taken) {
                put(slot);
            }
        }
    }
    put({hash, static_cast<std::uint32_t>(position), true});
}

void KeyIndex::put(const Slot& slot) {
    std::size_t at = homeOf(slot.hash);
    while (slots_[at].taken) {
        at = (at + 1) & mask_;
    }
    slots_[at] = slot;
}

} // namespace stoker
