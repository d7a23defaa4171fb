#include "pricing/export.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "pricing/pack/pack.h"
#include "pricing/table/table_writer.h"

namespace stoker {

Result<> exportTable(const PriceSet& content, const std::string& path, const std::string& region) {
    std::vector<Price> table = tableOf(content);
    std::erase_if(table, [&](const Price& price) { return !region.empty() && price.region != region; });
    if (table.empty()) {
        return badInput("region", "There are no prices for " + inQuotes(region) + ".",
                        "Give a code such as us-east-1.");
    }
    return writeFileAtomically(utf8Path(path), lowered(path).ends_with(".json") ? priceTableJson(table)
                                                                                : priceTableCsv(table));
}

Result<> exportPack(const PriceSet& content, const std::string& path) {
    return writeFileAtomically(utf8Path(path), writePack(content));
}

} // namespace stoker
