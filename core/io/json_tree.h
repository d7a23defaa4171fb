#pragma once

#include "core/io/text_input.h"

#include <optional>
#include <string>
#include <vector>

namespace stoker::inline io {

/// A JSON value of somebody else's, for reading leniently: what is absent reads as empty, keys match in any
/// letter case, and a number may be written as text. Numbers keep every digit.
struct JsonNode {
    std::string key;
    std::string text; ///< Empty for null, and for an object or an array.
    std::vector<JsonNode> children;
    bool isArray = false;
    bool isPresent = true;
    bool isWhole = true; ///< False if the text broke off inside it.

    /// A member, or with dots a member's member. An array stands for its first element.
    const JsonNode& operator[](std::string_view path) const;
    /// The same, which is added if it is absent.
    JsonNode& put(std::string_view path);

    /// Empty unless it is finite.
    [[nodiscard]] std::optional<double> number() const;
    [[nodiscard]] bool isTrue() const;
    [[nodiscard]] bool isEmpty() const { return text.empty() && children.empty(); }
    [[nodiscard]] auto begin() const { return children.begin(); }
    [[nodiscard]] auto end() const { return children.end(); }
};

inline constexpr std::size_t mostJsonValues = 5'000'000;
/// Of its keys and values, once it is unpacked.
inline constexpr Bytes largestJson = 250 * units::MB;

/// Every object and array of a text, which may have other lines around them. Of one that breaks off, the
/// lists keep their whole elements. Throws Refusal.
std::vector<JsonNode> readJsonTrees(TextInput& input);
[[noreturn]] void refuseLargeJson();

} // namespace stoker::inline io
