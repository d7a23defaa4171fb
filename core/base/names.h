#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>

namespace stoker {

/// An enum gets its public spellings from an overload `constexpr std::array<std::string_view, N>
/// spellings(Enum)` beside it, in the order of its values.
template <typename Enum>
concept SpeltEnum = std::is_enum_v<Enum> && requires(Enum value) { spellings(value); };

template <SpeltEnum Enum>
constexpr std::string_view nameOf(Enum value) {
    return spellings(value).at(static_cast<std::size_t>(value));
}

template <SpeltEnum Enum>
constexpr std::optional<Enum> named(std::string_view name) {
    const auto names = spellings(Enum{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names.at(index) == name) {
            return static_cast<Enum>(index);
        }
    }
    return std::nullopt;
}

} // namespace stoker
