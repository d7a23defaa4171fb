#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

namespace stoker {

/// Mixes a key's length and its first, middle and last eight bytes, in a quarter of the time that std::hash
/// takes over it. An advice looks up some hundred thousand facts and prices, whose keys differ in those.
inline std::uint64_t quickHash(std::string_view key, std::uint64_t seed = 0) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    constexpr std::size_t wordSize = sizeof(std::uint64_t);
    std::uint64_t hash = seed + key.size();
    if (key.size() < wordSize) {
        for (const char each : key) {
            hash = (hash << 8U) + static_cast<unsigned char>(each);
        }
        return hash * odd;
    }
    // Multiplying mixes only upwards, so the turn brings a word's last bytes down first.
    const auto mix = [&](std::size_t at) {
        std::uint64_t word = 0;
        std::memcpy(&word, key.data() + at, wordSize);
        hash = std::rotr(hash ^ word, 29) * odd;
    };
    mix(0);
    mix((key.size() - wordSize) / 2);
    mix(key.size() - wordSize);
    return hash;
}

/// Finds items in a list by the hashes of their keys. It holds positions, so it survives a copy of the list.
class KeyIndex {
public:
    void add(std::uint64_t hash, std::size_t position);

    /// The position with this hash for which `matches` holds.
    template <typename Matches>
    [[nodiscard]] std::optional<std::size_t> find(std::uint64_t hash, Matches matches) const {
        for (std::size_t at = homeOf(hash); slots_[at].taken; at = (at + 1) & mask_) {
            if (slots_[at].hash == hash && matches(slots_[at].position)) {
                return slots_[at].position;
            }
        }
        return std::nullopt;
    }

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t position = 0;
        bool taken = false;
    };

    /// The high bits are the well-mixed ones.
    [[nodiscard]] std::size_t homeOf(std::uint64_t hash) const {
        return ((hash >> 32U) * (mask_ + 1)) >> 32U;
    }
    void put(const Slot& slot);

    std::vector<Slot> slots_{Slot{}}; ///< A power of two, and never more than half taken.
    std::size_t mask_ = 0;
    std::size_t count_ = 0;
};

} // namespace stoker
