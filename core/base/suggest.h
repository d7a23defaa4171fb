#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace stoker {

/// The known word that `typed` most likely misspells, if any is close. Case does not count.
std::optional<std::string> closestWord(std::string_view typed, std::span<const std::string> known);

/// A remedy for an unknown word: "Did you mean X?", else the choices if they are few, else `otherwise`.
std::string didYouMean(std::string_view typed, std::span<const std::string> known,
                       std::string_view otherwise = {});

} // namespace stoker
