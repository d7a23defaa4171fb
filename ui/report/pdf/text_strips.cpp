#include "core/io/quoting.h"
#include "core/io/shell_lines.h"
#include "ui/report/pdf/strips.h"

#include <QPainter>

namespace stoker::ui {

Strip textStrip(const TextBlock& text, double spaceBefore, bool keepWithNext) {
    return {spaceBefore, text.height(), [text](QPainter& painter) { text.draw(painter, {}); }, keepWithNext};
}

Strips stripsOf(const report::ReportText& paragraph, double width) {
    if (paragraph.text.empty()) {
        return {};
    }
    switch (paragraph.role) {
    case report::ReportText::Role::Headline:
        return {textStrip(TextBlock::balanced(paragraph.text, width, {face::headline}), 18, true)};
    case report::ReportText::Role::Subheading:
        return {textStrip({paragraph.text, width, {face::subheading}}, 16, true)};
    case report::ReportText::Role::Footnote:
        return {textStrip({paragraph.text, width, {face::small, colours().muted}}, 6)};
    case report::ReportText::Role::Body:
    case report::ReportText::Role::Subline:
        break;
    }
    return {textStrip({paragraph.text, width, {face::body}}, 9)};
}

Strips stripsOf(const report::ReportTiles& row, double width) {
    constexpr double gap = 8;
    constexpr double padding = 9;
    const auto count = static_cast<double>(row.tiles.size());
    const double tileWidth = (width - gap * (count - 1)) / count;
    const double inner = tileWidth - 2 * padding;
    double shrink = 1;
    for (const report::ReportTile& tile : row.tiles) {
        shrink = std::min(shrink, 0.98 * inner / TextBlock::widthOf(tile.figure, face::figure));
    }
    std::vector<std::array<TextBlock, 3>> tiles;
    std::array<double, 3> heights{}; // The figures stay level when one caption takes two lines.
    for (const report::ReportTile& tile : row.tiles) {
        const auto& lines =
            tiles.emplace_back(std::array{TextBlock(tile.caption, inner, {face::table, colours().muted}),
                                          TextBlock(tile.figure, inner, {face::figure.scaled(shrink)}),
                                          TextBlock(tile.remark, inner, {face::small, colourOf(tile.tone)})});
        std::ranges::transform(lines, heights, heights.begin(), [](const TextBlock& line, double most) {
            return std::max(line.height(), most);
        });
    }
    const double height = heights[0] + heights[1] + heights[2] + 2 * padding;
    return {{blockGap, height, [=](QPainter& painter) {
                 double left = 0;
                 for (const auto& lines : tiles) {
                     painter.setPen(Qt::NoPen);
                     painter.setBrush(colours().canvas);
                     painter.drawRoundedRect(QRectF(left, 0, tileWidth, height), 3, 3);
                     double top = padding;
                     for (std::size_t line = 0; line < lines.size(); ++line) {
                         lines.at(line).draw(painter, {left + padding, top});
                         top += heights.at(line);
                     }
                     left += tileWidth + gap;
                 }
             }}};
}

Strips stripsOf(const report::ReportNotes& list, double width) {
    constexpr double labelWidth = 62;
    constexpr Typeface noteFace{8.5, 12.5};
    Strips strips = stripsOf(
        report::ReportText{list.notes.empty() ? "" : list.title, report::ReportText::Role::Subheading},
        width);
    for (const report::ReportNote& note : list.notes) {
        const TextBlock label(note.label, labelWidth, {noteFace.bold(), colourOf(note.tone)});
        const TextBlock text(note.text, width - labelWidth, {.face = noteFace, .mostLines = 24});
        const TextBlock detail(note.detail, width - labelWidth,
                               {.face = noteFace, .colour = colours().muted, .mostLines = 24});
        strips.push_back({strips.empty() ? blockGap : 6,
                          std::max(label.height(), text.height() + detail.height()), [=](QPainter& painter) {
                              label.draw(painter, {});
                              text.draw(painter, {labelWidth, 0});
                              detail.draw(painter, {labelWidth, text.height()});
                          }});
    }
    if (strips.size() > 1) {
        strips[strips.size() - 2].keepWithNext = true;
    }
    return strips;
}

Strips stripsOf(const report::ReportCode& code, double width) {
    constexpr double padding = 7;
    constexpr double continuation = 34;
    std::vector<TextBlock> lines;
    double height = 2 * padding;
    // Whoever copies a command from the page copies its line breaks too.
    const auto columns = static_cast<std::size_t>(100 * (width - 2 * padding) /
                                                  TextBlock::widthOf(std::string(100, 'm'), face::code));
    const std::string text = code.isShell ? continuedInShell(code.text, columns) : code.text;
    for (const std::string_view line : linesOf(text)) {
        const QColor colour =
            line.find('#') == line.find_first_not_of(' ') ? colours().muted : colours().text;
        height += lines
                      .emplace_back(line, width - 2 * padding,
                                    TextBlock::Setting{
                                        .face = face::code, .colour = colour, .hangingIndent = continuation})
                      .height();
    }
    return {textStrip({code.caption, width, {face::body}}, 9, true),
            {4, height, [=](QPainter& painter) {
                 painter.setPen(Qt::NoPen);
                 painter.setBrush(colours().canvas);
                 painter.drawRoundedRect(QRectF(0, 0, width, height), 3, 3);
                 double top = padding;
                 for (const TextBlock& line : lines) {
                     line.draw(painter, {padding, top});
                     top += line.height();
                 }
             }}};
}

} // namespace stoker::ui
