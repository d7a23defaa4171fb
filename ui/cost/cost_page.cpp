#include "ui/cost/cost_page.h"

#include "core/base/format.h"
#include "ui/charts/cost_chart.h"
#include "ui/charts/cost_chart_card.h"
#include "ui/charts/frontier_chart.h"
#include "ui/cost/cost_tables.h"
#include "ui/cost/period_table.h"
#include "ui/results/tiles.h"
#include "ui/results/wording.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/figure_table.h"

namespace stoker {
namespace {

QString billedMonthsNote(const Advice& advice, const Option& option) {
    if (option.cost.billedMonths > advice.job.usage.months) {
        return CostPage::tr(
            "The runs outlast the months entered, so the standing cost is billed until they end.");
    }
    return CostPage::tr("Runs and months are set under Usage.");
}

QString billSentence(const Option& option) {
    if (!option.cost.totals) {
        return CostPage::tr("The total is unknown, since a price is missing.");
    }
    const Money total = option.cost.totals->total;
    const Money working = option.cost.overAllRuns(CostKind::GpuWorking);
    if (working == Money{}) {
        return CostPage::tr("Storage, access and waiting cost %1 in all.").arg(totalText(option));
    }
    return CostPage::tr("Of %2 in all, %1 goes on storage, access and waiting.")
        .arg(toQt(formatMoney(total - working)), totalText(option));
}

} // namespace

CostPage::CostPage(Workbench& workbench)
    : ResultPage(workbench), tiles_(makeTiles()),
      periods_(new FigureTable("costPeriods", costPeriodColumns())),
      stacks_(new CostChartCard(new CostChart("stackChart"), workbench)),
      sum_(new FigureTable("costSum", costSumColumns())),
      monthsNote_(makeParagraph({}, TextStyle::Small, Tone::Muted)), frontier_(new FrontierChart),
      lines_(new FigureTable("costLines", costLineColumns())) {
    Card* sum = makeTableCard(tr("How the total follows"), sum_);
    monthsNote_->setContentsMargins(gridStep, 0, gridStep, gridStep);
    sum->body()->addWidget(monthsNote_);
    auto* frontier = new ChartCard(tr("Total cost against time"), frontier_, workbench);
    frontier->addToHeading(new Label(tr("Click to select"), TextStyle::Small, Tone::Muted));

    addAnswer("cost");
    column()->addWidget(tiles_);
    column()->addWidget(new CardPair(makeTableCard(tr("By run, month and year"), periods_), stacks_));
    column()->addWidget(frontier);
    column()->addWidget(makeTableCard(tr("Every line of the bill"), lines_));
    column()->addWidget(sum);
    column()->addStretch(1);
    explainTables();
    connect(frontier_, &ChartView::picked, &workbench, &Workbench::selectOption, Qt::QueuedConnection);
}

void CostPage::present(const Advice& advice, const Option& selected) {
    setAnswer(billSentence(selected), optionTitle(selected));
    tiles_->setTiles({totalTile(advice, selected), runCostTile(selected), standingCostTile(selected),
                      onceCostTile(selected), waitingCostTile(selected)});
    periods_->setRows(costPeriodRows(advice, selected));
    stacks_->present(advice, selected);
    sum_->setRows(costSumRows(selected));
    monthsNote_->setText(billedMonthsNote(advice, selected));
    frontier_->present(advice, selected);
    lines_->setRows(costLineRows(selected));
}

} // namespace stoker
