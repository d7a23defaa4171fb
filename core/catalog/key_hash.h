#pragma once

#include <absl/base/attributes.h>
#include <absl/numeric/int128.h>

#include <cstdint>
#include <cstring>
#include <string_view>

namespace stoker::inline catalog {

/// Mixes a key eight bytes at a time, which is far quicker than absl::Hash. An advice looks up some hundred
/// thousand facts and prices.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline std::uint64_t quickHash(std::string_view key, std::uint64_t seed = 0) {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    constexpr std::size_t wordSize = sizeof(std::uint64_t);
    std::uint64_t hash = seed + key.size();
    // Multiplying mixes only upwards, so the product's upper half is folded down.
    const auto mix = [&](std::uint64_t word) {
        const absl::uint128 product = absl::uint128(hash ^ word) * odd;
        hash = absl::Uint128High64(product) ^ absl::Uint128Low64(product);
    };
    std::uint64_t word = 0;
    if (key.size() < wordSize) {
        for (const char each : key) {
            word = (word << 8U) + static_cast<unsigned char>(each);
        }
        mix(word);
        return hash;
    }
    const auto mixAt = [&](std::size_t at) {
        std::memcpy(&word, key.data() + at, wordSize);
        mix(word);
    };
    for (std::size_t at = 0; at + wordSize < key.size(); at += wordSize) {
        mixAt(at);
    }
    mixAt(key.size() - wordSize);
    return hash;
}

template <std::size_t Width>
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool haveSameEnds(std::string_view a, std::string_view b) {
    const std::size_t last = a.size() - Width;
    return std::memcmp(&a.front(), &b.front(), Width) == 0 && std::memcmp(&a[last], &b[last], Width) == 0;
}

/// As `==`, but without a call of memcmp for the short keys that most are.
ABSL_ATTRIBUTE_ALWAYS_INLINE inline bool isSameKey(std::string_view a, std::string_view b) {
    const std::size_t size = a.size();
    if (size != b.size()) {
        return false;
    }
    if (size >= 8) {
        return haveSameEnds<8>(a, b) && (size <= 16 || a == b);
    }
    if (size >= 4) {
        return haveSameEnds<4>(a, b);
    }
    return size >= 2 ? haveSameEnds<2>(a, b) : size == 0 || a[0] == b[0];
}

} // namespace stoker::inline catalog
