#include "core/catalog/price_book.h"

#include "core/catalog/key_hash.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

namespace stoker::inline catalog {
namespace {

using PriceKey = std::tuple<std::string_view, std::string_view, std::string_view>;

PriceKey keyOf(const Price& price) {
    return {price.region, price.service, price.item};
}

} // namespace

struct PriceBook::Index {
    struct Hash {
        std::size_t operator()(const PriceKey& key) const {
            const auto& [region, service, item] = key;
            return quickHash(item, quickHash(region, service.size()));
        }
    };

    struct Equal {
        bool operator()(const PriceKey& a, const PriceKey& b) const {
            return isSameKey(std::get<0>(a), std::get<0>(b)) && isSameKey(std::get<1>(a), std::get<1>(b)) &&
                   isSameKey(std::get<2>(a), std::get<2>(b));
        }
    };

    std::vector<Price> prices;
    absl::flat_hash_map<PriceKey, std::span<const Price>, Hash, Equal> bands;
};

PriceBook::PriceBook(std::string version, std::string asOf, std::vector<Price> prices)
    : version_(std::move(version)), asOf_(std::move(asOf)) {
    const auto order = [](const Price& price) { return std::pair(keyOf(price), price.tierFrom.value_or(0)); };
    if (!std::ranges::is_sorted(prices, {}, order)) {
        std::ranges::sort(prices, {}, order);
    }
    const auto index = std::make_shared<Index>();
    index->prices = std::move(prices);
    index->bands.reserve(index->prices.size());
    for (const Price& price : index->prices) {
        std::span<const Price>& bands = index->bands[keyOf(price)];
        bands = {bands.empty() ? &price : bands.data(), bands.size() + 1};
    }
    index_ = index;
    prices_ = index->prices;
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
    if (!index_) {
        return {};
    }
    const auto found = index_->bands.find({region, service, item});
    return found == index_->bands.end() ? std::span<const Price>() : found->second;
}

} // namespace stoker::inline catalog
