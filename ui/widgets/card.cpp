#include "ui/widgets/card.h"

#include "ui/text.h"

#include <QToolButton>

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
    : explain_(std::move(explain)), row_(new QHBoxLayout(this)) {
    row_->setContentsMargins({});
    row_->setSpacing(cardGap);
}

TileRow::Tile TileRow::addTile() {
    const Tile tile{.card = new Card,
                    .caption = new Label({}, TextStyle::Small, Tone::Muted, Label::Overflow::Elide),
                    .figure = new Label({}, TextStyle::Figure),
                    .verdict = new Label({}, TextStyle::Small, Tone::Muted, Label::Overflow::Elide),
                    .why = makeLink(QObject::tr("Why?"), {})};
    tile.why->setFont(tile.verdict->font());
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
    row_->addWidget(tile.card, 1);
    return tile;
}

void TileRow::setTiles(const std::vector<TileContent>& contents) {
    while (tiles_.size() < contents.size()) {
        tiles_.push_back(addTile());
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

QHBoxLayout* sideBySide(QWidget* left, QWidget* right) {
    auto* row = new QHBoxLayout;
    row->setSpacing(cardGap);
    row->addWidget(left, 1);
    row->addWidget(right, 1);
    return row;
}

} // namespace stoker
