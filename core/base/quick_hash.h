#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace stoker {

/// Mixes a key's length and its first, middle and last eight bytes, in a quarter of the time that std::hash
/// takes over it. An advice looks up some hundred thousand facts and prices, whose keys differ in those.
inline std::size_t quickHash(std::string_view key, std::uint64_t seed = 0) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    constexpr std::size_t wordSize = sizeof(std::uint64_t);
    std::uint64_t hash = seed + key.size();
    if (key.size() < wordSize) {
        for (const char each : key) {
            hash = (hash << 8U) + static_cast<unsigned char>(each);
        }
        return static_cast<std::size_t>(hash * odd);
    }
    const auto mix = [&](std::size_t at) {
        std::uint64_t word = 0;
        std::memcpy(&word, key.data() + at, wordSize);
        hash = (hash ^ word) * odd;
    };
    mix(0);
    mix((key.size() - wordSize) / 2);
    mix(key.size() - wordSize);
    return static_cast<std::size_t>(hash);
}

} // namespace stoker
