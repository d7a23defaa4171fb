#pragma once

#include "core/ingest/listing/table/columns.h"
#include "core/ingest/listing/tally.h"

// The rows of a table, wherever they come from: CSV, an inventory or JSON records.
namespace stoker::listing {

using RowCells = std::span<const std::string_view>;

/// A row that describes one file, folder, old version or delete marker.
RowVerdict readFileRow(const Columns& columns, RowCells row, Tally& tally);

/// Rows that each count the files of one size or range of sizes.
class HistogramRows {
public:
    RowVerdict read(const Columns& columns, RowCells row, Tally& tally);
    void finish(const Columns& columns, Tally& tally) const;

private:
    std::optional<FileGroup> groupOf(const Columns& columns, RowCells row, std::uint64_t files, Tally& tally);

    std::optional<std::uint64_t> filesInAll_;
    double lastBelow_ = 0;
};

/// Whether the row is called "total" or the like, or has no name.
bool mayBeTotalRow(const Columns& columns, RowCells row);
/// Whether such a row is the sum of those above it, as a spreadsheet adds. Checks it against them.
bool readTotalRow(const Columns& columns, RowCells row, Tally& tally);

} // namespace stoker::listing
