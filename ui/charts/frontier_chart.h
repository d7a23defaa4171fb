#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// The priced options near the best, by time and cost, with a line through those that nothing beats on both.
class FrontierChart : public ChartView {
    Q_OBJECT

public:
    FrontierChart();

    void present(const Advice& advice, const Option& selected);
    /// Where an option's dot is drawn, if it has one.
    [[nodiscard]] std::optional<QPoint> dotOf(std::string_view optionId) const;

signals:
    void optionPicked(const QString& id);

protected:
    [[nodiscard]] QString toolTipAt(QPointF position) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    struct Dot {
        std::string optionId;
        QPointF at;
        QString toolTip;
    };

    [[nodiscard]] const Dot* dotNear(QPointF position) const;
    void plotFrontier(const Advice& advice);
    void plotDot(QPointF at, const QColor& fill, const QPen& rim, double diameter);

    std::vector<Dot> dots_;
};

} // namespace stoker
