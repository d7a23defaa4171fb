#include "ui/performance/performance_page.h"

#include "core/base/format.h"
#include "core/report/run_steps.h"
#include "ui/charts/chart_card.h"
#include "ui/charts/run_chart.h"
#include "ui/performance/latency_chart.h"
#include "ui/performance/phase_chart.h"
#include "ui/results/tiles.h"
#include "ui/results/wording.h"
#include "ui/state/workbench.h"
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
            {PerformancePage::tr("Epochs"), Qt::AlignRight, false, 2},
            {PerformancePage::tr("Rate"), Qt::AlignRight, false, 3},
            {PerformancePage::tr("Cache hits"), Qt::AlignRight, false, 1},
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

/// The figure whose explanation covers the phase.
QString figureOfPhase(const Phase& phase) {
    switch (phase.kind) {
    case PhaseKind::Copy:
    case PhaseKind::List:
        return "startup_seconds";
    case PhaseKind::FirstEpoch:
        return "first_epoch_seconds";
    case PhaseKind::Steady:
        return "last_epoch_seconds";
    case PhaseKind::Checkpoints:
        return "checkpoint_pause_seconds";
    default:
        return rentsGpus(phase.kind) ? "run_seconds" : "elapsed_seconds";
    }
}

/// Phases in a row of one kind and one limit, as the steps in which a cache warms often are.
struct PhaseGroup {
    Phase sum; ///< With the hit ratio of the first.
    double lastHitRatio = 0;
};

std::vector<PhaseGroup> groupedPhases(const std::vector<Phase>& phases) {
    std::vector<PhaseGroup> groups;
    for (const Phase& phase : phases) {
        Phase* sum = groups.empty() ? nullptr : &groups.back().sum;
        if (sum == nullptr || sum->kind != phase.kind || sum->limit != phase.limit ||
            phase.duration <= Duration{}) {
            groups.push_back({phase, phase.hitRatio});
            continue;
        }
        sum->duration += phase.duration;
        sum->computing += phase.computing;
        sum->epochs += phase.epochs;
        sum->rate += (phase.rate - sum->rate) * (phase.duration / sum->duration);
        groups.back().lastHitRatio = phase.hitRatio;
    }
    return groups;
}

QString hitsText(const PhaseGroup& group) {
    const QString first = toQt(formatPercent(group.sum.hitRatio));
    const QString last = toQt(formatPercent(group.lastHitRatio));
    return first == last ? last : PerformancePage::tr("%1 to %2").arg(withoutSharedUnit(first, last), last);
}

FigureRow phaseRow(const PhaseGroup& group, const FigureCell& place, const FigureCell::Subject& explains) {
    const Phase& phase = group.sum;
    const bool trains = phase.epochs > 0;
    return {.cells = {{.text = phaseTitle(phase.kind)},
                      place,
                      {.text = toQt(formatDuration(phase.duration)), .explains = explains},
                      {.text = trains ? toQt(formatNumber(phase.epochs)) : ""},
                      {.text = phase.rate > ByteRate{} ? toQt(formatRate(phase.rate)) : ""},
                      {.text = trains ? hitsText(group) : ""},
                      {.text = rentsGpus(phase.kind) ? toQt(formatPercent(phase.gpuUtilization())) : ""},
                      phaseLimitCell(phase)}};
}

std::vector<FigureRow> timelineRows(const Option& option) {
    std::vector<FigureRow> rows;
    for (const PhaseGroup& group : groupedPhases(option.preparation)) {
        rows.push_back(phaseRow(group, {.text = PerformancePage::tr("once, beforehand"), .tone = Tone::Muted},
                                {toQt(option.id), "preparation_seconds"}));
    }
    double start = 0;
    for (const PhaseGroup& group : groupedPhases(option.phases)) {
        const double end = start + group.sum.duration / option.figures.elapsed;
        rows.push_back(phaseRow(group, {.bar = FigureCell::Bar{start, end, phaseColour(group.sum)}},
                                {toQt(option.id), figureOfPhase(group.sum)}));
        start = end;
    }
    return rows;
}

QString waitingSentence(const RunFigures& figures) {
    if (figures.bottleneck == Limit::Gpu) {
        return PerformancePage::tr("Storage keeps up: the GPUs are %1 busy.")
            .arg(toQt(formatPercent(figures.gpuUtilization)));
    }
    return PerformancePage::tr("The GPUs wait for %1 of the run. The limit: %2.")
        .arg(toQt(formatPercent(1 - figures.gpuUtilization)), toQt(labelOf(figures.bottleneck)));
}

FigureRow resourceRow(const Option& option, const ResourceUse& use) {
    const bool atLimit = use.utilization >= saturated;
    FigureCell name{.text = capitalised(toQt(use.name))};
    if (atLimit) {
        name.pill = PerformancePage::tr("At its limit");
        name.pillTone = Tone::Bad;
    } else if (&use == option.resources.data()) {
        name.pill = PerformancePage::tr("Tightest");
    }
    return {.cells = {name,
                      {.text = toQt(formatPercent(use.utilization)),
                       .bar = FigureCell::Bar{.to = use.utilization < 0.0005 ? 0 : use.utilization,
                                              .colour = atLimit ? costKindColour(CostKind::GpuWaiting)
                                                                : colours().bar,
                                              .endsAtLimit = true},
                       .explains = {toQt(option.id), "read_bytes_per_second"}},
                      {.text = toQt(use.capacity)}}};
}

std::vector<FigureRow> resourceRows(const Option& option) {
    std::vector<FigureRow> rows;
    rows.reserve(option.resources.size());
    for (const ResourceUse& use : option.resources) {
        rows.push_back(resourceRow(option, use));
    }
    return rows;
}

} // namespace

PerformancePage::PerformancePage(Workbench& workbench)
    : ResultPage(workbench), tiles_(makeTiles()), phases_(new PhaseChart),
      timeline_(new FigureTable("timeline", timelineColumns())),
      pausesNote_(new Label(tr("Pauses and restarts are added up here; in the run they fall between steps."),
                            TextStyle::Small, Tone::Muted)),
      resources_(new FigureTable("resources", {{tr("Resource"), Qt::AlignLeft, true},
                                               {tr("Used"), Qt::AlignRight, true},
                                               {tr("Limit"), Qt::AlignRight}})),
      supply_(new RunChart("supplyChart", RunChart::Figure::ReadRate)), latency_(new LatencyChart) {
    Card* phaseTable = makeTableCard(tr("Every phase"), timeline_);
    phaseTable->heading()->addWidget(pausesNote_);

    addAnswer("performance");
    column()->addWidget(tiles_);
    column()->addWidget(new ChartCard(tr("Timeline of one run"), phases_, workbench));
    column()->addWidget(new CardPair(new ChartCard(tr("Throughput against demand"), supply_, workbench),
                                     new ChartCard(tr("Read latency, p50 to p99"), latency_, workbench)));
    column()->addWidget(makeTableCard(tr("The read path in the last epoch"), resources_));
    column()->addWidget(phaseTable);
    column()->addStretch(1);
    explainTables();
    connect(latency_, &ChartView::picked, &workbench, &Workbench::selectOption, Qt::QueuedConnection);
}

void PerformancePage::present(const Advice& advice, const Option& selected) {
    setAnswer(waitingSentence(selected.figures), optionTitle(selected));
    tiles_->setTiles({timeTile(selected), busyTile(selected), supplyTile(advice, selected),
                      latencyTile(selected), epochTile(selected)});
    phases_->present(advice.job, selected);
    timeline_->setRows(timelineRows(selected));
    pausesNote_->setVisible(std::ranges::any_of(selected.phases, isPause));
    resources_->setRows(resourceRows(selected));
    supply_->present(advice, selected);
    latency_->present(advice, selected);
}

} // namespace stoker
