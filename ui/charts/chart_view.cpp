#include "ui/charts/chart_view.h"

#include "ui/text.h"
#include "ui/theme/theme.h"

#include <QGraphicsLayout>
#include <QHelpEvent>
#include <QToolTip>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace stoker {
namespace {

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

} // namespace

ChartScale roundScale(double low, double high, int count, const std::function<QString(double)>& format) {
    ChartScale scale{.low = low, .high = high > low && std::isfinite(high) ? high : low + 1};
    const double rough = (scale.high - low) / count;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    double step = 10 * decade;
    for (const double multiple : {5.0, 2.0, 1.0}) {
        step = 1.3 * multiple * decade >= rough ? multiple * decade : step;
    }
    const double first = std::ceil(low / step);
    for (int index = 0; index <= 2 * count && (first + index) * step <= scale.high; ++index) {
        scale.ticks.emplace_back((first + index) * step, format((first + index) * step));
    }
    return scale;
}

ChartView::ChartView(const QString& objectName) {
    setObjectName(objectName);
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setMinimumSize(240, 152);
    setViewportUpdateMode(FullViewportUpdate);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    // The axes only scale the series. Qt would elide their labels and read them as HTML, so the view draws
    // those.
    for (const auto side : {Qt::AlignBottom, Qt::AlignLeft}) {
        auto* axis = new QValueAxis;
        axis->hide();
        chart()->addAxis(axis, side);
    }
}

void ChartView::restart(const ChartScale& x, const ChartScale& y, QMargins margins) {
    x_ = x;
    y_ = y;
    margins_ = margins;
    labels_.clear();
    notice_.clear();
    chart()->removeAllSeries();
    fitPlotArea();
    viewport()->update();
}

void ChartView::plot(QAbstractSeries* series) {
    chart()->addSeries(series);
    for (QAbstractAxis* axis : chart()->axes()) {
        series->attachAxis(axis);
        const ChartScale& scale = axis->orientation() == Qt::Horizontal ? x_ : y_;
        axis->setRange(scale.low, scale.high);
    }
}

void ChartView::fitPlotArea() {
    const QFontMetrics metrics(fontOf(TextStyle::Small));
    QMargins margins = margins_;
    for (const auto& [value, text] : y_.ticks) {
        margins.setLeft(std::max(margins.left(), metrics.horizontalAdvance(text) + gridStep + 2));
    }
    margins.setBottom(margins.bottom() + (x_.ticks.empty() ? 0 : metrics.height() + 4));
    chart()->setPlotArea(QRect({}, size().expandedTo(minimumSize())).marginsRemoved(margins));
}

QPointF ChartView::positionOf(QPointF value) const {
    const QRectF area = chart()->plotArea();
    return {area.left() + area.width() * (value.x() - x_.low) / (x_.high - x_.low),
            area.bottom() - area.height() * (value.y() - y_.low) / (y_.high - y_.low)};
}

QPointF ChartView::valueAt(QPointF position) const {
    const QRectF area = chart()->plotArea();
    return {x_.low + (x_.high - x_.low) * (position.x() - area.left()) / area.width(),
            y_.low + (y_.high - y_.low) * (area.bottom() - position.y()) / area.height()};
}

void ChartView::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect, colours().surface);
    for (const auto& [value, text] : y_.ticks) {
        const QPoint start = positionOf({x_.low, value}).toPoint();
        painter->fillRect(QRectF(start, QSizeF(chart()->plotArea().width(), 1)), colours().hairline);
    }
}

void ChartView::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    painter->setFont(fontOf(TextStyle::Small));
    painter->setPen(colours().muted);
    painter->drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, notice_);
    drawTicks(*painter);
    drawLabels(*painter);
}

void ChartView::drawTicks(QPainter& painter) const {
    const QFontMetricsF metrics(painter.font());
    for (const auto& [value, text] : x_.ticks) {
        QRectF box = boxBeside(positionOf({value, y_.low}), metrics.size(0, text), Qt::AlignBottom);
        box.moveRight(std::min<double>(box.right(), width()));
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }
    for (const auto& [value, text] : y_.ticks) {
        painter.drawText(boxBeside(positionOf({x_.low, value}), metrics.size(0, text), Qt::AlignLeft),
                         Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void ChartView::drawLabels(QPainter& painter) const {
    const QFontMetricsF metrics(painter.font());
    // Beside an axis with ticks, the margin is theirs.
    const QRectF plotArea = chart()->plotArea();
    const QRectF room(QPointF(y_.ticks.empty() ? 0 : plotArea.left(), 0),
                      QPointF(width(), plotArea.bottom() + 1));
    std::vector<QRectF> taken;
    for (const DirectLabel& label : labels_) {
        for (const Qt::Alignment side : label.sides) {
            const QRectF box = boxBeside(positionOf(label.at), metrics.size(0, label.text), side);
            if (room.contains(box) &&
                std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
                painter.setPen(label.colour);
                painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, label.text);
                taken.push_back(box);
                break;
            }
        }
    }
}

bool ChartView::viewportEvent(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event);
        help != nullptr && event->type() == QEvent::ToolTip) {
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
        return true;
    }
    return QChartView::viewportEvent(event);
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    fitPlotArea();
}

void ChartView::wheelEvent(QWheelEvent* event) {
    event->ignore(); // The page scrolls, never the chart.
}

} // namespace stoker
