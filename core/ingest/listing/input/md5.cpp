#include "core/ingest/listing/input/md5.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <utility>

namespace stoker::listing {
namespace {

using Md5State = std::array<std::uint32_t, 4>;
using Md5Words = std::array<std::uint32_t, 16>;
using Md5Sines = std::array<std::uint32_t, 64>;

Md5Sines md5Sines() {
    Md5Sines sines{};
    double angle = 0;
    for (std::uint32_t& sine : sines) {
        sine = static_cast<std::uint32_t>(std::abs(std::sin(++angle)) * 0x1p32);
    }
    return sines;
}

/// A template, so that the 64 steps unroll with their constants in place.
template <std::size_t Step>
void md5Step(Md5State& state, const Md5Words& words, const Md5Sines& sines) {
    constexpr std::size_t round = Step / 16;
    constexpr std::array<int, 16> turns{7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21};
    constexpr std::array<std::size_t, 4> order{Step, 5 * Step + 1, 3 * Step + 5, 7 * Step};
    const auto [a, b, c, d] = state;
    const Md5State mixes{(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
    const std::uint32_t sum = a + sines[Step] + words[order[round] % 16] + mixes[round];
    state = {d, b + std::rotl(sum, turns[4 * round + Step % 4]), b, c};
}

} // namespace

void Md5::mixBlock() {
    static const Md5Sines sines = md5Sines();
    Md5Words words{};
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto byte = [&](std::size_t at) {
            return std::uint32_t{static_cast<unsigned char>(block_[4 * index + at])} << (8 * at);
        };
        words[index] = byte(0) | byte(1) | byte(2) | byte(3);
    }
    Md5State mixed = state_;
    [&]<std::size_t... Steps>(std::index_sequence<Steps...>) {
        (md5Step<Steps>(mixed, words, sines), ...);
    }(std::make_index_sequence<64>());
    for (std::size_t index = 0; index < state_.size(); ++index) {
        state_[index] += mixed[index];
    }
}

void Md5::add(std::string_view bytes) {
    while (!bytes.empty()) {
        const std::size_t filled = length_ % block_.size();
        const std::size_t count = bytes.copy(&block_[filled], block_.size() - filled);
        bytes.remove_prefix(count);
        length_ += count;
        if (filled + count == block_.size()) {
            mixBlock();
        }
    }
}

std::string Md5::digest() const {
    std::string padding = "\x80";
    padding.resize((119 - length_ % 64) % 64 + 1, '\0');
    for (unsigned shift = 0; shift < 64; shift += 8) {
        padding += static_cast<char>((length_ * 8) >> shift);
    }
    Md5 padded = *this;
    padded.add(padding);
    std::string text;
    for (const std::uint32_t word : padded.state_) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            text += fmt::format("{:02x}", (word >> shift) & 0xFFU);
        }
    }
    return text;
}

} // namespace stoker::listing
