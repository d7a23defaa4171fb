#pragma once

#include "core/base/money.h"
#include "core/base/units.h"
#include "core/catalog/key_hash.h"
#include "core/scenario/size_histogram.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace stoker::inline scenario {

struct LogNormalSizes {
    Bytes mean;
    Bytes stdev;
    friend bool operator==(const LogNormalSizes&, const LogNormalSizes&) = default;
};

/// What an input can hold. Counts and shares are doubles; choices are text.
using Value = std::variant<bool, double, std::string, Bytes, Duration, ByteRate, Money,
                           std::vector<std::string>, LogNormalSizes, std::vector<SizeBin>>;

/// Values by key, sorted by key. An absent key was not entered.
class Values {
public:
    using Entry = std::pair<std::string, Value>;

    Values() = default;
    Values(std::initializer_list<Entry> entries) {
        for (const auto& [key, value] : entries) {
            set(key, value);
        }
    }

    [[nodiscard]] const Value* find(std::string_view key) const {
        for (const auto& [each, value] : entries_) {
            if (isSameKey(each, key)) {
                return &value;
            }
        }
        return nullptr;
    }
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }

    /// Empty if the key is absent or holds another type.
    template <typename T>
    [[nodiscard]] std::optional<T> get(std::string_view key) const {
        const T* value = std::get_if<T>(find(key));
        return value != nullptr ? std::optional(*value) : std::nullopt;
    }
    /// For a key that must be there; anything else is a bug and throws.
    template <typename T>
    [[nodiscard]] const T& at(std::string_view key) const {
        return std::get<T>(required(key));
    }
    [[nodiscard]] bool flag(std::string_view key) const { return get<bool>(key).value_or(false); }
    /// Empty if absent.
    [[nodiscard]] std::string_view text(std::string_view key) const {
        const auto* value = std::get_if<std::string>(find(key));
        return value != nullptr ? std::string_view(*value) : std::string_view();
    }

    void set(std::string_view key, Value value);
    void setIfAbsent(std::string_view key, Value value);
    void erase(std::string_view key);

    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    friend bool operator==(const Values&, const Values&) = default;

private:
    [[nodiscard]] const Value& required(std::string_view key) const;
    std::vector<Entry> entries_;
};

} // namespace stoker::inline scenario
