#pragma once

#include "core/base/units.h"

#include <cstddef>
#include <cstdint>

// What a listing may hold at most. Each lies far above real use; docs/listings.md states them.
namespace stoker::listing {

/// Of a line, of a table's row and of one JSON value. An S3 key has at most 1,024 bytes.
inline constexpr std::size_t longestLine = 1'000'000;
inline constexpr std::size_t deepestJson = 64;
inline constexpr std::size_t mostInventoryParts = 100'000;
inline constexpr Bytes largestManifest = 30 * units::MB;

/// Some 20 billion rows of an inventory.
inline constexpr std::uint64_t mostUnpackedBytes = 4'000'000'000'000;
/// Listings shrink 5 to 50 times. The ratio is checked once `unpackedBeforeRatio` bytes have come out.
inline constexpr std::uint64_t highestPackingRatio = 500;
inline constexpr std::uint64_t unpackedBeforeRatio = 100'000'000;

} // namespace stoker::listing
