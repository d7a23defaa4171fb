#include "ui/advice/advice_page.h"

#include "ui/advice/findings.h"
#include "ui/advice/ranking.h"
#include "ui/advice/side_by_side.h"
#include "ui/advice/tier_diagram.h"
#include "ui/charts/cost_chart.h"
#include "ui/charts/cost_chart_card.h"
#include "ui/charts/run_chart.h"
#include "ui/inputs/input_wording.h"
#include "ui/results/tiles.h"
#include "ui/results/wording.h"
#include "ui/state/workbench.h"
#include "ui/text.h"

#include <QToolButton>

namespace stoker {

AdvicePage::AdvicePage(Workbench& workbench)
    : ResultPage(workbench), headline_(makeParagraph({}, TextStyle::Headline)),
      subline_(makeParagraph({}, TextStyle::Body, Tone::Muted)), warningsLink_(makeLink({}, "warningsLink")),
      tiles_(makeTiles()), tiers_(new TierDiagram), comparison_(new SideBySide),
      ranking_(new Ranking(workbench, *comparison_)),
      costs_(new CostChartCard(new CostChart("costChart"), workbench)),
      utilization_(new RunChart("utilizationChart", RunChart::Figure::GpuUtilization)),
      findings_(new FindingsCard(workbench)), ruledOut_(new RuledOutCard) {
    headline_->setObjectName("headline");
    subline_->setObjectName("subline");
    auto* answer = new QVBoxLayout;
    answer->setSpacing(gridStep / 2);
    answer->addWidget(headline_);
    auto* secondLine = new QHBoxLayout;
    secondLine->addWidget(subline_, 1);
    secondLine->addWidget(warningsLink_, 0, Qt::AlignBottom | Qt::AlignRight);
    answer->addLayout(secondLine);
    connect(warningsLink_, &QToolButton::clicked, this, [this] { scrollTo(findings_); });

    auto* path = new Card({}, tiers_);
    path->body()->setContentsMargins(cardGap, gridStep + 2, cardGap, gridStep + 2);

    column()->addLayout(answer);
    column()->addWidget(tiles_);
    column()->addWidget(path);
    column()->addWidget(ranking_);
    column()->addWidget(comparison_);
    column()->addWidget(
        new CardPair(costs_, new ChartCard(tr("GPU utilisation over the run"), utilization_, workbench)));
    column()->addWidget(findings_);
    column()->addWidget(ruledOut_);
    column()->addStretch(1);
    explainTables();
    connect(&workbench.document(), &Document::replaced, comparison_, &SideBySide::clear);
}

void AdvicePage::present(const Advice& advice, const Option& selected) {
    headline_->setText(toQt(advice.headline));
    headline_->setTone(advice.recommended ? Tone::Plain : Tone::Warning);
    subline_->setTextOrHide(withInputLabels(advice.subline));
    const auto warnings = std::ranges::count_if(
        selected.findings, [](const Finding& finding) { return finding.severity != Severity::Info; });
    warningsLink_->setText(counted(static_cast<double>(warnings), tr("warning"), tr("warnings")) + " ↓");
    warningsLink_->setVisible(warnings > 0);
    tiles_->setTiles({totalTile(advice, selected), timeTile(selected), busyTile(selected),
                      latencyTile(selected), standingCostTile(selected)});
    tiers_->setTiers(selected.tiers);
    ranking_->present(advice, selected);
    costs_->present(advice, selected);
    utilization_->present(advice, selected);
    findings_->present(selected.findings);
    ruledOut_->present(advice.ruledOut);
}

} // namespace stoker
