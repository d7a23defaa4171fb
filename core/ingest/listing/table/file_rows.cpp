#include "core/base/text.h"
#include "core/ingest/listing/table/cells.h"
#include "core/ingest/listing/table/rows.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::listing {
namespace {

std::optional<LeftOut> whyLeftOut(const Columns& columns, RowCells row) {
    if (columns[ColumnRole::IsDeleteMarker] && isTrue(columns.cell(ColumnRole::IsDeleteMarker, row))) {
        return LeftOut::DeleteMarker;
    }
    if (columns[ColumnRole::IsFolder] && isTrue(columns.cell(ColumnRole::IsFolder, row))) {
        return LeftOut::Folder;
    }
    if (!columns[ColumnRole::Type]) {
        return std::nullopt;
    }
    const std::string type = lowered(columns.cell(ColumnRole::Type, row));
    if (type == "d" || type == "dir" || type == "directory" || type == "folder") {
        return LeftOut::Folder;
    }
    if (type == "l" || type == "link" || type == "symlink" || type == "symbolic link") {
        return LeftOut::Link;
    }
    return std::nullopt;
}

bool isTotalLabel(std::string_view cell) {
    constexpr std::array<std::string_view, 8> labels{"total", "totals", "grand total", "subtotal",
                                                     "sum",   "summe",  "gesamt",      "total size"};
    cell = cell.substr(0, cell.find_last_not_of(": ") + 1);
    return std::ranges::any_of(labels, [cell](std::string_view label) {
        return label.size() == cell.size() && equalIgnoringCase(label, cell);
    });
}

bool isLabelledTotal(const Columns& columns, RowCells row) {
    return isTotalLabel(row.front()) || isTotalLabel(columns.cell(ColumnRole::Name, row)) ||
           (columns[ColumnRole::Files] && std::ranges::any_of(row, isTotalLabel));
}

} // namespace

RowVerdict readFileRow(const Columns& columns, RowCells row, Tally& tally) {
    if (const auto why = whyLeftOut(columns, row)) {
        tally.leaveOut(*why);
        return RowVerdict::Entry;
    }
    const ColumnRole sizeRole = columns.sizeRole();
    const auto size = columns.size(sizeRole, row);
    const std::string_view name = columns.cell(ColumnRole::Name, row);
    if (!size) {
        if (columns[sizeRole]->index >= row.size() || !isAbsent(columns.cell(sizeRole, row))) {
            return RowVerdict::Unknown;
        }
        if (name.ends_with('/')) {
            tally.leaveOut(LeftOut::Folder);
        } else {
            tally.addFileOfUnknownSize();
        }
    } else if (columns[ColumnRole::IsLatest] && isFalse(columns.cell(ColumnRole::IsLatest, row))) {
        tally.addOldVersion(size->bytes);
    } else {
        tally.addObject(name, *size);
        tally.noteStorageClass(columns.cell(ColumnRole::StorageClass, row));
    }
    return RowVerdict::Entry;
}

bool mayBeTotalRow(const Columns& columns, RowCells row) {
    return isLabelledTotal(columns, row) ||
           (columns[ColumnRole::Name] && columns.cell(ColumnRole::Name, row).empty());
}

bool readTotalRow(const Columns& columns, RowCells row, Tally& tally) {
    const bool labelled = isLabelledTotal(columns, row);
    const bool ofFiles = columns.isHistogram();
    const auto stated = columns.size(ofFiles ? ColumnRole::Files : columns.sizeRole(), row);
    if (!stated) {
        return labelled;
    }
    const auto listed = static_cast<double>(ofFiles ? tally.files() : tally.bytes());
    const double slack = stated->rounded || tally.isRounded() ? 0.05 * listed : 0;
    const double excess = static_cast<double>(stated->bytes) - listed;
    if (labelled && excess > slack) {
        tally.markIncomplete(fmt::format("Its total is {}, but the rows above add up to less.",
                                         counted(stated->bytes, ofFiles ? "file" : "byte")));
    } else if (labelled && excess < -slack) {
        tally.warn("A row called \"total\" or the like was taken for a subtotal and left out.");
    }
    return labelled || (tally.files() > 1 && std::abs(excess) <= slack);
}

} // namespace stoker::listing
