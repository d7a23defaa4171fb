#include "core/base/text.h"
#include "core/ingest/listing/table/rows.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::listing {
namespace {

struct SizeBounds {
    std::optional<WrittenSize> from;
    std::optional<WrittenSize> below;
};

/// "4 KiB - 16 KiB", "4-16 KiB", "[4096, 16384)", "< 4 KiB", "64 MiB+"
SizeBounds boundsInLabel(std::string_view label, NumberStyle style) {
    const std::size_t first = label.find_first_of("0123456789");
    if (first == std::string_view::npos) {
        return {};
    }
    const std::string_view lead = label.substr(0, first);
    const std::string_view text = label.substr(first, label.find_last_not_of(")]+ ") + 1 - first);
    for (const std::string_view dash : {"–", "—", " to ", "..", "-", ", "}) {
        if (const std::size_t at = text.find(dash); at != std::string_view::npos) {
            const std::string_view upper = trimmed(text.substr(at + dash.size()));
            const auto sharedUnit = bytesInUnit(trimmed(upper.substr(upper.find_last_of("0123456789") + 1)));
            const auto below = writtenSize(upper, style);
            style.unit = sharedUnit.value_or(style.unit);
            return {writtenSize(text.substr(0, at), style), below};
        }
    }
    const bool isUpper = lead.find('<') != std::string_view::npos ||
                         lead.find("≤") != std::string_view::npos || lowered(lead).starts_with("u");
    return isUpper ? SizeBounds{WrittenSize{}, writtenSize(text, style)}
                   : SizeBounds{writtenSize(text, style), {}};
}

SizeBounds boundsOfRow(const Columns& columns, RowCells row) {
    if (columns[ColumnRole::From] || columns[ColumnRole::Below]) {
        return {columns.size(ColumnRole::From, row), columns.size(ColumnRole::Below, row)};
    }
    const ColumnRole labelled = columns[ColumnRole::Size] ? ColumnRole::Size : ColumnRole::Range;
    return columns[labelled] ? boundsInLabel(columns.cell(labelled, row), columns[labelled]->style)
                             : SizeBounds{};
}

/// Saturates, so that the tally refuses it.
std::uint64_t bytesOfGroup(std::uint64_t files, double each) {
    return static_cast<std::uint64_t>(std::round(std::min(static_cast<double>(files) * each, 1e19)));
}

} // namespace

std::optional<FileGroup> HistogramRows::groupOf(const Columns& columns, RowCells row, std::uint64_t files,
                                                Tally& tally) {
    const auto exactly = [&](ColumnRole role) {
        const auto size = columns.size(role, row);
        return size ? std::optional(size->bytes) : std::nullopt;
    };
    const auto noteRounding = [&](WrittenSize size) {
        if (size.rounded) {
            tally.markApproximate(
                "The sizes are rounded. For exact figures, give each row's total in bytes.");
        }
    };
    if (const ColumnRole role = columns[ColumnRole::TotalBytes] ? ColumnRole::TotalBytes : ColumnRole::Bytes;
        columns[role]) {
        const auto total = columns.size(role, row);
        noteRounding(total.value_or(WrittenSize{}));
        return total ? std::optional(FileGroup{files, total->bytes, exactly(ColumnRole::Smallest),
                                               exactly(ColumnRole::Largest)})
                     : std::nullopt;
    }
    const ColumnRole eachRole = columns[ColumnRole::Mean] ? ColumnRole::Mean : ColumnRole::Size;
    if (const auto each = columns.size(eachRole, row)) {
        noteRounding(*each);
        const std::optional<std::uint64_t> all =
            eachRole == ColumnRole::Size ? std::optional(each->bytes) : std::nullopt;
        return FileGroup{files, bytesOfGroup(files, static_cast<double>(each->bytes)), all, all};
    }
    const auto [from, below] = boundsOfRow(columns, row);
    if (!from && !below) {
        return std::nullopt;
    }
    const double low = from ? static_cast<double>(from->bytes) : lastBelow_;
    const double high = below ? static_cast<double>(below->bytes) : low;
    if (high < low) {
        return std::nullopt;
    }
    lastBelow_ = high;
    tally.markApproximate("It gives ranges of size but no totals, so files are put at the middle of their "
                          "range, or at the start of an open one. "
                          "For exact figures, add a column \"bytes\" with each row's total.");
    return FileGroup{files, bytesOfGroup(files, low > 0 ? std::sqrt(low * high) : high / 2)};
}

RowVerdict HistogramRows::read(const Columns& columns, RowCells row, Tally& tally) {
    const auto files = columns.size(ColumnRole::Files, row);
    const auto group = files && !files->rounded ? groupOf(columns, row, files->bytes, tally) : std::nullopt;
    if (!group) {
        return RowVerdict::Unknown;
    }
    if (const auto all = columns.size(ColumnRole::AllFiles, row)) {
        filesInAll_ = all->bytes;
    }
    tally.addGroup(*group);
    return RowVerdict::Entry;
}

void HistogramRows::finish(const Columns& columns, Tally& tally) const {
    tally.nameFormat(columns[ColumnRole::AllFiles] ? FormatName{"athena", "Athena query result"}
                                                   : FormatName{"histogram", "Histogram"});
    if (filesInAll_ && *filesInAll_ != tally.files()) {
        tally.markIncomplete(
            fmt::format("The query counted {}, but these rows hold {}. Download its whole result.",
                        counted(*filesInAll_, "file"), everyDigit(tally.files())));
    }
    if (columns[ColumnRole::Name] && !columns[ColumnRole::From] && !columns[ColumnRole::Range]) {
        tally.markApproximate(
            "Its rows are named groups, such as folders, and the files of each are taken to be alike.");
    }
}

} // namespace stoker::listing
