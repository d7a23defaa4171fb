#pragma once

#include "core/base/error.h"

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace stoker {

/// Something that only the user, or a resource once it exists, can know.
struct DeployInput {
    std::string_view key; ///< "subnet_id"; files write it ${SUBNET_ID} until it is known.
    std::string_view label;
    std::string_view shape; ///< Completes "It must be ...".
    bool (*accepts)(std::string_view text) = nullptr;
    /// How to find it, to a shell. Empty where Stoker has a default, or can do without.
    std::string_view finder;
};

std::span<const DeployInput> deployInputs();
const DeployInput* findDeployInput(std::string_view key);
/// "SUBNET_ID"
std::string variableName(std::string_view key);

/// What the user has entered. No accepted value holds a character that any target's language treats
/// specially, so it can be written into any of them as it is.
class Entries {
public:
    /// Blank text takes the entry back. After an error nothing has changed.
    Result<> enter(std::string_view key, std::string_view typed);

    [[nodiscard]] bool has(std::string_view key) const { return entries_.contains(key); }
    [[nodiscard]] std::string value(std::string_view key, std::string_view fallback = {}) const;

private:
    std::map<std::string, std::string, std::less<>> entries_;
};

} // namespace stoker
