#include "core/catalog/price_book.h"

#include "core/base/quick_hash.h"

#include <algorithm>
#include <tuple>

namespace stoker {
namespace {

using PriceKey = std::tuple<std::string_view, std::string_view, std::string_view>;

PriceKey keyOf(const Price& price) {
    return {price.region, price.service, price.item};
}

std::size_t hashOf(std::string_view region, std::string_view service, std::string_view item) {
    return quickHash(item, quickHash(region, service.size()));
}

} // namespace

PriceBook::PriceBook(std::string version, std::string asOf, std::vector<Price> prices)
    : version_(std::move(version)), asOf_(std::move(asOf)), prices_(std::move(prices)) {
    const auto order = [](const Price& price) { return std::pair(keyOf(price), price.tierFrom.value_or(0)); };
    if (!std::ranges::is_sorted(prices_, {}, order)) {
        std::ranges::sort(prices_, {}, order);
    }
    index_.resize(prices_.size() * 2 + 1);
    std::size_t slot = 0;
    for (std::uint32_t at = 0; at < prices_.size(); ++at) {
        const Price& price = prices_[at];
        if (at == 0 || keyOf(price) != keyOf(prices_[at - 1])) {
            const std::size_t hash = hashOf(price.region, price.service, price.item);
            for (slot = slotOf(hash); index_[slot].count > 0;) {
                slot = slotOf(slot + 1);
            }
            index_[slot] = {hash, at};
        }
        ++index_[slot].count;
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
    const std::size_t hash = hashOf(region, service, item);
    for (std::size_t slot = slotOf(hash); index_[slot].count > 0; slot = slotOf(slot + 1)) {
        const Bands& bands = index_[slot];
        if (bands.hash == hash && keyOf(prices_[bands.first]) == PriceKey(region, service, item)) {
            return std::span(prices_).subspan(bands.first, bands.count);
        }
    }
    return {};
}

} // namespace stoker
