#include "ui/widgets/card.h"

#include "ui/text.h"

#include <QToolButton>

#include <utility>

namespace stoker {

Card::Card(const QString& title, QWidget* content) : body_(new QVBoxLayout(this)), heading_(new QHBoxLayout) {
    setProperty("card", true);
    body_->setContentsMargins(cardPadding, cardGap, cardPadding, cardGap);
    body_->setSpacing(gridStep);
    body_->addLayout(heading_);
    heading_->setSpacing(cardGap);
    if (!title.isEmpty()) {
        auto* label = new Label(title, TextStyle::Strong);
        label->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        heading_->addWidget(label);
    }
    if (content != nullptr) {
        content->setAccessibleName(title);
        body_->addWidget(content, 1);
    }
}

TileRow::TileRow(std::function<void(const QString&)> explain)
    : explain_(std::move(explain)), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setSpacing(cardGap);
}

TileRow::Tile TileRow::addTile() {
    const Tile tile{.card = new Card,
                    .caption = new Label({}, TextStyle::Small, Tone::Muted),
                    .figure = new Label({}, TextStyle::Figure),
                    .verdict = new Label({}, TextStyle::Small, Tone::Muted),
                    .why = makeLink(QObject::tr("Why?"), {})};
    tile.why->setFont(tile.verdict->font());
    tile.why->setFixedWidth(tile.why->fontMetrics().horizontalAdvance(tile.why->text()) + gridStep);
    connect(tile.why, &QToolButton::clicked, this,
            [this, why = tile.why] { explain_(why->property("explains").toString()); });
    auto* firstLine = new QHBoxLayout;
    firstLine->setSpacing(0);
    firstLine->addWidget(tile.caption, 1);
    firstLine->addWidget(tile.why);
    tile.card->body()->setSpacing(0);
    tile.card->body()->addLayout(firstLine);
    tile.card->body()->addWidget(tile.figure);
    tile.card->body()->addWidget(tile.verdict);
    return tile;
}

void TileRow::arrange() {
    const auto count = static_cast<int>(tiles_.size());
    const auto fits = [&](int perRow) {
        int used = 0;
        for (int index = 0; index < count; ++index) {
            const Tile& tile = tiles_.at(index);
            const int firstLine = tile.caption->sizeHint().width() + tile.why->width();
            used = (index % perRow == 0 ? 0 : used + cardGap) + 2 * (cardPadding + 1) +
                   std::max({firstLine, tile.figure->sizeHint().width(), tile.verdict->sizeHint().width()});
            if (used > width()) {
                return false;
            }
        }
        return true;
    };
    int perRow = count;
    for (int rows = 2; perRow > 1 && !fits(perRow); ++rows) {
        perRow = (count + rows - 1) / rows;
    }
    if (std::exchange(inFirstRow_, perRow) == perRow) {
        return;
    }
    while (const QLayoutItem* row = grid_->takeAt(0)) {
        delete row;
    }
    QHBoxLayout* row = nullptr;
    for (int index = 0; index < count; ++index) {
        if (index % perRow == 0) {
            row = new QHBoxLayout;
            grid_->addLayout(row, index / perRow, 0);
        }
        row->addWidget(tiles_.at(index).card, 1);
    }
}

void TileRow::setTiles(const std::vector<TileContent>& contents) {
    while (tiles_.size() < contents.size()) {
        tiles_.push_back(addTile());
        inFirstRow_ = 0;
    }
    for (std::size_t index = 0; index < contents.size(); ++index) {
        const TileContent& content = contents[index];
        const Tile& tile = tiles_[index];
        tile.card->setToolTip(plainToolTip(content.toolTip));
        tile.caption->setText(content.caption);
        tile.figure->setObjectName(content.name);
        tile.figure->setText(content.figure);
        tile.verdict->setText(content.verdict);
        tile.verdict->setTone(content.tone);
        tile.why->setObjectName("why." + content.name);
        tile.why->setAccessibleName(QObject::tr("Why? %1").arg(content.caption));
        tile.why->setProperty("explains", content.explains);
    }
    arrange();
}

Card* makeTableCard(const QString& title, QWidget* table) {
    auto* card = new Card(title);
    table->setAccessibleName(title);
    card->heading()->setContentsMargins(gridStep, 0, gridStep, 0);
    card->body()->setContentsMargins(gridStep, cardGap, gridStep, gridStep / 2);
    card->body()->setSpacing(gridStep / 2);
    card->body()->addWidget(table);
    card->body()->addStretch(1);
    return card;
}

CardPair::CardPair(QWidget* first, QWidget* second) : box_(new QBoxLayout(QBoxLayout::LeftToRight, this)) {
    box_->setContentsMargins({});
    box_->setSpacing(cardGap);
    box_->addWidget(first, 1);
    box_->addWidget(second, 1);
}

void CardPair::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int leastWidth = 50 * gridStep;
    const bool inRow = width() >= 2 * leastWidth + cardGap;
    box_->setDirection(inRow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    for (const int card : {0, 1}) {
        box_->setStretch(card, inRow ? 1 : 0);
    }
}

} // namespace stoker
