#pragma once

#include "core/ingest/listing/lines/line_format.h"
#include "core/ingest/listing/parent_filter.h"
#include "core/ingest/listing/table/cells.h"
#include "core/ingest/listing/table/rows.h"

namespace stoker::listing {

/// How a delimited table is laid out.
struct TableShape {
    char delimiter = ',';
    Columns columns;
    std::size_t width = 0;
    std::string header; ///< The whole line; empty if there is none.
};

/// A table with a header, or with columns that were guessed.
class DelimitedTable final : public LineParser {
public:
    DelimitedTable(TableShape shape, Tally& tally);

    RowVerdict read(std::string_view line) override;
    void finish() override;

private:
    bool isWholeRow(std::string_view line);
    RowVerdict readCells();
    RowVerdict readFileOrFolder();
    [[nodiscard]] bool hasStrayCells() const;

    TableShape shape_;
    bool isHistogram_;
    bool pastHeader_;
    HistogramRows histogram_;
    std::optional<ParentFilter> paths_; ///< If only their names can tell folders from files.
    Cells cells_;
    std::string unfinished_; ///< The lines of a row whose quoted cell is still open.
};

} // namespace stoker::listing
