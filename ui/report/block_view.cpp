#include "ui/report/block_view.h"

#include "ui/text.h"
#include "ui/widgets/card.h"
#include "ui/widgets/figure_table.h"

namespace stoker {
namespace {

Tone toneOfMood(Mood mood) {
    constexpr std::array tones{Tone::Plain, Tone::Muted, Tone::Accent, Tone::Good, Tone::Warning, Tone::Bad};
    return tones.at(static_cast<std::size_t>(mood));
}

QWidget* tableCardOf(const ReportTable& table) {
    std::vector<FigureColumn> columns;
    columns.reserve(table.columns.size());
    for (const ReportTable::Column& column : table.columns) {
        columns.push_back(
            {toQt(column.title), column.numeric ? Qt::AlignRight : Qt::AlignLeft, column.stretch > 0});
    }
    std::vector<FigureRow> rows;
    for (const ReportTable::Row& row : table.rows) {
        FigureRow& shown = rows.emplace_back();
        for (const ReportTable::Cell& cell : row.cells) {
            shown.cells.push_back({.text = toQt(cell.text),
                                   .tone = toneOfMood(cell.mood),
                                   .strong = row.kind != ReportTable::RowKind::Plain,
                                   .detail = toQt(cell.detail),
                                   .toolTip = toQt(cell.text)});
        }
    }
    auto* view = new FigureTable(toQt(table.columns.front().title), std::move(columns));
    view->setRows(std::move(rows));
    return makeTableCard({}, view);
}

} // namespace

BlockView::BlockView(const QString& objectName) {
    setObjectName(objectName);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
}

void BlockView::present(const ReportBlocks& blocks) {
    auto* page = new QWidget;
    page->setObjectName("page");
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(cardPadding, cardPadding, cardPadding, cardPadding);
    column->setSpacing(cardGap);
    for (const ReportBlock& block : blocks) {
        if (const auto* paragraph = std::get_if<ReportText>(&block)) {
            column->addWidget(makeParagraph(toQt(paragraph->text),
                                            &block == blocks.data() ? TextStyle::Strong : TextStyle::Body));
        } else if (const auto* table = std::get_if<ReportTable>(&block)) {
            column->addWidget(tableCardOf(*table));
        } else if (const auto* list = std::get_if<ReportNotes>(&block)) {
            for (const ReportNotes::Note& note : list->notes) {
                column->addWidget(makeParagraph(toQt(note.label + ": " + note.text), TextStyle::Body,
                                                toneOfMood(note.mood)));
            }
        }
    }
    column->addStretch();
    setWidget(page);
}

} // namespace stoker
