#include "ui/performance/phase_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <cmath>

namespace stoker {
namespace {

/// Checkpoints are ticks in a lane above the phases.
constexpr double saveLaneFrom = 1.03;
constexpr double saveLaneTo = 1.1;
constexpr double mostSaveTicks = 200;

QColor waitingTint() {
    QColor tint = costKindColour(CostKind::GpuWaiting);
    tint.setAlphaF(0.35F);
    return tint;
}

QBrush notRentedBrush() {
    return {colours().dashes, Qt::BDiagPattern};
}

QString phaseToolTip(const RunStep& step) {
    const Phase& phase = step.phase;
    QStringList lines{phaseTitle(phase.kind), PhaseChart::tr("%1, starting after %2")
                                                  .arg(toQt(formatDuration(step.end - step.start)),
                                                       toQt(formatDuration(step.start)))};
    lines << (rentsGpus(phase.kind)
                  ? PhaseChart::tr("GPUs %1 busy · %2")
                        .arg(toQt(formatPercent(step.gpuUtilization)), toQt(labelOf(phase.limit)))
                  : PhaseChart::tr("GPUs not rented"));
    if (phase.rate > ByteRate{}) {
        lines << toQt(formatRate(phase.rate));
    }
    return lines.join('\n');
}

std::string phasesCsv(const std::vector<RunStep>& steps) {
    CsvWriter csv({"phase", "start_seconds", "end_seconds", "gpus_rented", "gpu_utilization", "limit"});
    for (const RunStep& step : steps) {
        const bool rented = rentsGpus(step.phase.kind);
        csv.text(nameOf(step.phase.kind)).number(step.start / units::second).number(step.end / units::second);
        csv.flag(rented).number(rented ? std::optional(step.gpuUtilization) : std::nullopt);
        csv.text(rented ? nameOf(step.phase.limit) : "").endRow();
    }
    return csv.content();
}

} // namespace

PhaseChart::PhaseChart() : ChartView("phaseChart") {
    setPlotHeight(104);
}

void PhaseChart::present(const Job& job, const Option& option) {
    const std::vector<RunStep> steps = stepsOfRun(option, false);
    if (steps.empty()) {
        showNotice(tr("This run has no phases."));
        return;
    }
    std::vector<Key> legend{{tr("GPUs working"), colours().bar}, {tr("GPUs waiting"), waitingTint()}};
    if (std::ranges::any_of(steps, [](const RunStep& step) { return !rentsGpus(step.phase.kind); })) {
        legend.push_back({tr("GPUs not rented"), notRentedBrush()});
    }
    const bool saves = job.checkpoints && job.checkpoints->every < job.computeTime();
    if (saves) {
        legend.push_back({tr("A checkpoint every %1 of compute, pausing for %2")
                              .arg(toQt(formatDuration(job.checkpoints->every)),
                                   toQt(formatDuration(option.figures.checkpointPause))),
                          colours().muted});
    }
    time_ = timeAxisUpTo(steps.back().end, 8);
    top_ = saves ? saveLaneTo : 1;
    restart(time_.scale, {.high = top_, .ticks = {{0, "0"}, {0.5, "50 %"}, {1, "100 %"}}}, {0, 22, 0, 0},
            legend);
    for (const RunStep& step : steps) {
        // Like phases meet without a seam.
        plotStep(step, &step == &steps.back() || std::next(&step)->phase.kind != step.phase.kind ? 1 : 0);
    }
    if (saves) {
        plotCheckpoints(steps, job.checkpoints->every);
    }
    labelEvents(steps);
    labelPhases(steps);
    setCsv(phasesCsv(steps));
}

void PhaseChart::plotStep(const RunStep& step, double seam) {
    const QRectF whole(step.start / time_.unit, 0, (step.end - step.start) / time_.unit, 1);
    const double busy = step.gpuUtilization;
    if (!rentsGpus(step.phase.kind)) {
        addBox(whole, notRentedBrush(), seam);
    } else if (busy < 0.995) {
        addBox({whole.left(), busy, whole.width(), 1 - busy}, waitingTint(), seam);
    }
    if (busy > 0) {
        addBox({whole.left(), 0, whole.width(), busy}, colours().bar, seam);
    }
    addSpot({whole, phaseToolTip(step)});
}

void PhaseChart::labelEvents(const std::vector<RunStep>& steps) {
    const std::vector<Qt::Alignment> above{Qt::AlignRight | Qt::AlignTop, Qt::AlignLeft | Qt::AlignTop};
    const auto spent = std::ranges::find_if(steps, [](const RunStep& step) {
        return step.phase.limit == Limit::BurstCredits && rentsGpus(step.phase.kind);
    });
    if (spent != steps.end()) {
        const double at = spent->start / time_.unit;
        plotLine({{at, 0}, {at, top_}}, QPen(colours().bad, 1.5, Qt::DashLine));
        addLabel({{at, top_},
                  tr("Burst credits run out after %1").arg(toQt(formatDuration(spent->start))),
                  colours().bad,
                  above});
    }
    const auto first =
        std::ranges::find(steps, PhaseKind::FirstEpoch, [](const RunStep& step) { return step.phase.kind; });
    const auto best = std::ranges::max_element(steps, {}, &RunStep::gpuUtilization);
    if (first != steps.end() && first->gpuUtilization < 0.95 * best->gpuUtilization) {
        addLabel({{first->start / time_.unit, top_},
                  tr("Cold first epoch: %1 busy").arg(toQt(formatPercent(first->gpuUtilization))),
                  colours().warning,
                  above});
    }
}

/// Like phases in a row share one name.
void PhaseChart::labelPhases(const std::vector<RunStep>& steps) {
    for (auto first = steps.begin(); first != steps.end();) {
        const auto next = std::find_if(
            first, steps.end(), [&](const RunStep& step) { return step.phase.kind != first->phase.kind; });
        const double start = first->start / time_.unit;
        const double end = std::prev(next)->end / time_.unit;
        if (end > start) {
            addLabel({.at = {(start + end) / 2, 0.16},
                      .text = phaseTitle(first->phase.kind),
                      .colour = colours().text,
                      .sides = {Qt::AlignCenter},
                      .within = end - start,
                      .backed = true});
        }
        first = next;
    }
}

void PhaseChart::plotCheckpoints(const std::vector<RunStep>& steps, Duration every) {
    Duration computed;
    for (const RunStep& step : steps) {
        const double start = step.start / time_.unit;
        const double length = (step.end - step.start) / time_.unit;
        const double before = computed / every;
        const double saves = step.phase.computing / every;
        computed += step.phase.computing;
        if (saves * time_.scale.high > mostSaveTicks * length) { // Too close to tell apart.
            addBox({start, saveLaneFrom, length, saveLaneTo - saveLaneFrom}, colours().muted);
            continue;
        }
        const double firstSave = std::floor(before) + 1 - before;
        for (int save = 0; firstSave + save < saves; ++save) {
            addBox({start + length * (firstSave + save) / saves, saveLaneFrom, 0, saveLaneTo - saveLaneFrom},
                   colours().muted);
        }
    }
}

} // namespace stoker
