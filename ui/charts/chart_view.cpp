#include "ui/charts/chart_view.h"

#include "ui/text.h"
#include "ui/theme/theme.h"

#include <QGraphicsLayout>
#include <QHelpEvent>
#include <QLineSeries>
#include <QScopedValueRollback>
#include <QToolTip>
#include <QValueAxis>

#include <algorithm>
#include <utility>

namespace stoker {

ChartView::ChartView(const QString& objectName) {
    setObjectName(objectName);
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, plotHeight_);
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

void ChartView::restart(const ChartScale& x, const ChartScale& y, QMargins margins, std::vector<Key> legend) {
    x_ = x;
    y_ = y;
    margins_ = margins;
    legend_ = std::move(legend);
    boxes_.clear();
    marks_.clear();
    rings_.clear();
    labels_.clear();
    rowTitles_.clear();
    spots_.clear();
    notice_.clear();
    setCsv({});
    chart()->removeAllSeries();
    fitPlotArea();
    viewport()->update();
}

void ChartView::showNotice(const QString& notice) {
    restart({}, {}, {});
    notice_ = notice;
}

void ChartView::setPlotHeight(int height) {
    plotHeight_ = height;
    fitPlotArea();
}

void ChartView::setCsv(std::string csv) {
    csv_ = std::move(csv);
    emit csvChanged();
}

void ChartView::plot(QAbstractSeries* series) {
    chart()->addSeries(series);
    for (QAbstractAxis* axis : chart()->axes()) {
        series->attachAxis(axis);
        const ChartScale& scale = axis->orientation() == Qt::Horizontal ? x_ : y_;
        axis->setRange(scale.low, scale.high);
    }
}

void ChartView::plotLine(const QList<QPointF>& points, const QPen& pen) {
    auto* line = new QLineSeries;
    line->append(points);
    line->setPen(pen);
    plot(line);
}

void ChartView::addBox(const QRectF& area, const ChartFill& fill, double inset) {
    boxes_.push_back({area, fill, inset});
}

void ChartView::addMark(QPointF at, std::string service, MarkFill fill) {
    marks_.push_back({at, std::move(service), fill});
}

void ChartView::addRowTitle(double y, const QString& text, const QColor& colour) {
    rowTitles_.push_back({.at = {x_.low, y}, .text = text, .colour = colour});
}

int ChartView::textWidth(const QString& text) {
    return QFontMetrics(fontOf(TextStyle::Small)).horizontalAdvance(text) + 1;
}

void ChartView::fitPlotArea() {
    const int line = QFontMetrics(fontOf(TextStyle::Small)).height() + 4;
    QMargins margins = margins_;
    for (const auto& [value, text] : y_.ticks) {
        margins.setLeft(std::max(margins.left(), textWidth(text) + gridStep + 2));
    }
    const int legend = legend_.empty() ? 0 : static_cast<int>(legendPositions().back().bottom()) + 4;
    margins += QMargins(0, legend + (y_.title.isEmpty() ? 0 : line), 0,
                        (x_.ticks.empty() ? 0 : line) + (x_.title.isEmpty() ? 0 : line));
    setMinimumHeight(plotHeight_ + margins.top() + margins.bottom());
    chart()->setPlotArea(QRect({}, size().expandedTo(minimumSize())).marginsRemoved(margins));
}

QPointF ChartView::positionOf(QPointF value) const {
    const QRectF area = chart()->plotArea();
    return {area.left() + area.width() * (value.x() - x_.low) / (x_.high - x_.low),
            area.bottom() - area.height() * (value.y() - y_.low) / (y_.high - y_.low)};
}

QRectF ChartView::positionOf(const QRectF& area) const {
    return QRectF(positionOf(area.topLeft()), positionOf(area.bottomRight())).normalized();
}

QPointF ChartView::valueAt(QPointF position) const {
    const QRectF area = chart()->plotArea();
    return {x_.low + (x_.high - x_.low) * (position.x() - area.left()) / area.width(),
            y_.low + (y_.high - y_.low) * (area.bottom() - position.y()) / area.height()};
}

void ChartView::paintInto(QPainter& painter, QPointF corner) {
    const QScopedValueRollback guard(exporting_, true);
    render(&painter, QRectF(corner, viewport()->size()), viewport()->rect());
}

std::optional<QPoint> ChartView::positionOfSpot(const QString& id) const {
    const auto spot = std::ranges::find(spots_, id, &Spot::id);
    return spot == spots_.end() ? std::nullopt : std::optional(positionOf(spot->area.center()).toPoint());
}

const ChartView::Spot* ChartView::spotNear(QPointF position) const {
    const auto distance = [&](const Spot& spot) {
        const QRectF box = positionOf(spot.area);
        return QLineF(position, {std::clamp(position.x(), box.left(), box.right()),
                                 std::clamp(position.y(), box.top(), box.bottom())})
            .length();
    };
    const auto nearest = std::ranges::min_element(spots_, {}, distance);
    return nearest != spots_.end() && distance(*nearest) <= cardGap ? &*nearest : nullptr;
}

QString ChartView::toolTipAt(QPointF position) const {
    const Spot* spot = spotNear(position);
    return spot != nullptr ? spot->toolTip : QString();
}

void ChartView::stepThroughSpots(int step) {
    if (spots_.empty()) {
        return;
    }
    focusedSpot_ = std::clamp(focusedSpot_ + step, 0, static_cast<int>(spots_.size()) - 1);
    const Spot& spot = spots_.at(focusedSpot_);
    setAccessibleDescription(spot.toolTip);
    QToolTip::showText(mapToGlobal(positionOf(spot.area.center()).toPoint()), plainToolTip(spot.toolTip),
                       this);
    viewport()->update();
}

bool ChartView::event(QEvent* event) {
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && event->type() == QEvent::ShortcutOverride && key->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        viewport()->update();
    }
    return QChartView::event(event);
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
    // A legend that wraps makes the chart taller, and a viewport ignores a resize from within a resize.
    QMetaObject::invokeMethod(this, &ChartView::fitPlotArea, Qt::QueuedConnection);
}

void ChartView::wheelEvent(QWheelEvent* event) {
    event->ignore(); // The page scrolls, never the chart.
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    const Spot* spot = spotNear(event->position());
    if (event->button() == Qt::LeftButton && spot != nullptr && !spot->id.isEmpty()) {
        emit picked(QString(spot->id)); // A copy, since the receiver may draw the chart afresh.
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const Spot* spot = spotNear(event->position());
    viewport()->setCursor(spot != nullptr && !spot->id.isEmpty() ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool onSpot = focusedSpot_ >= 0 && std::cmp_less(focusedSpot_, spots_.size());
    if (event->matches(QKeySequence::Copy)) {
        emit copyAsked();
    } else if (key == Qt::Key_Right || key == Qt::Key_Down) {
        stepThroughSpots(1);
    } else if (key == Qt::Key_Left || key == Qt::Key_Up) {
        stepThroughSpots(-1);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) && onSpot &&
               !spots_.at(focusedSpot_).id.isEmpty()) {
        emit picked(QString(spots_.at(focusedSpot_).id));
    } else {
        event->ignore();
    }
}

} // namespace stoker
