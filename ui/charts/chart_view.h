#pragma once

#include "ui/charts/chart_scale.h"
#include "ui/widgets/service_mark.h"

#include <QChartView>

#include <optional>
#include <string>
#include <vector>

class QAbstractSeries;

namespace stoker {

/// How an area is painted: stripes tell apart what shares a colour.
struct ChartFill {
    ChartFill() = default;
    ChartFill(const QBrush& ground, bool withStripes = false) : brush(ground), striped(withStripes) {}
    ChartFill(const QColor& colour) : brush(colour) {}

    QBrush brush;
    bool striped = false;
};

/// A Qt chart in the theme's colours, with direct labels, tooltips that the arrow keys reach too, and its
/// figures as CSV. Places are in the axes' values unless they are called positions, which are pixels.
class ChartView : public QChartView {
    Q_OBJECT

public:
    explicit ChartView(const QString& objectName);
    [[nodiscard]] QSize sizeHint() const override { return minimumSize(); }

    /// Empty while the chart shows nothing, or only a part.
    [[nodiscard]] const std::string& csv() const { return csv_; }
    /// As on the screen, without the marks of the focus.
    void paintInto(QPainter& painter, QPointF corner);
    /// Shows these words in place of any data.
    void showNotice(const QString& notice);
    /// Where the spot with this id is drawn, if there is one.
    [[nodiscard]] std::optional<QPoint> positionOfSpot(const QString& id) const;
    [[nodiscard]] virtual QString toolTipAt(QPointF position) const;

signals:
    /// A spot that has an id was clicked, or Enter was pressed on it.
    void picked(const QString& id);
    void copyAsked();
    void csvChanged();

protected:
    /// Text beside a point of the data.
    struct DirectLabel {
        QPointF at;
        QString text;
        QColor colour;
        /// The sides of the point to try, in order. A label that fits on none is left out.
        std::vector<Qt::Alignment> sides;
        double within = 0;   ///< The span of x that it must fit into; zero for any.
        bool backed = false; ///< On a patch of the surface, since what lies under it is coloured.
    };
    /// An entry of the legend: a service's mark, else a square of the fill, else words alone.
    struct Key {
        QString text;
        ChartFill fill;
        std::string service;
    };
    /// Something that can be pointed at. An area without a size is a point.
    struct Spot {
        QRectF area;
        QString toolTip;
        QString id;
    };

    /// Empties the chart and gives it new axes. `margins` is the room around the plot, for labels.
    void restart(const ChartScale& x, const ChartScale& y, QMargins margins, std::vector<Key> legend = {});
    /// The least height of the plot itself.
    void setPlotHeight(int height);
    void plot(QAbstractSeries* series);
    void plotLine(const QList<QPointF>& points, const QPen& pen);
    /// Under the lines. `inset` pixels are left free all round.
    void addBox(const QRectF& area, const ChartFill& fill, double inset = 0);
    void addMark(QPointF at, std::string service, MarkFill fill = MarkFill::Solid);
    void addRing(QPointF at) { rings_.push_back(at); }
    void addLabel(DirectLabel label) { labels_.push_back(std::move(label)); }
    /// A line of text across the whole chart, centred on `y`.
    void addRowTitle(double y, const QString& text, const QColor& colour);
    void addSpot(Spot spot) { spots_.push_back(std::move(spot)); }
    void setCsv(std::string csv);

    [[nodiscard]] static int textWidth(const QString& text);
    [[nodiscard]] QPointF positionOf(QPointF value) const;
    [[nodiscard]] QPointF valueAt(QPointF position) const;

    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Box {
        QRectF area;
        ChartFill fill;
        double inset = 0;
    };
    struct Mark {
        QPointF at;
        std::string service;
        MarkFill fill = MarkFill::Solid;
    };

    void fitPlotArea();
    [[nodiscard]] QRectF positionOf(const QRectF& area) const;
    [[nodiscard]] const Spot* spotNear(QPointF position) const;
    void stepThroughSpots(int step);

    // In chart_drawing.cpp.
    [[nodiscard]] std::vector<QRectF> legendPositions() const;
    void drawLegend(QPainter& painter) const;
    void drawTicks(QPainter& painter) const;
    void drawLabels(QPainter& painter) const;
    void drawFocus(QPainter& painter) const;

    ChartScale x_;
    ChartScale y_;
    QMargins margins_;
    int plotHeight_ = 112;
    std::vector<Key> legend_;
    std::vector<Box> boxes_;
    std::vector<Mark> marks_;
    std::vector<QPointF> rings_;
    std::vector<DirectLabel> labels_;
    std::vector<DirectLabel> rowTitles_;
    std::vector<Spot> spots_;
    int focusedSpot_ = -1;
    bool exporting_ = false;
    QString notice_;
    std::string csv_;
};

} // namespace stoker
