#include "core/base/text.h"
#include "core/ingest/listing/inventory/manifest.h"
#include "core/ingest/listing/table/cells.h"
#include "core/ingest/listing/table/rows.h"

namespace stoker::listing {
namespace {

/// Keys are URL-encoded, so a row never spans lines, and the cells past the last that matters need no
/// splitting.
class InventoryPartParser final : public LineParser {
public:
    InventoryPartParser(Columns columns, Tally& tally)
        : LineParser(tally), columns_(std::move(columns)), width_(columns_.width()) {}

    RowVerdict read(std::string_view line) override {
        const bool cut = line.starts_with('"') && !line.ends_with('"') && !line.ends_with(',') &&
                         std::ranges::count(line, '"') % 2 == 1;
        return !cut && splitCells(line, ',', cells_, width_) ? readFileRow(columns_, cells_, tally())
                                                             : RowVerdict::Unknown;
    }
    void finish() override { tally().nameFormat({"s3_inventory", "S3 Inventory"}); }

private:
    Columns columns_;
    std::size_t width_;
    Cells cells_;
};

bool isBucketName(std::string_view name) {
    return name.size() >= 3 && name.size() <= 63 && !wholeNumber(name) &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string_view::npos;
}

/// Only a manifest gives the columns, but S3 always begins with the same ones.
std::optional<Columns> columnsOfLonePart(std::string_view line, const Cells& row) {
    if (!line.starts_with('"') || row.size() < 3 || !isBucketName(row[0])) {
        return std::nullopt;
    }
    const auto isFlag = [](std::string_view cell) {
        return equalIgnoringCase(cell, "true") || equalIgnoringCase(cell, "false");
    };
    if (row.size() >= 6 && isFlag(row[3]) && isFlag(row[4])) {
        return Columns(Cells{"Bucket", "Key", "VersionId", "IsLatest", "IsDeleteMarker", "Size"});
    }
    return wholeNumber(row[2]) ? std::optional(Columns(Cells{"Bucket", "Key", "Size"})) : std::nullopt;
}

} // namespace

std::unique_ptr<LineParser> parseInventoryPart(Columns columns, Tally& tally) {
    return std::make_unique<InventoryPartParser>(std::move(columns), tally);
}

std::unique_ptr<LineParser> parseLoneInventoryPart(FirstLines first, Tally& tally) {
    Cells row;
    Cells other;
    const std::string_view line = first[first.size() / 2];
    auto columns = splitCells(line, ',', row) && splitCells(first.back(), ',', other, 1)
                       ? columnsOfLonePart(line, row)
                       : std::nullopt;
    if (!columns || row.front() != other.front()) {
        return nullptr;
    }
    tally.markIncomplete("This is one part of an S3 Inventory, and there may be others. Give its "
                         "manifest.json to read and check them all.");
    return parseInventoryPart(std::move(*columns), tally);
}

} // namespace stoker::listing
