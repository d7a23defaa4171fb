#include "pricing/export.h"

#include "app/cli/prices/prices.h"
#include "app/cli/prices/review.h"

namespace stoker {
namespace {

struct PriceExportArguments {
    std::string file;
    std::string region;
    std::string version;
    bool listOnly = false;
};

void addExportOptions(Command command, bool asPack) {
    const auto arguments = std::make_shared<PriceExportArguments>();
    command
        .required("-o,--output", arguments->file, asPack ? "Usually NAME.stokerpack" : "A .csv or .json file")
        .optional("--from", arguments->version, "A version other than the one in force")
        .flag("--list-only", arguments->listOnly, "Leave out negotiated prices");
    if (!asPack) {
        command.optional("--region", arguments->region, "Only this region");
    }
    command.run([arguments, asPack] {
        return withStore([&](PriceStore& store) {
            auto version = arguments->version.empty() ? store.current() : store.version(arguments->version);
            return version.and_then([&](PriceVersion& chosen) {
                if (arguments->listOnly) {
                    chosen.content.negotiated = {};
                }
                return asPack ? exportPack(chosen.content, arguments->file)
                              : exportTable(chosen.content, arguments->file, arguments->region);
            });
        });
    });
}

} // namespace

void addPricesExport(Command prices) {
    addExportOptions(prices.subcommand("export", "Write the price table, to edit and import again"), false);
    addExportOptions(
        prices.subcommand("pack", "Write prices, discounts, instances and limits as one checksummed file"),
        true);
}

} // namespace stoker
