#pragma once

#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFrame>
#include <QGridLayout>

#include <functional>
#include <vector>

namespace stoker {

/// A hairline box on the canvas, with a title if one is given.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {}, QWidget* content = nullptr);

    /// The row of the title.
    [[nodiscard]] QHBoxLayout* heading() const { return heading_; }
    [[nodiscard]] QVBoxLayout* body() const { return body_; }

private:
    QVBoxLayout* body_;
    QHBoxLayout* heading_;
};

struct TileContent {
    QString name;     ///< The object name of the figure's label.
    QString explains; ///< The id of the figure that "Why?" opens.
    QString caption;
    QString figure;
    QString verdict;
    Tone tone = Tone::Muted;
    QString toolTip;
};

/// The figures that matter most, side by side; in more rows where one is too narrow.
class TileRow : public QWidget {
public:
    /// `explain` is called with the `explains` of a tile whose "Why?" is clicked.
    explicit TileRow(std::function<void(const QString&)> explain);
    void setTiles(const std::vector<TileContent>& contents);
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, QWidget::minimumSizeHint().height()}; }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }

private:
    struct Tile {
        Card* card;
        Label* caption;
        Label* figure;
        Label* verdict;
        QToolButton* why;
    };
    Tile addTile();
    void arrange();

    std::function<void(const QString&)> explain_;
    QGridLayout* grid_;
    int inFirstRow_ = 0;
    std::vector<Tile> tiles_;
};

/// A card whose table reaches further out than its title, so that their texts line up.
Card* makeTableCard(const QString& title, QWidget* table);
/// Two cards of equal width in one row, or one above the other where that is too narrow.
class CardPair : public QWidget {
public:
    CardPair(QWidget* first, QWidget* second);

    [[nodiscard]] QSize minimumSizeHint() const override { return {0, QWidget::minimumSizeHint().height()}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QBoxLayout* box_;
};

} // namespace stoker
