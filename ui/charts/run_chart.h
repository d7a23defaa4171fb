#pragma once

#include "core/report/run_steps.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/time_axis.h"

#include <cstdint>

namespace stoker {

/// A figure over the time for which the GPUs are rented: the selected option, beside today's layout or else
/// the recommended one.
class RunChart : public ChartView {
    Q_OBJECT

public:
    enum class Figure : std::uint8_t { GpuUtilization, ReadRate };

    RunChart(const QString& objectName, Figure figure) : ChartView(objectName), figure_(figure) {}
    void present(const Advice& advice, const Option& selected);
    [[nodiscard]] QString toolTipAt(QPointF position) const override;

private:
    struct Curve {
        QString name;
        QColor colour;
        std::vector<RunStep> steps;
    };

    /// A share, or MB/s.
    [[nodiscard]] double levelOf(const RunStep& step) const;
    [[nodiscard]] QString levelText(double level) const;
    [[nodiscard]] QString stepText(const Curve& curve, const RunStep& step) const;
    [[nodiscard]] std::string curvesCsv(ByteRate demand) const;
    void restartForCurves(double highestLevel);
    void plotCurve(const Curve& curve, bool selected);
    void plotDemand(ByteRate demand);

    Figure figure_;
    std::vector<Curve> curves_;
    TimeAxis time_;
};

} // namespace stoker
