#include "core/catalog/price_book.h"

#include <algorithm>
#include <tuple>

namespace stoker {
namespace {

using PriceKey = std::tuple<std::string_view, std::string_view, std::string_view>;

PriceKey keyOf(const Price& price) {
    return {price.region, price.service, price.item};
}

} // namespace

PriceBook::PriceBook(std::string version, std::string asOf, std::vector<Price> prices)
    : version_(std::move(version)), asOf_(std::move(asOf)), prices_(std::move(prices)) {
    const auto order = [](const Price& price) { return std::pair(keyOf(price), price.tierFrom.value_or(0)); };
    if (!std::ranges::is_sorted(prices_, {}, order)) {
        std::ranges::sort(prices_, {}, order);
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
    const PriceKey key{region, service, item};
    const auto first = std::ranges::lower_bound(prices_, key, {}, keyOf);
    return {first,
            std::find_if(first, prices_.end(), [&](const Price& price) { return keyOf(price) != key; })};
}

} // namespace stoker
