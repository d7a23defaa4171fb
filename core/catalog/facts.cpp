#include "core/catalog/facts.h"

#include <absl/base/attributes.h>

#include <algorithm>
#include <stdexcept>

namespace stoker::inline catalog {
namespace {

// These three stand apart from the lookup, which would otherwise pay for their stack frames.
ABSL_ATTRIBUTE_NOINLINE void noteUse(std::set<const Fact*>& used, const Fact& fact) {
    used.insert(&fact);
}

[[noreturn]] void throwMissing(std::string_view key) {
    throw std::logic_error("The catalogue has no fact " + std::string(key));
}

ABSL_ATTRIBUTE_NOINLINE const Datum* valueIn(std::string_view region, const Fact& fact) {
    for (const auto& [regions, value] : fact.regional) {
        if (std::ranges::any_of(regions, [&](const std::string& each) { return isSameKey(each, region); })) {
            return &value;
        }
    }
    return nullptr;
}

ABSL_ATTRIBUTE_ALWAYS_INLINE inline const Fact& factIn(const FactBook& book, const FactKey& key,
                                                       std::set<const Fact*>* used) {
    const Fact* found = book.findHashed(key.hash);
    if (found == nullptr) {
        throwMissing(key.text);
    }
    if (used != nullptr) {
        noteUse(*used, *found);
    }
    return *found;
}

} // namespace

void FactBook::set(Fact fact) {
    const auto [entry, isNew] = positions_.emplace(FactKey(fact.key).hash, facts_.size());
    if (!isNew && facts_[entry->second].key != fact.key) {
        throw std::logic_error("Rename the fact " + fact.key + ", whose hash another fact has");
    }
    (isNew ? facts_.emplace_back() : facts_[entry->second]) = std::move(fact);
}

std::vector<const Fact*> FactBook::all() const {
    std::vector<const Fact*> sorted;
    sorted.reserve(facts_.size());
    for (const Fact& fact : facts_) {
        sorted.push_back(&fact);
    }
    std::ranges::sort(sorted, {}, &Fact::key);
    return sorted;
}

const Fact& Facts::fact(const FactKey& key) const {
    return factIn(*book_, key, used_);
}

const Datum& Facts::datum(const FactKey& key) const {
    const Fact& found = factIn(*book_, key, used_);
    if (const Datum* own = found.regional.empty() ? nullptr : valueIn(region_, found)) {
        return *own;
    }
    if (estimate_ == Estimate::Likely || found.better == Fact::Better::Neither) {
        return found.value;
    }
    return (estimate_ == Estimate::Fast) == (found.better == Fact::Better::Higher) ? found.high : found.low;
}

bool Facts::listsRegion(FactKey key) const {
    return std::ranges::any_of(fact(key).rows, [&](const auto& row) {
        return isSameKey(std::get<std::string>(row.front()), region_);
    });
}

std::vector<FactRow> Facts::table(FactKey key) const {
    const Fact& found = fact(key);
    std::vector<FactRow> rows;
    rows.reserve(found.rows.size());
    for (const auto& cells : found.rows) {
        rows.emplace_back(found, cells);
    }
    return rows;
}

std::vector<FactRow> Facts::table(FactKey key, std::string_view column, std::string_view text) const {
    const Fact& found = fact(key);
    const std::size_t index = found.placeOf(column);
    std::vector<FactRow> rows;
    rows.reserve(found.rows.size());
    for (const auto& cells : found.rows) {
        if (isSameKey(std::get<std::string>(cells.at(index)), text)) {
            rows.emplace_back(found, cells);
        }
    }
    return rows;
}

} // namespace stoker::inline catalog
