#pragma once

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/catalog/key_hash.h"
#include "core/catalog/provenance.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace stoker::inline catalog {

/// One figure or word of the catalogue.
using Datum = std::variant<double, Bytes, Duration, ByteRate, Frequency, std::string>;

/// A limit, latency, list or table of the catalogue (format: docs/catalog.md).
struct Fact {
    /// Which end of the range makes a job run faster.
    enum class Better : std::uint8_t { Neither, Higher, Lower };
    struct Regional {
        std::vector<std::string> regions;
        Datum value;
    };

    std::string key; ///< "node.nvme_block": the file's name, then the name inside it.
    std::string about;
    Provenance provenance;
    Datum value;
    Datum low; ///< Equal to `value` for a fixed limit.
    Datum high;
    Better better = Better::Neither;
    std::vector<Regional> regional;
    std::vector<std::string> columns;     ///< Of a table.
    std::vector<std::vector<Datum>> rows; ///< Of a table; a list has one datum a row.

    /// Past the last column if there is no such one.
    [[nodiscard]] std::size_t placeOf(std::string_view column) const {
        std::size_t place = 0;
        for (const std::string& each : columns) {
            if (isSameKey(each, column)) {
                break;
            }
            ++place;
        }
        return place;
    }
};

/// A fact's name. Nearly all are literals, whose hash the compiler works out where this is inlined.
struct FactKey {
    template <typename Text>
    ABSL_ATTRIBUTE_ALWAYS_INLINE FactKey(const Text& name) : text(name), hash(quickHash(text)) {}

    std::string_view text;
    std::uint64_t hash;
};

class FactBook {
public:
    /// Adds the facts of one catalogue file under `prefix`, replacing any of the same key.
    Result<> add(std::string_view prefix, std::string_view json);
    /// A fact stays where it is when it is replaced, but not when a new key is added.
    void set(Fact fact);

    [[nodiscard]] const Fact* find(FactKey key) const {
        const Fact* found = findHashed(key.hash);
        return found != nullptr && found->key == key.text ? found : nullptr;
    }
    /// For a key that the code itself names: no two facts have one hash, so the text need not be compared.
    [[nodiscard]] const Fact* findHashed(std::uint64_t hash) const {
        const auto found = positions_.find(hash);
        return found == positions_.end() ? nullptr : &facts_[found->second];
    }
    /// Sorted by key.
    [[nodiscard]] std::vector<const Fact*> all() const;

private:
    std::vector<Fact> facts_;
    absl::flat_hash_map<std::uint64_t, std::size_t, std::identity> positions_; ///< By the key's hash.
};

/// One row of a table.
class FactRow {
public:
    FactRow(const Fact& table, const std::vector<Datum>& cells) : table_(&table), cells_(&cells) {}

    template <typename T>
    [[nodiscard]] const T& get(std::string_view column) const {
        return std::get<T>(cell(column));
    }

    /// Zero if the table has no such column.
    template <typename T>
    [[nodiscard]] T getOrZero(std::string_view column) const {
        return std::ranges::count(table_->columns, column) > 0 ? get<T>(column) : T{};
    }

private:
    [[nodiscard]] const Datum& cell(std::string_view column) const {
        return cells_->at(table_->placeOf(column));
    }
    const Fact* table_;
    const std::vector<Datum>* cells_;
};

/// Which end of every range to take. The two ends give a prediction its bounds.
enum class Estimate : std::uint8_t { Likely, Slow, Fast };

/// The facts as they apply in one region. Asking for a key that the catalogue lacks, or in the wrong
/// dimension, is a bug and throws.
class Facts {
public:
    /// Every fact that is read is noted in `used`, if given, so that a figure can cite its sources.
    Facts(const FactBook& book, std::string_view region, Estimate estimate = Estimate::Likely,
          std::set<const Fact*>* used = nullptr)
        : book_(&book), region_(region), estimate_(estimate), used_(used) {}

    [[nodiscard]] std::string_view region() const { return region_; }
    [[nodiscard]] Estimate estimate() const { return estimate_; }
    [[nodiscard]] Facts in(std::string_view region) const { return {*book_, region, estimate_, used_}; }

    [[nodiscard]] double number(FactKey key) const { return std::get<double>(datum(key)); }
    [[nodiscard]] Bytes bytes(FactKey key) const { return std::get<Bytes>(datum(key)); }
    [[nodiscard]] Duration time(FactKey key) const { return std::get<Duration>(datum(key)); }
    [[nodiscard]] ByteRate rate(FactKey key) const { return std::get<ByteRate>(datum(key)); }
    [[nodiscard]] Frequency frequency(FactKey key) const { return std::get<Frequency>(datum(key)); }
    [[nodiscard]] const std::string& text(FactKey key) const { return std::get<std::string>(datum(key)); }

    template <typename T>
    [[nodiscard]] std::vector<T> list(FactKey key) const {
        std::vector<T> values;
        for (const auto& row : fact(key).rows) {
            values.push_back(std::get<T>(row.front()));
        }
        return values;
    }
    /// Whether the list `key` names this region.
    [[nodiscard]] bool listsRegion(FactKey key) const;
    [[nodiscard]] std::vector<FactRow> table(FactKey key) const;
    /// Only the rows that have `text` in `column`.
    [[nodiscard]] std::vector<FactRow> table(FactKey key, std::string_view column,
                                             std::string_view text) const;

private:
    [[nodiscard]] const Fact& fact(const FactKey& key) const;
    [[nodiscard]] const Datum& datum(const FactKey& key) const;

    const FactBook* book_;
    std::string_view region_;
    Estimate estimate_;
    std::set<const Fact*>* used_;
};

} // namespace stoker::inline catalog
