#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// One stacked bar for each option: what is paid for working GPUs, waiting GPUs, storage and access.
class CostChart : public ChartView {
public:
    CostChart() : ChartView("costChart") {}

    void present(const Advice& advice, std::vector<const Option*> options, const Option& selected);
    /// Names the four parts of a bar.
    static QWidget* makeLegend();

protected:
    [[nodiscard]] QString toolTipAt(QPointF position) const override;

private:
    QStringList toolTips_; ///< From the bottom bar up.
};

} // namespace stoker
