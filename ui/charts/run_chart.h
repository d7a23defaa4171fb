#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_view.h"

#include <cstdint>

namespace stoker {

/// A figure over the time for which the GPUs are rented: the selected option, beside today's layout or else
/// the recommended one.
class RunChart : public ChartView {
public:
    enum class Figure : std::uint8_t { GpuUtilization, ReadRate };

    RunChart(const QString& objectName, Figure figure) : ChartView(objectName), figure_(figure) {}
    void present(const Advice& advice, const Option& selected);

protected:
    [[nodiscard]] QString toolTipAt(QPointF position) const override;

private:
    struct Step {
        Duration end;
        double level = 0; ///< A share, or MB/s.
        PhaseKind kind = PhaseKind::Steady;
    };
    struct Curve {
        QString name;
        QColor colour;
        std::vector<Step> steps;
    };

    [[nodiscard]] std::vector<Step> stepsOf(const Option& option) const;
    [[nodiscard]] QString levelText(double level) const;
    void restartForCurves(double highestLevel);
    void plotCurve(const Curve& curve, bool selected);
    void plotDemand(ByteRate demand);

    Figure figure_;
    std::vector<Curve> curves_;
    Duration timeUnit_ = units::hour;
    double timeAxisEnd_ = 1;
};

} // namespace stoker
