#include "ui/charts/cost_chart_card.h"

#include "ui/charts/cost_chart.h"
#include "ui/results/wording.h"
#include "ui/state/workbench.h"

#include <QToolButton>

namespace stoker {

CostChartCard::CostChartCard(CostChart* chart, Workbench& workbench)
    : ChartCard(tr("Where the money goes"), chart, workbench), costs_(chart),
      whole_(makeLink({}, chart->objectName() + ".whole")) {
    whole_->setCheckable(true);
    whole_->setFont(fontOf(TextStyle::Small));
    whole_->setText(tr("With working GPUs"));
    addToHeading(whole_);
    connect(whole_, &QToolButton::toggled, this, [this, &workbench](bool whole) {
        whole_->setText(whole ? tr("Without working GPUs") : tr("With working GPUs"));
        if (const Option* selected = workbench.selectedOption()) {
            present(*workbench.advice(), *selected);
        }
    });
    connect(chart, &ChartView::picked, &workbench, &Workbench::selectOption, Qt::QueuedConnection);
}

void CostChartCard::present(const Advice& advice, const Option& selected) {
    costs_->present(advice, leadingOptions(advice, selected), selected, whole_->isChecked());
}

} // namespace stoker
