#pragma once

#include "core/catalog/instance.h"
#include "core/scenario/inputs/input.h"
#include "core/storage/storage_system.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace stoker::inline storage {

/// The load that a system is sized for.
struct Target {
    ByteRate read;
    Frequency opens;
    Frequency reads; ///< Whole files, or random requests.
    ByteRate write;
    bool justBelow = false;  ///< Take the largest size that falls short, not the smallest that suffices.
    bool buysExtras = false; ///< May buy IOPS and cache beyond what is included.

    [[nodiscard]] Target times(double factor) const {
        return {read * factor, opens * factor, reads * factor, write * factor, justBelow, buysExtras};
    }
    /// The disk operations a second that it takes when one moves at most `largest`.
    [[nodiscard]] Frequency iops(Bytes largest) const {
        return std::max(reads, std::max(read, write) / largest);
    }
    friend bool operator==(const Target&, const Target&) = default;
};

/// The legal values of a setting: those listed, then each multiple of `step` up to `most`.
template <typename T>
struct Ladder {
    std::vector<T> listed;
    T step{};
    T most{};

    [[nodiscard]] bool holds(T value) const;
    [[nodiscard]] T atLeast(T wanted) const; ///< The largest, if none is large enough.
    [[nodiscard]] T atMost(T wanted) const;  ///< The smallest, if none is small enough.
};

/// A setting that the provider would refuse, or that cannot hold the data.
struct SettingProblem {
    std::string key; ///< Without "storage.".
    std::string message;
    std::string remedy;
    bool tooSmall = false; ///< The value is legal, but the contents have outgrown it.
};

/// Checks the settings that were entered and fills in the rest. After an objection it goes on with the
/// next legal value, so that the settings always end up as something that can be ordered and priced.
class Sizing {
public:
    Sizing(std::span<const Input> inputs, Values entered, const Contents& contents, const Target& target,
           const Facts& facts, const Instance& node, const Client* client);

    [[nodiscard]] const Contents& contents() const { return *contents_; }
    [[nodiscard]] const Target& target() const { return target_; }
    [[nodiscard]] const Facts& facts() const { return facts_; }
    [[nodiscard]] const Instance& node() const { return *node_; }
    [[nodiscard]] const Client* client() const { return client_; }
    [[nodiscard]] Values& settings() { return settings_; }
    [[nodiscard]] const std::vector<SettingProblem>& problems() const { return problems_; }
    /// False once something was refused that no other value of a setting fixes.
    [[nodiscard]] bool curable() const { return curable_; }

    /// The entered value if it is on the ladder and at least `needed`, else the rung nearest `wanted`.
    template <typename T>
    T pick(std::string_view key, const Ladder<T>& ladder, T wanted, T needed = {});
    /// As `pick`, for a capacity that must hold `stored` and should keep `headroom` (a share) free.
    Bytes capacity(std::string_view key, const Ladder<Bytes>& ladder, Bytes stored, double headroom,
                   Bytes forSpeed);
    /// The entered text, else `fallback`.
    std::string choice(std::string_view key, std::string_view fallback);
    /// The entered value, which the user alone can know.
    template <typename T>
    T required(std::string_view key, std::string_view example) {
        const auto value = settings_.get<T>(key);
        if (!value) {
            missing(key, example);
        }
        return value.value_or(T{});
    }

    /// Objects if the key was entered, and drops it. `owner` is what lacks the setting.
    void forbid(std::string_view key, std::string_view owner);
    /// Objects unless the key has this value, and sets it.
    void insist(std::string_view key, const Value& value, std::string_view why);
    void refuse(std::string_view key, std::string message, std::string remedy);
    /// Objects to a size that only the user can raise, and goes on with the one that is needed.
    void outgrow(std::string_view key, Bytes needed, std::string message, std::string remedy);
    void refuseRegion(std::string_view key, std::string_view what);
    /// Objects to a home class other than Standard and those given.
    void allowClasses(const std::vector<const StorageClass*>& classes);

private:
    [[nodiscard]] std::string show(std::string_view key, const Value& value) const;
    template <typename T>
    [[nodiscard]] std::string describe(std::string_view key, const Ladder<T>& ladder) const;
    void missing(std::string_view key, std::string_view example);

    std::span<const Input> inputs_;
    Values settings_;
    const Contents* contents_;
    Target target_;
    Facts facts_;
    const Instance* node_;
    const Client* client_;
    std::vector<SettingProblem> problems_;
    bool curable_ = true;
};

} // namespace stoker::inline storage
