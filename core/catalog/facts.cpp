#include "core/catalog/facts.h"

#include <algorithm>
#include <stdexcept>

namespace stoker {

void FactBook::set(Fact fact) {
    std::string key = fact.key;
    facts_.insert_or_assign(std::move(key), std::move(fact));
}

const Fact* FactBook::find(std::string_view key) const {
    const auto found = facts_.find(key);
    return found == facts_.end() ? nullptr : &found->second;
}

std::vector<const Fact*> FactBook::all() const {
    std::vector<const Fact*> sorted;
    sorted.reserve(facts_.size());
    for (const auto& [key, fact] : facts_) {
        sorted.push_back(&fact);
    }
    std::ranges::sort(sorted, {}, &Fact::key);
    return sorted;
}

const Fact& Facts::fact(std::string_view key) const {
    const Fact* found = book_->find(key);
    if (found == nullptr) {
        throw std::logic_error("The catalogue has no fact " + std::string(key));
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

} // namespace stoker
