#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/report/document/phrases.h"
#include "core/report/formats/formats.h"

namespace stoker {
namespace {

std::vector<std::vector<std::string>> plainCells(const ReportTable& table) {
    std::vector<std::vector<std::string>> rows(1);
    for (const ReportTable::Column& column : table.columns) {
        rows.front().push_back(column.title);
    }
    const bool grouped =
        std::ranges::count(table.rows, ReportTable::RowKind::Group, &ReportTable::Row::kind) > 0;
    for (const ReportTable::Row& row : table.rows) {
        std::vector<std::string>& cells = rows.emplace_back();
        for (const ReportTable::Cell& cell : row.cells) {
            cells.push_back(printable(withDetail(cell)));
        }
        cells.resize(table.columns.size());
        cells.front().insert(0, grouped && row.kind == ReportTable::RowKind::Plain ? "  " : "");
    }
    return rows;
}

std::string plainTable(const ReportTable& table) {
    const auto rows = plainCells(table);
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 0;
        for (const auto& cells : rows) {
            width = std::max(width, characterCount(cells[column]));
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::string& cell = rows[row][column];
            const std::string padding(width - characterCount(cell), ' ');
            lines[row] += "  " + (table.columns[column].numeric ? padding + cell : cell + padding);
        }
    }
    std::string text;
    for (const std::string& line : lines) {
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

} // namespace

std::string plainText(const ReportBlocks& blocks) {
    std::string text;
    for (const ReportBlock& block : blocks) {
        text += text.empty() ? "" : "\n";
        if (const auto* paragraph = std::get_if<ReportText>(&block)) {
            text += wrapped(paragraph->text);
        } else if (const auto* table = std::get_if<ReportTable>(&block)) {
            text += plainTable(*table);
        } else if (const auto* list = std::get_if<ReportNotes>(&block)) {
            for (const ReportNotes::Note& note : list->notes) {
                text += wrapped(note.text + ' ' + note.detail, note.label + ": ");
            }
        }
    }
    return text;
}

} // namespace stoker
