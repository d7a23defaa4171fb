#include "app/cli/output.h"
#include "app/cli/prices/prices.h"
#include "core/base/format.h"
#include "core/base/text_table.h"
#include "pricing/current_prices.h"
#include "pricing/table/table_writer.h"

#include <algorithm>
#include <memory>

namespace stoker {
namespace {

struct ShowArguments {
    std::string region;
    std::string format;
};

std::string priceTableText(const PriceBook& book, std::span<const Price> prices) {
    std::vector<std::vector<std::string>> rows{
        {"Region", "Service", "Item", "Price", "Per", "Band", "As of", "Confidence", "Source"}};
    for (const Price& price : prices) {
        rows.push_back({price.region, price.service, price.item,
                        formatUnitPrice(price.usd) + (price.negotiated ? " (negotiated)" : ""), price.unit,
                        bandName(price), price.provenance.date,
                        std::string(nameOf(price.provenance.confidence)), price.provenance.source});
    }
    return "Version " + book.version() + "\n\n" + alignedColumns(rows);
}

Result<ExitStatus> showPrices(const ShowArguments& arguments) {
    auto current = loadCurrentPrices(PriceLocations::standard());
    if (!current) {
        return failure(current);
    }
    printWarnings(current->warnings);
    auto& [name, content] = current->version;
    const PriceBook book = pricesInForce(name, std::move(content.listPrices), content.negotiated);
    std::span<const Price> prices = book.all();
    if (!arguments.region.empty()) {
        prices = std::ranges::equal_range(prices, arguments.region, {}, &Price::region);
    }
    if (prices.empty()) {
        return badInput("--region", "There are no prices for \"" + arguments.region + "\".",
                        "Choose " + joinWords(book.regions(), "or") + ".");
    }
    if (arguments.format == "text") {
        printResult(priceTableText(book, prices));
    } else {
        printResult(arguments.format == "json" ? priceTableJson(prices) : priceTableCsv(prices));
    }
    return ExitStatus::Done;
}

} // namespace

void addPricesShow(Command prices) {
    const auto arguments = std::make_shared<ShowArguments>();
    prices.subcommand("show", "Print the prices in force")
        .optional("--region", arguments->region, "Only this region")
        .choice("--format", arguments->format, {"text", "json", "csv"}, "Form of the output")
        .run([arguments] { return showPrices(*arguments); });
}

} // namespace stoker
