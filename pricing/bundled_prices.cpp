#include "pricing/bundled_prices.h"

#include "pricing/price_set.h"

#include <QByteArray>
#include <QResource>

#include <array>

namespace stoker {
namespace {

std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view head = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(head.size() + 1, text.size()));
    return head;
}

/// The table is our own export and holds no quoted cell, so it can skip the slower, forgiving importer.
std::optional<Price> bundledRow(std::string_view line) {
    std::array<std::string_view, 10> cells;
    for (std::string_view& cell : cells) {
        cell = takeUntil(line, ',');
    }
    const auto& [region, service, item, unit, usdText, from, to, date, source, confidenceText] = cells;
    const auto usd = Money::parse(usdText);
    const auto confidence = named<Confidence>(confidenceText);
    if (!usd || !confidence) {
        return std::nullopt;
    }
    return Price{.region = std::string(region),
                 .service = std::string(service),
                 .item = std::string(item),
                 .unit = std::string(unit),
                 .usd = *usd,
                 .tierFrom = parseTier(from),
                 .tierTo = parseTier(to),
                 .provenance = {std::string(source), std::string(date), *confidence}};
}

} // namespace

Result<PriceBook> bundledPrices() {
    const QByteArray table = QResource(QStringLiteral(":/pricing/bundled_prices.csv")).uncompressedData();
    std::string_view rest(table.constData(), table.size());
    takeUntil(rest, '\n');
    std::vector<Price> prices;
    do {
        auto price = bundledRow(takeUntil(rest, '\n'));
        if (!price) {
            return badInput("bundled prices, line " + std::to_string(prices.size() + 2),
                            "The row cannot be read.", "Reinstall Stoker.");
        }
        prices.push_back(std::move(*price));
    } while (!rest.empty());
    std::string asOf = newestDate(prices);
    return PriceBook(std::string(bundledVersion), std::move(asOf), std::move(prices));
}

} // namespace stoker
