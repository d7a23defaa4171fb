#include "ui/widgets/figure_delegate.h"

#include "ui/widgets/figure_model.h"

#include <QPainter>

#include <algorithm>

namespace stoker {
namespace {

constexpr int swatchSide = 9;
constexpr int shortestTrack = 48;
constexpr int textBesideBar = 44; ///< Fixed, so that the bars of a column line up.

QFont cellFont(const FigureCell& cell) {
    return fontOf(cell.strong ? TextStyle::Strong : TextStyle::Body);
}

int smallTextWidth(const QString& text) {
    return QFontMetrics(fontOf(TextStyle::Small)).horizontalAdvance(text);
}

int cellTextWidth(const FigureCell& cell) {
    const int width =
        std::max(QFontMetrics(cellFont(cell)).horizontalAdvance(cell.text), smallTextWidth(cell.detail));
    return width == 0 ? 0 : width + 2;
}

int roomForPill(const FigureCell& cell) {
    if (cell.pill.isEmpty()) {
        return 0;
    }
    return smallTextWidth(cell.pill) + 2 * gridStep + (cell.text.isEmpty() ? 0 : gridStep);
}

int roomBesideBar(const FigureCell& cell) {
    return cell.text.isEmpty() ? 0 : textBesideBar + gridStep;
}

void paintCellBar(QPainter& painter, const QRect& room, const FigureCell::Bar& bar) {
    const QRectF track(room.left(), room.center().y() - 2, room.width(), 6);
    painter.setBrush(colours().hairline);
    painter.drawRoundedRect(track, 3, 3);
    if (bar.to > bar.from) {
        const double length =
            std::clamp((bar.to - bar.from) * track.width(), 4.0, std::max(4.0, track.width()));
        const double start = std::min(track.left() + bar.from * track.width(), track.right() - length);
        painter.setBrush(bar.colour.isValid() ? bar.colour : colours().bar);
        painter.drawRoundedRect(QRectF(start, track.top(), length, track.height()), 3, 3);
    }
}

void paintCellLine(QPainter& painter, const QRect& room, int alignment, const QString& text) {
    painter.drawText(room, alignment, painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
}

/// Names differ at their ends, so one that is too long is set smaller and broken rather than cut short.
void paintCellInTwoLines(QPainter& painter, const QRect& room, int alignment, const FigureCell& cell) {
    painter.setFont(fontOf(TextStyle::Small));
    painter.setPen(colourOf(cell.tone));
    QStringList first = cell.text.split(' ');
    QStringList second;
    while (first.size() > 1 && smallTextWidth(first.join(' ')) >= room.width()) {
        second.prepend(first.takeLast());
    }
    const int shift = second.isEmpty() ? 0 : 6;
    paintCellLine(painter, room.translated(0, -shift), alignment, first.join(' '));
    paintCellLine(painter, room.translated(0, shift), alignment, second.join(' '));
}

void paintCellText(QPainter& painter, const QRect& room, int alignment, const FigureCell& cell) {
    if (cell.detail.isEmpty() && cellTextWidth(cell) > room.width() + 2) {
        paintCellInTwoLines(painter, room, alignment, cell);
        return;
    }
    const int shift = cell.detail.isEmpty() ? 0 : gridStep;
    painter.setFont(cellFont(cell));
    painter.setPen(colourOf(cell.tone));
    paintCellLine(painter, room.translated(0, -shift), alignment, cell.text);
    painter.setFont(fontOf(TextStyle::Small));
    painter.setPen(colours().muted);
    paintCellLine(painter, room.translated(0, shift), alignment, cell.detail);
}

void paintCellPill(QPainter& painter, QPoint leftCentre, const FigureCell& cell) {
    const QRect pill(leftCentre.x(), leftCentre.y() - 9, smallTextWidth(cell.pill) + 2 * gridStep, 20);
    painter.setPen(Qt::NoPen);
    painter.setBrush(tintOf(cell.pillTone));
    painter.drawRoundedRect(pill, 10, 10);
    painter.setFont(fontOf(TextStyle::Small));
    painter.setPen(colourOf(cell.pillTone));
    painter.drawText(pill, Qt::AlignCenter, cell.pill);
}

} // namespace

void FigureDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const {
    const auto cell = index.data(FigureModel::cellRole).value<FigureCell>();
    painter->save();
    painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? colours().selection
                                                                                 : colours().surface);
    if (index.row() + 1 < index.model()->rowCount()) {
        painter->setPen(colours().hairline);
        painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
    }
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);

    QRect room = option.rect.adjusted(gridStep, 0, -gridStep, -1);
    if (cell.swatch.isValid()) {
        painter->setBrush(cell.swatch);
        painter->drawRoundedRect(QRect(room.left(), room.center().y() - 3, swatchSide, swatchSide), 2, 2);
        room.setLeft(room.left() + swatchSide + gridStep);
    }
    int alignment = index.data(Qt::TextAlignmentRole).toInt();
    if (cell.bar) {
        paintCellBar(*painter, room.adjusted(0, 0, -roomBesideBar(cell), 0), *cell.bar);
        alignment = Qt::AlignRight | Qt::AlignVCenter;
    }
    room.setRight(room.right() - roomForPill(cell));
    paintCellText(*painter, room, alignment, cell);
    if (!cell.pill.isEmpty()) {
        const int offset = cell.text.isEmpty() ? 0 : std::min(cellTextWidth(cell), room.width()) + gridStep;
        paintCellPill(*painter, {room.left() + offset, room.center().y()}, cell);
    }
    painter->restore();
}

QSize FigureDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    const auto cell = index.data(FigureModel::cellRole).value<FigureCell>();
    const int content = cell.bar ? shortestTrack + roomBesideBar(cell) : cellTextWidth(cell);
    const int swatch = cell.swatch.isValid() ? swatchSide + gridStep : 0;
    return {swatch + content + roomForPill(cell) + 2 * gridStep, cell.detail.isEmpty() ? 28 : 44};
}

} // namespace stoker
