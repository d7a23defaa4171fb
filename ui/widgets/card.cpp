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
    int needed = -cardGap;
    for (const Tile& tile : tiles_) {
        const int firstLine = tile.caption->sizeHint().width() + tile.why->width();
        needed += std::max({firstLine, tile.figure->sizeHint().width(), tile.verdict->sizeHint().width()}) +
                  2 * (cardPadding + 1) + cardGap;
    }
    const auto count = static_cast<int>(tiles_.size());
    const int inFirstRow = width() >= needed ? count : (count + 1) / 2;
    if (std::exchange(inFirstRow_, inFirstRow) == inFirstRow) {
        return;
    }
    // Both rows fill the width, so each tile spans as many columns as the other row has tiles.
    const int inSecondRow = std::max(1, count - inFirstRow);
    for (int index = 0; index < count; ++index) {
        Card* card = tiles_.at(index).card;
        grid_->removeWidget(card);
        if (index < inFirstRow) {
            grid_->addWidget(card, 0, index * inSecondRow, 1, inSecondRow);
        } else {
            grid_->addWidget(card, 1, (index - inFirstRow) * inFirstRow, 1, inFirstRow);
        }
    }
    for (int column = 0; column < grid_->columnCount(); ++column) {
        grid_->setColumnStretch(column, column < inFirstRow * inSecondRow ? 1 : 0);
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
