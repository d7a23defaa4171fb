#include "app/cli/prices/prices.h"
#include "app/cli/prices/review.h"
#include "pricing/bundled_prices.h"
#include "pricing/current_prices.h"

namespace stoker {
namespace {

struct ImportArguments : ReviewArguments {
    std::string file;
};

Result<ExitStatus> importPrices(const ImportArguments& arguments) {
    return review(arguments, [&](const PriceSet& inForce) {
        return readPriceFile(arguments.file, importOptionsFor(inForce)).map([](PriceFile&& file) {
            return proposeImport(std::move(file), Stamp::now());
        });
    });
}

Result<Proposal> proposeThisBundle(const PriceSet& /*inForce*/) {
    return openPriceStore(PriceLocations::standard()).and_then([](PriceStore store) {
        return bundledPrices().and_then(
            [&](const PriceBook& bundle) { return proposeUpgrade(store, bundle, Stamp::now()); });
    });
}

} // namespace

void addPricesImport(Command prices) {
    const auto arguments = std::make_shared<ImportArguments>();
    Command importing =
        prices.subcommand("import", "Update prices from an AWS Price List file, a table or a pack");
    importing.required("FILE", arguments->file, "JSON or CSV, gzipped or not; the content tells the format");
    addReviewOptions(importing, *arguments);
    importing.run([arguments] { return importPrices(*arguments); });

    Command upgrading =
        prices.subcommand("upgrade", "Take up this Stoker's bundled prices, keeping your own");
    addReviewOptions(upgrading, *arguments);
    upgrading.run([arguments] { return review(*arguments, proposeThisBundle); });
}

} // namespace stoker
