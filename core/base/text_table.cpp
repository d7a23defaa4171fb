#include "core/base/text_table.h"

#include "core/base/text.h"

#include <algorithm>

namespace stoker {
namespace {

std::vector<std::size_t> columnWidths(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characterCount(row[column]));
        }
    }
    return widths;
}

} // namespace

std::string wrapped(std::string_view text, std::string_view lead) {
    constexpr std::size_t lineWidth = 100;
    constexpr std::size_t leastRoom = 40;
    const std::size_t indent = characterCount(lead);
    const std::size_t room = std::max(lineWidth, indent + leastRoom) - indent;
    const std::string safe = printable(text);
    std::string lines = printable(lead);
    std::size_t used = 0;
    for (const std::string_view word : splitAt(safe, " ")) {
        if (used > 0 && used + 1 + characterCount(word) > room) {
            lines.append("\n").append(indent, ' ');
            used = 0;
        }
        lines.append(used > 0 ? " " : "").append(word);
        used += characterCount(word) + (used > 0 ? 1 : 0);
    }
    lines.erase(lines.find_last_not_of(' ') + 1);
    return lines + '\n';
}

std::string alignedColumns(const std::vector<std::vector<std::string>>& rows) {
    const std::vector<std::size_t> widths = columnWidths(rows);
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text.append(printable(row[column])).append(widths[column] + 2 - characterCount(row[column]), ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

TextTable::TextTable(std::initializer_list<std::string_view> headings) {
    std::vector<std::string> cells;
    for (const std::string_view heading : headings) {
        flushRight_.push_back(heading.starts_with('>'));
        cells.emplace_back(heading.substr(flushRight_.back() ? 1 : 0));
    }
    if (!std::ranges::all_of(cells, &std::string::empty)) {
        add(std::move(cells));
    }
}

void TextTable::add(std::vector<std::string> cells) {
    cells.resize(flushRight_.size());
    std::ranges::transform(cells, cells.begin(), printable);
    rows_.push_back(std::move(cells));
}

std::string TextTable::text() const {
    const std::vector<std::size_t> widths = columnWidths(rows_);
    std::string lines;
    for (const auto& row : rows_) {
        std::string lead = "  ";
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            const std::string padding(widths[column] - characterCount(row[column]), ' ');
            lead.append(flushRight_[column] ? padding + row[column] : row[column] + padding).append("  ");
        }
        lead.append(flushRight_.back() ? widths.back() - characterCount(row.back()) : 0, ' ');
        lines += wrapped(row.back(), lead);
    }
    return lines;
}

} // namespace stoker
