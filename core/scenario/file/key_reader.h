#pragma once

#include "core/scenario/scenario.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stoker::inline scenario {

// The parts that every kind of document is read from.

tl::unexpected<Error> errorWithin(const std::string& outer, Error error);

/// Reads an object, and the objects within it, against declared inputs. Null stands for a key left out. The
/// caller reads the keys in `others`. `owner` completes "This is not a key of ...".
Result<Values> readKeys(const nlohmann::ordered_json& object, std::span<const Input> inputs,
                        std::vector<std::string> others, std::string owner);

Result<Storage> readStorage(const nlohmann::ordered_json& json, std::span<const ServiceInputs> services);

/// The list under `key`, of at most `most` objects. `read` gives a `Result<T>` for one.
template <typename T, typename Read>
Result<std::vector<T>> readList(const nlohmann::ordered_json& holder, const std::string& key,
                                std::size_t most, Read read) {
    std::vector<T> entries;
    if (!holder.contains(key)) {
        return entries;
    }
    const nlohmann::ordered_json& list = holder.at(key);
    if (!list.is_array() && !list.is_null()) {
        return badInput(key, "This must be a list.", fmt::format("Put the {} between [ and ].", key));
    }
    if (list.size() > most) {
        return badInput(key,
                        fmt::format("There are more than {} {}.", most, key.ends_with('s') ? key : "entries"),
                        "Spread them over several scenarios.");
    }
    for (const nlohmann::ordered_json& json : list) {
        Result<T> entry = read(json);
        if (!entry) {
            return errorWithin(fmt::format("{}[{}]", key, entries.size()), entry.error());
        }
        entries.push_back(std::move(*entry));
    }
    return entries;
}

} // namespace stoker::inline scenario
