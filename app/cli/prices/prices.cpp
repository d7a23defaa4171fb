#include "app/cli/prices/prices.h"

#include "app/cli/subcommands.h"

namespace stoker {

void addPricesCommand(Command program) {
    const Command prices = program.subcommand("prices", "Show and update the prices");
    addPricesShow(prices);
    addPricesImport(prices);
    addPricesDownload(prices);
    addPricesEdit(prices);
    addPricesExport(prices);
    addPricesHistory(prices);
}

} // namespace stoker
