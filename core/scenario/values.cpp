#include "core/scenario/values.h"

#include <stdexcept>

namespace stoker::inline scenario {

void Values::set(std::string_view key, Value value) {
    for (auto& [each, old] : entries_) {
        if (isSameKey(each, key)) {
            old = std::move(value);
            return;
        }
    }
    // The search sizes thousands of systems, each of which sets a handful of keys.
    constexpr std::size_t usualEntries = 8;
    entries_.reserve(usualEntries);
    // The first letters mostly decide, and spare a call of memcmp.
    const char first = key.empty() ? '\0' : key.front();
    const auto place = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return entry.first[0] == first ? entry.first >= key
                                       : std::char_traits<char>::lt(first, entry.first[0]);
    });
    entries_.emplace(place, key, std::move(value));
}

void Values::setIfAbsent(std::string_view key, Value value) {
    if (!has(key)) {
        set(key, std::move(value));
    }
}

void Values::erase(std::string_view key) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.first == key; });
}

const Value& Values::required(std::string_view key) const {
    const Value* value = find(key);
    if (value == nullptr) {
        throw std::logic_error("No value for " + std::string(key));
    }
    return *value;
}

} // namespace stoker::inline scenario
