#include "ui/results/tiles.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <cmath>

namespace stoker {
namespace {

QString tileAmount(Money amount) {
    const Money cent = Money::fromDollars(0.01);
    return amount > Money{} && amount < cent ? "< " + toQt(formatMoney(cent)) : toQt(formatMoney(amount));
}

TileContent moneyTile(TileContent tile, const Option& option, Money CostTotals::* part) {
    if (option.cost.totals) {
        const Money amount = (*option.cost.totals).*part;
        tile.figure = tileAmount(amount);
        tile.toolTip = QObject::tr("%1. The Cost tab lists every line.").arg(toQt(formatCents(amount)));
    } else {
        tile.figure = QObject::tr("Unpriced");
        tile.verdict = QObject::tr("a price is unknown");
        tile.tone = Tone::Warning;
    }
    return tile;
}

QString comparedWithToday(Money difference, Money today) {
    if (difference == Money{} || today == Money{}) {
        return QObject::tr("%1 against today").arg(signedMoney(difference));
    }
    const double ratio = std::abs(difference.dollars()) / today.dollars();
    // Rounded to 100 %, a saving would read as free.
    constexpr double nearlyAll = 0.99;
    const QString share = difference < Money{} && ratio > nearlyAll
                              ? QObject::tr("over %1").arg(toQt(formatPercent(nearlyAll)))
                              : toQt(formatPercent(ratio));
    return (difference < Money{} ? QObject::tr("%1 less than today") : QObject::tr("%1 more than today"))
        .arg(share);
}

} // namespace

TileContent totalTile(const Advice& advice, const Option& option) {
    const bool oneRun = option.cost.runs == 1;
    TileContent tile{.name = "totalCost",
                     .explains = "total_usd",
                     .caption = oneRun
                                    ? QObject::tr("Total cost")
                                    : QObject::tr("Total, %1 runs").arg(toQt(formatNumber(option.cost.runs))),
                     .verdict = QObject::tr("%1 to %2")
                                    .arg(toQt(formatMoney(option.ranges.total.low)),
                                         toQt(formatMoney(option.ranges.total.high)))};
    if (const auto difference = differenceFromToday(advice, option)) {
        tile.verdict =
            comparedWithToday(*difference, advice.today()->cost.totals.value_or(CostTotals{}).total);
        tile.tone = differenceTone(*difference);
    }
    return moneyTile(tile, option, &CostTotals::total);
}

TileContent runCostTile(const Option& option) {
    const QString runs = counted(option.cost.runs, QObject::tr("run"), QObject::tr("runs"));
    return moneyTile({.name = "runCost",
                      .explains = "run_usd",
                      .caption = QObject::tr("Each run"),
                      .verdict = QObject::tr("times %1").arg(runs)},
                     option, &CostTotals::run);
}

TileContent standingCostTile(const Option& option) {
    return moneyTile({.name = "monthCost",
                      .explains = "month_usd",
                      .caption = QObject::tr("Standing cost"),
                      .verdict = QObject::tr("a month, even idle")},
                     option, &CostTotals::month);
}

TileContent onceCostTile(const Option& option) {
    return moneyTile({.name = "onceCost",
                      .explains = "once_usd",
                      .caption = QObject::tr("Once"),
                      .verdict = QObject::tr("before the first run")},
                     option, &CostTotals::once);
}

TileContent waitingCostTile(const Option& option) {
    const TileContent tile{.name = "waitingCost",
                           .explains = "run_usd",
                           .caption = QObject::tr("Waiting GPUs"),
                           .figure = tileAmount(option.cost.overAllRuns(CostKind::GpuWaiting)),
                           .verdict = QObject::tr("part of the total")};
    return option.cost.totals ? tile : moneyTile(tile, option, &CostTotals::total);
}

TileContent timeTile(const Option& option) {
    const RunFigures& figures = option.figures;
    const QString low = toQt(formatDuration(option.ranges.elapsed.low));
    const QString high = toQt(formatDuration(option.ranges.elapsed.high));
    return {.name = "elapsed",
            .explains = "elapsed_seconds",
            .caption = QObject::tr("Time to finish"),
            .figure = toQt(formatDuration(figures.elapsed)),
            .verdict = low == high ? QObject::tr("one run")
                                   : QObject::tr("likely %1 to %2").arg(withoutSharedUnit(low, high), high),
            .toolTip =
                QObject::tr("One run, from creating its storage to deleting it. The GPUs are rented for %1.")
                    .arg(toQt(formatDuration(figures.run)))};
}

TileContent busyTile(const Option& option) {
    const RunFigures& figures = option.figures;
    const bool fed = figures.bottleneck == Limit::Gpu;
    return {.name = "gpuUtilization",
            .explains = "gpu_utilization",
            .caption = QObject::tr("GPUs busy"),
            .figure = toQt(formatPercent(figures.gpuUtilization)),
            .verdict = fed ? QObject::tr("storage keeps up")
                           : QObject::tr("limit: %1").arg(toQt(labelOf(figures.bottleneck))),
            .tone = fed ? Tone::Muted : busyTone(figures.gpuUtilization, figures.bottleneck),
            .toolTip = QObject::tr("The share of the rented time in which the GPUs compute.")};
}

TileContent latencyTile(const Option& option) {
    const RunFigures& figures = option.figures;
    return {.name = "latency",
            .explains = "latency_seconds.p50",
            .caption = QObject::tr("Latency p50/p99"),
            .figure = latencyText(figures),
            .verdict = figures.hitRatio >= 0.005
                           ? QObject::tr("%1 from the node").arg(toQt(formatPercent(figures.hitRatio)))
                           : QObject::tr("from %1").arg(serviceTitle(option.layout.storage.service)),
            .toolTip = QObject::tr("Of one read in the last epoch, under load.")};
}

TileContent supplyTile(const Advice& advice, const Option& option) {
    return {.name = "readRate",
            .explains = "read_bytes_per_second",
            .caption = QObject::tr("Delivered"),
            .figure = toQt(formatRate(option.figures.readRate)),
            .verdict = QObject::tr("demand is %1").arg(toQt(formatRate(advice.job.byteDemand())))};
}

TileContent epochTile(const Option& option) {
    return {.name = "lastEpoch",
            .explains = "last_epoch_seconds",
            .caption = QObject::tr("Last epoch"),
            .figure = toQt(formatDuration(option.figures.lastEpoch)),
            .verdict = QObject::tr("the first: %1").arg(toQt(formatDuration(option.figures.firstEpoch)))};
}

} // namespace stoker
