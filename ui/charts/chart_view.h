#pragma once

#include <QChartView>

#include <functional>
#include <vector>

class QAbstractSeries;

namespace stoker {

/// An axis's range and its labelled ticks.
struct ChartScale {
    double low = 0;
    double high = 1;
    std::vector<std::pair<double, QString>> ticks;
};

/// Ticks at about `count` round values from `low` to `high`.
ChartScale roundScale(double low, double high, int count, const std::function<QString(double)>& format);

/// A Qt chart in the theme's colours, with direct labels in place of a legend, and tooltips.
class ChartView : public QChartView {
    Q_OBJECT

public:
    explicit ChartView(const QString& objectName);
    [[nodiscard]] QSize sizeHint() const override { return minimumSize(); }

protected:
    /// Text beside a point of the data.
    struct DirectLabel {
        QPointF at;
        QString text;
        QColor colour;
        /// The sides of the point to try, in order. A label that fits on none is left out.
        std::vector<Qt::Alignment> sides;
    };

    /// Empties the chart and gives it new axes. `margins` is the room around the plot, for labels.
    void restart(const ChartScale& x, const ChartScale& y, QMargins margins);
    void plot(QAbstractSeries* series);
    void addLabel(DirectLabel label) { labels_.push_back(std::move(label)); }
    /// Shown in place of the data.
    void setNotice(const QString& notice) { notice_ = notice; }

    [[nodiscard]] QPointF positionOf(QPointF value) const;
    [[nodiscard]] QPointF valueAt(QPointF position) const;
    [[nodiscard]] virtual QString toolTipAt(QPointF position) const = 0;

    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void fitPlotArea();
    void drawTicks(QPainter& painter) const;
    void drawLabels(QPainter& painter) const;

    ChartScale x_;
    ChartScale y_;
    QMargins margins_;
    std::vector<DirectLabel> labels_;
    QString notice_;
};

} // namespace stoker
