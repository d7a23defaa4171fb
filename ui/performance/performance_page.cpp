#include "ui/performance/performance_page.h"

#include "core/base/format.h"
#include "ui/charts/run_chart.h"
#include "ui/results/tiles.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/widgets/figure_table.h"

namespace stoker {
namespace {

/// From here up a resource counts as used in full.
constexpr double saturated = 0.95;

std::vector<FigureColumn> timelineColumns() {
    return {{PerformancePage::tr("Phase")},
            {PerformancePage::tr("Place in the run"), Qt::AlignLeft, true},
            {PerformancePage::tr("Takes"), Qt::AlignRight},
            {PerformancePage::tr("Epochs"), Qt::AlignRight},
            {PerformancePage::tr("Rate"), Qt::AlignRight},
            {PerformancePage::tr("Cache hits"), Qt::AlignRight},
            {PerformancePage::tr("GPUs busy"), Qt::AlignRight},
            {PerformancePage::tr("Limited by")}};
}

QColor phaseColour(const Phase& phase) {
    if (!rentsGpus(phase.kind)) {
        return colours().neutralBar;
    }
    return phase.computing > Duration{} ? colours().bar : costKindColour(CostKind::GpuWaiting);
}

FigureCell phaseLimitCell(const Phase& phase) {
    if (!rentsGpus(phase.kind)) {
        return {.pill = PerformancePage::tr("GPUs not rented")};
    }
    return {.pill = toQt(labelOf(phase.limit)),
            .pillTone =
                phase.computing > Duration{} ? busyTone(phase.gpuUtilization(), phase.limit) : Tone::Muted};
}

FigureRow phaseRow(const Phase& phase, const FigureCell& place) {
    const bool trains = phase.epochs > 0;
    return {.cells = {{.text = phaseTitle(phase.kind)},
                      place,
                      {.text = toQt(formatDuration(phase.duration))},
                      {.text = trains ? toQt(formatNumber(phase.epochs)) : ""},
                      {.text = phase.rate > ByteRate{} ? toQt(formatRate(phase.rate)) : ""},
                      {.text = trains ? toQt(formatPercent(phase.hitRatio)) : ""},
                      {.text = rentsGpus(phase.kind) ? toQt(formatPercent(phase.gpuUtilization())) : ""},
                      phaseLimitCell(phase)}};
}

std::vector<FigureRow> timelineRows(const Option& option) {
    std::vector<FigureRow> rows;
    rows.reserve(option.preparation.size() + option.phases.size());
    for (const Phase& phase : option.preparation) {
        rows.push_back(phaseRow(
            phase, {.text = PerformancePage::tr("once, before the first run"), .tone = Tone::Muted}));
    }
    double start = 0;
    for (const Phase& phase : option.phases) {
        const double end = start + phase.duration / option.figures.elapsed;
        rows.push_back(phaseRow(phase, {.bar = FigureCell::Bar{start, end, phaseColour(phase)}}));
        start = end;
    }
    return rows;
}

std::vector<FigureRow> resourceRows(const Option& option) {
    std::vector<FigureRow> rows;
    for (const ResourceUse& use : option.resources) {
        const bool atLimit = use.utilization >= saturated;
        const QColor colour = atLimit ? costKindColour(CostKind::GpuWaiting) : colours().bar;
        rows.push_back({.cells = {{.text = capitalised(toQt(use.name)),
                                   .pill = atLimit ? PerformancePage::tr("At its limit") : "",
                                   .pillTone = Tone::Bad,
                                   .toolTip = toQt(use.name)},
                                  {.text = toQt(use.capacity)},
                                  {.text = toQt(formatPercent(use.utilization)),
                                   .bar = FigureCell::Bar{0, use.utilization, colour}}}});
    }
    return rows;
}

} // namespace

PerformancePage::PerformancePage(Workbench& workbench)
    : ResultPage(workbench), tiles_(makeTiles()), timeline_(new FigureTable("timeline", timelineColumns())),
      pausesNote_(
          makeParagraph(tr("Pauses and restarts are added up here; in the run they fall between steps."),
                        TextStyle::Small, Tone::Muted)),
      resources_(new FigureTable("resources", {{tr("Resource"), Qt::AlignLeft, true},
                                               {tr("Limit"), Qt::AlignRight},
                                               {tr("Used"), Qt::AlignRight}})),
      supply_(new RunChart("supplyChart", RunChart::Figure::ReadRate)) {
    supply_->setMinimumHeight(28 * gridStep);
    Card* phases = makeTableCard(tr("Timeline of one run"), timeline_);
    phases->heading()->addWidget(pausesNote_);
    pausesNote_->setWordWrap(false);

    column()->addWidget(tiles_);
    column()->addLayout(sideBySide(makeTableCard(tr("The read path in the last epoch"), resources_),
                                   new Card(tr("Supply against demand"), supply_)));
    column()->addWidget(phases);
    column()->addStretch(1);
}

void PerformancePage::present(const Advice& advice, const Option& selected) {
    tiles_->setTiles({timeTile(selected), busyTile(selected), supplyTile(advice, selected),
                      latencyTile(selected), epochTile(selected)});
    timeline_->setRows(timelineRows(selected));
    pausesNote_->setVisible(std::ranges::any_of(selected.phases, isPause));
    resources_->setRows(resourceRows(selected));
    supply_->present(advice, selected);
}

} // namespace stoker
