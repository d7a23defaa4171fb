// Seeds: tests/fuzz/seeds/prices/*
#include "pricing/import/price_file.h"
#include "pricing/import/refusal.h"
#include "pricing/table/table_reader.h"
#include "pricing/table/table_writer.h"
#include "tests/fuzz/fuzz.h"

#include <algorithm>
#include <tuple>

namespace stoker::fuzz {
namespace {

std::vector<Price> pricesIn(const PriceFile& file) {
    std::vector<Price> prices(file.prices.size());
    std::ranges::transform(file.prices, prices.begin(), &IncomingPrice::price);
    sortPrices(prices);
    return prices;
}

/// The source is left out: a table writes it so that a spreadsheet cannot take it for a formula.
bool sameFigures(const Price& a, const Price& b) {
    return itemKey(a) == itemKey(b) && std::tie(a.unit, a.usd, a.tierFrom, a.tierTo, a.negotiated) ==
                                           std::tie(b.unit, b.usd, b.tierFrom, b.tierTo, b.negotiated);
}

void checkReadBack(const std::vector<Price>& prices, const std::string& written,
                   PriceFile (*read)(std::string)) {
    const auto again = unlessRefused([&] { return read(written); });
    require(again.has_value(), again ? "" : "no " + again.error().text() + " from " + written);
    require(std::ranges::is_permutation(pricesIn(*again), prices, sameFigures),
            "the same prices from " + written);
}

/// Tables, packs and AWS's offer files, in any encoding and gzipped or not.
void fuzzPrices(std::string_view bytes) {
    const auto file = readPriceFile(fileHolding(bytes).string());
    if (!accepted(file) || file->prices.empty()) {
        return;
    }
    const std::vector<Price> prices = pricesIn(*file);
    checkReadBack(prices, priceTableCsv(prices), readTableCsv);
    checkReadBack(prices, priceTableJson(prices), [](std::string json) {
        MemoryText text(std::move(json));
        return readTableJson(text);
    });
}

} // namespace

STOKER_FUZZ(fuzzPrices)

} // namespace stoker::fuzz
