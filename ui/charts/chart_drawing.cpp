// What a ChartView paints under and over Qt's series.
#include "ui/charts/chart_view.h"
#include "ui/theme/theme.h"

#include <algorithm>
#include <utility>

namespace stoker {
namespace {

constexpr int keyIndent = 15;
constexpr int keyHeight = 18;
constexpr int centredText = Qt::AlignCenter | Qt::TextDontClip;
constexpr int leftText = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip;

QRectF boxBeside(QPointF point, QSizeF size, Qt::Alignment side) {
    const auto offset = [](bool before, bool after, double length, double gap) {
        if (before) {
            return -length - gap;
        }
        return after ? gap : -length / 2;
    };
    return {point + QPointF(offset(side.testFlag(Qt::AlignLeft), side.testFlag(Qt::AlignRight), size.width(),
                                   gridStep),
                            offset(side.testFlag(Qt::AlignTop), side.testFlag(Qt::AlignBottom), size.height(),
                                   4)),
            size};
}

QSizeF sizeOfText(const QPainter& painter, const QString& text) {
    const QFontMetricsF metrics(painter.font());
    return {metrics.horizontalAdvance(text), metrics.height()};
}

/// The stripes are lines rather than a pattern, which stays sharp at any scale and in SVG.
void paintFill(QPainter& painter, const QRectF& place, const ChartFill& fill) {
    constexpr int spacing = 6;
    painter.fillRect(place, fill.brush);
    if (!fill.striped) {
        return;
    }
    QList<QLineF> stripes;
    const auto first = static_cast<int>(place.left() + place.top()) / spacing + 1;
    for (int stripe = first; stripe * spacing < place.right() + place.bottom(); ++stripe) {
        const double sum = stripe * spacing; // Of x and y, all along the stripe.
        const double left = std::max(place.left(), sum - place.bottom());
        const double right = std::min(place.right(), sum - place.top());
        stripes << QLineF(left, sum - left, right, sum - right);
    }
    const QColor faint(255, 255, 255, colours().surface.lightness() > 128 ? 200 : 100);
    painter.setPen(QPen(faint, 1.2, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(stripes);
}

/// Boxes that cannot share their place.
class Crowd {
public:
    [[nodiscard]] bool hasRoomFor(const QRectF& box) const {
        return std::ranges::none_of(taken_, [&](const QRectF& other) { return other.intersects(box); });
    }
    void add(const QRectF& box) { taken_.push_back(box); }

private:
    std::vector<QRectF> taken_;
};

} // namespace

void ChartView::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, colours().surface);
    for (const auto& [value, text] : y_.ticks) {
        const QPoint start = positionOf(QPointF(x_.low, value)).toPoint();
        painter->fillRect(QRectF(start, QSizeF(chart()->plotArea().width(), 1)), colours().hairline);
    }
    for (const Box& box : boxes_) {
        // On whole pixels, so that neighbours meet without a seam; and never too thin to see.
        const QRectF exact = positionOf(box.area);
        QRectF place(exact.topLeft().toPoint(), QPointF(exact.bottomRight().toPoint()));
        place.adjust(0, box.inset, -box.inset, 0);
        place.setSize(place.size().expandedTo({1, 1}));
        paintFill(*painter, place, box.fill);
    }
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    for (const Mark& mark : marks_) {
        paintServiceMark(*painter, positionOf(mark.at), mark.service, mark.fill);
    }
    painter->setBrush(Qt::NoBrush);
    painter->setPen(QPen(colours().accent, 2));
    for (const QPointF& ring : rings_) {
        painter->drawEllipse(positionOf(ring), gridStep + 1, gridStep + 1);
    }
    painter->setFont(fontOf(TextStyle::Body));
    painter->setPen(colours().muted);
    painter->drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, notice_);
    painter->setFont(fontOf(TextStyle::Small));
    drawTicks(*painter);
    drawLegend(*painter);
    drawLabels(*painter);
    drawFocus(*painter);
}

std::vector<QRectF> ChartView::legendPositions() const {
    std::vector<QRectF> positions;
    QPointF next;
    for (const Key& key : legend_) {
        const bool wordsAlone = key.service.empty() && key.fill.brush.style() == Qt::NoBrush;
        const double wanted = (wordsAlone ? 0 : keyIndent) + textWidth(key.text);
        if (next.x() > 0 && next.x() + wanted > width()) {
            next = {0, next.y() + keyHeight};
        }
        positions.emplace_back(next, QSizeF(wanted, keyHeight));
        next.rx() += wanted + cardGap;
    }
    return positions;
}

void ChartView::drawLegend(QPainter& painter) const {
    const std::vector<QRectF> positions = legendPositions();
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const Key& key = legend_[index];
        const QRectF swatch(positions[index].topLeft() + QPointF(1, 4), QSizeF(10, 10));
        if (!key.service.empty()) {
            paintServiceMark(painter, swatch.center(), key.service);
        } else if (key.fill.striped) {
            paintFill(painter, swatch, key.fill);
        } else {
            painter.setPen(Qt::NoPen);
            painter.setBrush(key.fill.brush);
            painter.drawRoundedRect(swatch, 2, 2);
        }
        painter.setPen(colours().muted);
        painter.drawText(positions[index], Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, key.text);
    }
}

void ChartView::drawTicks(QPainter& painter) const {
    Crowd crowd;
    const auto drawIfFree = [&](const QRectF& box, const QString& text) {
        if (crowd.hasRoomFor(box)) {
            painter.drawText(box, centredText, text);
            crowd.add(box.adjusted(-6, 0, 6, 0));
        }
    };
    for (const auto& [value, text] : x_.ticks) {
        QRectF box =
            boxBeside(positionOf(QPointF(value, y_.low)), sizeOfText(painter, text), Qt::AlignBottom);
        box.moveLeft(std::max(0.0, std::min(box.left(), width() - box.width())));
        drawIfFree(box, text);
    }
    for (const auto& [value, text] : y_.ticks) {
        const QRectF box =
            boxBeside(positionOf(QPointF(x_.low, value)), sizeOfText(painter, text), Qt::AlignLeft);
        painter.drawText(box, centredText, text);
    }
    const QRectF area = chart()->plotArea();
    painter.drawText(QRectF(area.left(), height() - keyHeight, area.width(), keyHeight), centredText,
                     x_.title);
    painter.drawText(QRectF(0, area.top() - margins_.top() - keyHeight, width(), keyHeight), leftText,
                     y_.title);
}

void ChartView::drawLabels(QPainter& painter) const {
    for (const DirectLabel& title : rowTitles_) {
        painter.setPen(title.colour);
        painter.drawText(QRectF(0, positionOf(title.at).y() - gridStep, width(), 2 * gridStep), leftText,
                         painter.fontMetrics().elidedText(title.text, Qt::ElideRight, width()));
    }
    // Beside an axis with ticks, the margin is theirs.
    const QRectF plotArea = chart()->plotArea();
    const QRectF room(QPointF(y_.ticks.empty() ? 0 : plotArea.left(), plotArea.top() - margins_.top() - 2),
                      QPointF(width(), x_.ticks.empty() ? height() : plotArea.bottom() + 1));
    Crowd crowd;
    for (const Mark& mark : marks_) {
        crowd.add(boxBeside(positionOf(mark.at), {gridStep, gridStep}, Qt::AlignCenter));
    }
    for (const QPointF& ring : rings_) {
        crowd.add(boxBeside(positionOf(ring), {2 * gridStep - 1, 2 * gridStep + 2}, Qt::AlignCenter));
    }
    for (const DirectLabel& label : labels_) {
        const QSizeF size = sizeOfText(painter, label.text);
        if (label.within > 0 &&
            size.width() + gridStep > plotArea.width() * label.within / (x_.high - x_.low)) {
            continue;
        }
        const auto boxOn = [&](Qt::Alignment side) { return boxBeside(positionOf(label.at), size, side); };
        const auto side = std::ranges::find_if(label.sides, [&](Qt::Alignment each) {
            return room.contains(boxOn(each)) && crowd.hasRoomFor(boxOn(each));
        });
        if (side == label.sides.end()) {
            continue;
        }
        if (label.backed) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colours().surface);
            painter.drawRoundedRect(boxOn(*side).adjusted(-4, -1, 4, 1), 4, 4);
        }
        painter.setPen(label.colour);
        painter.drawText(boxOn(*side), centredText, label.text);
        crowd.add(boxOn(*side).adjusted(-4, 1, 4, -1));
    }
}

void ChartView::drawFocus(QPainter& painter) const {
    if (exporting_ || !hasFocus() || !window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        return;
    }
    QRectF outline = QRectF(viewport()->rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    if (focusedSpot_ >= 0 && std::cmp_less(focusedSpot_, spots_.size())) {
        const QRectF spot = positionOf(spots_.at(focusedSpot_).area);
        const double grow = spot.isNull() ? gridStep : 1;
        outline = spot.adjusted(-grow, -grow, grow, grow);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(colours().accent);
    painter.drawRoundedRect(outline, 4, 4);
}

} // namespace stoker
