#include "core/catalog/facts.h"

#include <algorithm>
#include <stdexcept>

namespace stoker {
namespace {

// Apart from the lookup, which would otherwise pay for this function's stack frame.
[[noreturn]] void throwMissing(std::string_view key) {
    throw std::logic_error("The catalogue has no fact " + std::string(key));
}

} // namespace

inline std::optional<std::size_t> FactBook::positionOf(std::string_view key) const {
    return index_.find(quickHash(key), [&](std::size_t position) { return facts_[position].key == key; });
}

void FactBook::set(Fact fact) {
    if (const auto position = positionOf(fact.key)) {
        facts_[*position] = std::move(fact);
    } else {
        index_.add(quickHash(fact.key), facts_.size());
        facts_.push_back(std::move(fact));
    }
}

const Fact* FactBook::find(std::string_view key) const {
    const auto position = positionOf(key);
    return position ? &facts_[*position] : nullptr;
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

const Fact& Facts::fact(std::string_view key) const {
    const Fact* found = book_->find(key);
    if (found == nullptr) {
        throwMissing(key);
    }
    if (used_ != nullptr) {
        used_->insert(found);
    }
    return *found;
}

const Datum& Facts::datum(std::string_view key) const {
    const Fact& found = fact(key);
    for (const auto& [regions, value] : found.regional) {
        if (std::ranges::find(regions, region_) != regions.end()) {
            return value;
        }
    }
    if (outlook_ == Outlook::Likely || found.better == Fact::Better::Neither) {
        return found.value;
    }
    return (outlook_ == Outlook::Fast) == (found.better == Fact::Better::Higher) ? found.high : found.low;
}

bool Facts::listsRegion(std::string_view key) const {
    return std::ranges::any_of(
        fact(key).rows, [&](const auto& row) { return std::get<std::string>(row.front()) == region_; });
}

std::vector<FactRow> Facts::table(std::string_view key) const {
    const Fact& found = fact(key);
    std::vector<FactRow> rows;
    rows.reserve(found.rows.size());
    for (const auto& cells : found.rows) {
        rows.emplace_back(found, cells);
    }
    return rows;
}

std::vector<FactRow> Facts::table(std::string_view key, std::string_view column,
                                  std::string_view text) const {
    const Fact& found = fact(key);
    const auto index = std::ranges::find(found.columns, column) - found.columns.begin();
    std::vector<FactRow> rows;
    rows.reserve(found.rows.size());
    for (const auto& cells : found.rows) {
        if (std::get<std::string>(cells.at(index)) == text) {
            rows.emplace_back(found, cells);
        }
    }
    return rows;
}

} // namespace stoker
