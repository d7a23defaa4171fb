#include "core/ingest/listing/table/delimited_table.h"

#include "core/base/text.h"
#include "core/ingest/listing/input/text_input.h"
#include "core/ingest/listing/refusal.h"

#include <fmt/format.h>

#include <utility>

namespace stoker::listing {
namespace {

bool saysWhatRowsAre(const Columns& columns) {
    return columns[ColumnRole::IsFolder] || columns[ColumnRole::Type] || columns[ColumnRole::IsLatest] ||
           columns[ColumnRole::IsDeleteMarker] || columns[ColumnRole::StorageClass];
}

} // namespace

DelimitedTable::DelimitedTable(TableShape shape, Tally& tally)
    : LineParser(tally), shape_(std::move(shape)), isHistogram_(shape_.columns.isHistogram()),
      pastHeader_(shape_.header.empty()) {
    if (!isHistogram_ && shape_.columns[ColumnRole::Name] && !saysWhatRowsAre(shape_.columns)) {
        paths_.emplace(tally);
    }
}

RowVerdict DelimitedTable::read(std::string_view line) {
    if (!unfinished_.empty()) {
        // Only a quotation mark can close the cell, which spares splitting a long row for each of its lines.
        const bool closes = std::ranges::count(line, '"') % 2 == 1;
        unfinished_.append("\n").append(line);
        if (unfinished_.size() > longestLine) {
            refuse("A quotation mark before this line is not closed within the limit for a row.",
                   "Close it, or double it if it is part of a name.");
        }
        if (!closes) {
            if (isWholeRow(line)) {
                tally().markIncomplete(
                    "Rows lie between two quotation marks, and were read as one name. Double "
                    "each mark that is part of a name.");
            }
            return RowVerdict::Filler;
        }
        const std::string row = std::exchange(unfinished_, {});
        return splitCells(row, shape_.delimiter, cells_) ? readCells() : RowVerdict::Unknown;
    }
    // Tables that were joined repeat their header.
    const bool isHeader =
        !shape_.header.empty() &&
        line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0) == shape_.header;
    if (isHeader || !pastHeader_ || isEmptyOrRule(line)) {
        pastHeader_ = pastHeader_ || isHeader;
        return RowVerdict::Filler;
    }
    if (!splitCells(line, shape_.delimiter, cells_)) {
        unfinished_ = line;
        return RowVerdict::Filler;
    }
    const RowVerdict reading = readCells();
    return reading == RowVerdict::Unknown && line.starts_with('#') ? RowVerdict::Filler : reading;
}

bool DelimitedTable::isWholeRow(std::string_view line) {
    return splitCells(line, shape_.delimiter, cells_) && cells_.size() == shape_.width && !isHistogram_ &&
           shape_.columns.size(shape_.columns.sizeRole(), cells_);
}

// A delimiter in a name that is not quoted moves the cells after it. That is harmless only if the name is
// last.
bool DelimitedTable::hasStrayCells() const {
    if (cells_.size() <= shape_.width) {
        return false;
    }
    const auto extra = std::span(cells_).subspan(shape_.width);
    const auto& name = shape_.columns[ColumnRole::Name];
    const bool nameIsLast = name && name->index + 1 == shape_.width && !wholeNumber(cells_[name->index]);
    return !nameIsLast && !std::ranges::all_of(extra, &std::string_view::empty);
}

RowVerdict DelimitedTable::readCells() {
    if (hasStrayCells()) {
        return RowVerdict::Unknown;
    }
    if (mayBeTotalRow(shape_.columns, cells_)) {
        if (paths_) {
            paths_->settle();
        }
        if (readTotalRow(shape_.columns, cells_, tally())) {
            return RowVerdict::Filler;
        }
    }
    return isHistogram_ ? histogram_.read(shape_.columns, cells_, tally()) : readFileOrFolder();
}

RowVerdict DelimitedTable::readFileOrFolder() {
    const Columns& columns = shape_.columns;
    const std::string_view name = columns.cell(ColumnRole::Name, cells_);
    const auto size = paths_ && !name.empty() ? columns.size(columns.sizeRole(), cells_) : std::nullopt;
    if (!size || (size->bytes == 0 && (name.ends_with('/') || name.ends_with("%2F")))) {
        return readFileRow(columns, cells_, tally());
    }
    paths_->add(name, *size);
    return RowVerdict::Entry;
}

void DelimitedTable::finish() {
    const Columns& columns = shape_.columns;
    if (!unfinished_.empty()) {
        tally().markIncomplete("It ends inside quotation marks, so it is cut short or a mark is missing.");
    }
    if (isHistogram_) {
        histogram_.finish(columns, tally());
        return;
    }
    tally().nameFormat({"table", "Table of files"});
    if (paths_) {
        paths_->finish();
        if (const std::uint64_t folders = tally().leftOut(LeftOut::Folder); folders > 0) {
            tally().warn(fmt::format("Taken for folders by their names, and left out: {}. Empty folders "
                                     "cannot be told from files.",
                                     counted(folders, "row")));
        }
    }
    const Column& size = *columns[columns.sizeRole()];
    if (!columns.rivalSizeTitle().empty()) {
        refuse(fmt::format("Two columns could hold the file size: {} and {}.", inQuotes(size.title),
                           inQuotes(columns.rivalSizeTitle())),
               "Rename or remove one.");
    }
    if (shape_.header.empty() && shape_.width > 1) {
        tally().warn(fmt::format("It has no header. Column {} was taken for the file size.", size.index + 1));
    } else if (!columns[ColumnRole::Name] && shape_.width > 1) {
        tally().warn(
            fmt::format("No column names the files. Each row was taken for one file, and {} for its size.",
                        inQuotes(size.title)));
    }
}

} // namespace stoker::listing
