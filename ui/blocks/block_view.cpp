#include "ui/blocks/block_view.h"

#include "ui/blocks/chart_card.h"
#include "ui/blocks/figure_table.h"
#include "ui/blocks/tier_diagram.h"
#include "ui/blocks/tile_row.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/code_view.h"
#include "ui/widgets/page_parts.h"
#include "ui/widgets/tab_order.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

namespace stoker::ui {
namespace {

/// All that a widget takes from its block only when it is made.
std::string outlineOfBlock(const report::ReportBlock& block) {
    std::string outline = '\n' + std::to_string(block.index());
    if (const auto* text = std::get_if<report::ReportText>(&block)) {
        outline += text->id + std::to_string(static_cast<int>(text->role));
    } else if (const auto* table = std::get_if<report::ReportTable>(&block)) {
        outline += table->id + table->title;
    } else if (const auto* chart = std::get_if<report::ReportChart>(&block)) {
        outline += chart->id + chart->title;
    }
    return outline;
}

} // namespace

BlockView::BlockView(const QString& objectName) : column_(columnIn(this)) {
    setObjectName(objectName);
}

void BlockView::present(const report::ReportBlocks& blocks) {
    std::string outline;
    for (const report::ReportBlock& block : blocks) {
        outline += outlineOfBlock(block);
    }
    const bool isNew = std::exchange(outline_, outline) != outline;
    if (isNew) {
        rebuild(blocks);
    }
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        parts_[index].fill(blocks[index]);
    }
    if (isNew) {
        tabInReadingOrder(this);
    }
}

void BlockView::setSubject(const QString& subject) {
    subject_ = subject;
    for (ChartCard* card : findChildren<ChartCard*>()) {
        card->setSubject(subject);
    }
}

void BlockView::rebuild(const report::ReportBlocks& blocks) {
    clearLayout(column_);
    parts_.clear();
    QWidgetList rows;
    for (const report::ReportBlock& block : blocks) {
        QWidget* widget =
            parts_.emplace_back(std::visit([this](const auto& held) { return this->partFor(held); }, block))
                .widget;
        const auto* text = std::get_if<report::ReportText>(&block);
        const auto* chart = std::get_if<report::ReportChart>(&block);
        if (chart != nullptr && chart->besidePrevious && !rows.isEmpty()) {
            widget = new CardPair(rows.takeLast(), widget);
        } else if (text != nullptr && text->role == report::ReportText::Role::Subline && !rows.isEmpty()) {
            widget = makeColumn({rows.takeLast(), widget}, gridStep / 2);
        }
        rows << widget;
    }
    for (QWidget* row : rows) {
        column_->addWidget(row, qobject_cast<ChartCard*>(row) != nullptr ? 1 : 0);
    }
}

BlockView::Part BlockView::partFor(const report::ReportText& text) {
    using Look = std::pair<TextStyle, report::Tone>;
    constexpr std::array<Look, 5> lookByRole{{{TextStyle::Body, report::Tone::Plain},
                                              {TextStyle::Headline, report::Tone::Plain},
                                              {TextStyle::Strong, report::Tone::Plain},
                                              {TextStyle::Small, report::Tone::Muted},
                                              {TextStyle::Body, report::Tone::Muted}}};
    const auto [style, tone] = lookByRole.at(static_cast<std::size_t>(text.role));
    Label* label = makeParagraph({}, style, tone);
    label->setObjectName(toQt(text.id));
    label->setContentsMargins(0, text.role == report::ReportText::Role::Subheading ? gridStep : 0, 0, 0);
    return {label, [label](const report::ReportBlock& block) {
                label->setTextOrHide(toQt(std::get<report::ReportText>(block).text));
            }};
}

BlockView::Part BlockView::partFor(const report::ReportTiles& /*tiles*/) {
    auto* row = new TileRow([this](const report::WhySubject& subject) { emit whyAsked(subject); });
    return {row, [row](const report::ReportBlock& block) {
                row->setTiles(std::get<report::ReportTiles>(block).tiles);
            }};
}

BlockView::Part BlockView::partFor(const report::ReportTable& table) const {
    auto* view = new FigureTable(toQt(table.id), table.columns);
    Card* card = makeTableCard(translated(table.title), view);
    view->setAccessibleName(table.title.empty() ? tr("Figures") : translated(table.title));
    if (table.title.empty()) {
        card->body()->setContentsMargins(gridStep, gridStep / 2, gridStep, gridStep / 2);
    }
    Label* footnote = makeParagraph({}, TextStyle::Small, report::Tone::Muted);
    footnote->setObjectName(toQt(table.id + ".footnote"));
    footnote->setContentsMargins(gridStep, 0, gridStep, gridStep);
    card->body()->addWidget(footnote);
    connect(view, &FigureTable::whyAsked, this, &BlockView::whyAsked);
    if (table.pickable) {
        view->makeInteractive();
        connect(view, &FigureTable::rowPicked, this, &BlockView::picked);
        connect(this, &BlockView::picked, view, &FigureTable::markRow);
    }
    return {card, [=](const report::ReportBlock& block) {
                const auto& now = std::get<report::ReportTable>(block);
                view->present(now);
                footnote->setTextOrHide(toQt(now.footnote));
                card->setHidden(now.rows.empty());
            }};
}

BlockView::Part BlockView::partFor(const report::ReportNotes& notes) {
    Label* title = makeParagraph({}, TextStyle::Strong);
    Label* body = makeParagraph();
    title->setObjectName(toQt(notes.id + ".title"));
    body->setObjectName(toQt(notes.id));
    auto* card = new Card;
    card->body()->addWidget(title);
    card->body()->addWidget(body);
    return {card, [=](const report::ReportBlock& block) {
                const auto& now = std::get<report::ReportNotes>(block);
                QStringList paragraphs;
                for (const report::ReportNote& note : now.notes) {
                    paragraphs << toQt(note.label + (note.label.empty() ? "" : ": ") + note.text + ' ' +
                                       note.detail)
                                      .trimmed();
                    body->setTone(note.tone == report::Tone::Muted ? report::Tone::Plain : note.tone);
                }
                title->setTextOrHide(translated(now.title));
                title->setTone(now.tone);
                body->setText(paragraphs.join("\n\n").trimmed());
                card->setHidden(now.notes.empty());
            }};
}

BlockView::Part BlockView::partFor(const report::ReportDiagram& /*diagram*/) {
    auto* view = new TierDiagram;
    auto* card = new Card;
    card->body()->addWidget(view);
    card->body()->setContentsMargins(cardGap, gridStep + 2, cardGap, gridStep + 2);
    return {card, [view](const report::ReportBlock& block) {
                view->setTiers(std::get<report::ReportDiagram>(block).tiers);
            }};
}

BlockView::Part BlockView::partFor(const report::ReportChart& chart) {
    auto* card = new ChartCard(chart, [this](std::size_t view) {
        view_ = view;
        emit viewChanged();
    });
    card->setSubject(subject_);
    connect(&card->view(), &ChartView::picked, this, &BlockView::picked);
    return {card, [card](const report::ReportBlock& block) {
                card->present(std::get<report::ReportChart>(block));
            }};
}

BlockView::Part BlockView::partFor(const report::ReportCode& code) {
    auto* view = new CodeView;
    auto* card = new Card(toQt(code.caption), view);
    QToolButton* copy = makeLink(tr("Copy"), "code.copy");
    connect(copy, &QToolButton::clicked, view,
            [view] { QGuiApplication::clipboard()->setText(view->toPlainText()); });
    card->heading()->addWidget(copy);
    return {card, [view](const report::ReportBlock& block) {
                const auto& shown = std::get<report::ReportCode>(block);
                view->showFile(toQt(shown.caption), toQt(shown.text));
                constexpr int mostLines = 12;
                const int lines = std::min(view->blockCount() + 1, mostLines);
                view->setFixedHeight(lines * view->fontMetrics().lineSpacing() + 3 * gridStep);
            }};
}

} // namespace stoker::ui
