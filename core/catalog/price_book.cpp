#include "core/catalog/price_book.h"

#include <algorithm>
#include <tuple>

namespace stoker {
namespace {

using PriceKey = std::tuple<std::string_view, std::string_view, std::string_view>;

PriceKey keyOf(const Price& price) {
    return {price.region, price.service, price.item};
}

std::uint64_t hashOf(std::string_view region, std::string_view service, std::string_view item) {
    return quickHash(item, quickHash(region, service.size()));
}

} // namespace

PriceBook::PriceBook(std::string version, std::string asOf, std::vector<Price> prices)
    : version_(std::move(version)), asOf_(std::move(asOf)), prices_(std::move(prices)) {
    const auto order = [](const Price& price) { return std::pair(keyOf(price), price.tierFrom.value_or(0)); };
    if (!std::ranges::is_sorted(prices_, {}, order)) {
        std::ranges::sort(prices_, {}, order);
    }
    for (std::size_t at = 0; at < prices_.size(); ++at) {
        const Price& price = prices_[at];
        if (at == 0 || keyOf(price) != keyOf(prices_[at - 1])) {
            index_.add(hashOf(price.region, price.service, price.item), items_.size());
            items_.push_back({at});
        }
        ++items_.back().count;
    }
}

std::vector<std::string> PriceBook::regions() const {
    std::vector<std::string> names;
    for (const Price& price : prices_) {
        if (names.empty() || names.back() != price.region) {
            names.push_back(price.region);
        }
    }
    return names;
}

std::span<const Price> PriceBook::find(std::string_view region, std::string_view service,
                                       std::string_view item) const {
    const auto found = index_.find(hashOf(region, service, item), [&](std::size_t position) {
        // The hash knows least of the service.
        const Price& price = prices_[items_[position].first];
        return price.service == service && price.item == item && price.region == region;
    });
    return found ? std::span(prices_).subspan(items_[*found].first, items_[*found].count)
                 : std::span<const Price>();
}

} // namespace stoker
