#include "core/base/format.h"
#include "core/report/document/phrases.h"
#include "core/report/document/sections.h"
#include "core/report/run_steps.h"

#include <fmt/format.h>

#include <set>

namespace stoker {
namespace {

/// With more, the chart shows only the best on each service.
constexpr std::size_t fewOptions = 10;
constexpr std::size_t mostResources = 8;
/// An option that costs more than this many times the chosen one would shrink every other bar to a sliver.
constexpr double widestSpread = 4;

/// Working GPUs cost every option the same. Where they are nearly all, whole bars would look alike.
bool dwarfsTheRest(const Cost& cost) {
    constexpr double nearlyAll = 0.98;
    return cost.totals && cost.overAllRuns(CostKind::GpuWorking) > cost.totals->total * nearlyAll;
}

ReportBars::Bar costBar(const Advice& advice, const Option& option, const Option& chosen) {
    ReportBars::Bar bar{.label = fmt::format("{}. {}", placeInRanking(advice, option), option.name),
                        .chosen = &option == &chosen};
    Money total;
    for (const CostKind kind :
         {CostKind::GpuWorking, CostKind::GpuWaiting, CostKind::Storage, CostKind::Access}) {
        if (kind != CostKind::GpuWorking || !dwarfsTheRest(chosen.cost)) {
            const Money amount = option.cost.overAllRuns(kind);
            bar.sizes.push_back(amount.dollars());
            bar.texts.push_back(formatMoney(amount));
            total += amount;
        }
    }
    bar.total = formatMoney(total);
    return bar;
}

ReportBars costBars(const Advice& advice, const Option& chosen) {
    ReportBars chart{"Where the money goes", {"GPUs working", "GPUs waiting", "Storage", "Access"}};
    Money leftOut;
    if (dwarfsTheRest(chosen.cost)) {
        leftOut = chosen.cost.overAllRuns(CostKind::GpuWorking);
        chart.title = fmt::format("On top of {} for working GPUs", formatMoney(leftOut));
        chart.parts.erase(chart.parts.begin());
    }
    std::set<std::string_view> services;
    for (const Option& option : advice.options) {
        if (!option.cost.totals) {
            continue;
        }
        const bool isNear = !chosen.cost.totals || option.cost.totals->total - leftOut <=
                                                       (chosen.cost.totals->total - leftOut) * widestSpread;
        const bool isWorthABar =
            services.insert(option.layout.storage.service).second || advice.options.size() <= fewOptions;
        if (&option == &chosen || option.layout.current || (isNear && isWorthABar)) {
            chart.bars.push_back(costBar(advice, option, chosen));
        }
    }
    return chart;
}

ReportCurves::Curve busyCurve(const Advice& advice, const Option& option, Mood mood) {
    ReportCurves::Curve curve{rankLabel(advice, option), mood};
    for (const RunStep& step : stepsOfRun(option, true)) {
        curve.steps.push_back({step.end, step.gpuUtilization});
    }
    return curve;
}

ReportCurves busyCurves(const Advice& advice, const Option& option) {
    ReportCurves chart{"GPU utilisation over one run", {busyCurve(advice, option, Mood::Accent)}};
    if (const Option* other = optionToCompare(advice, option)) {
        chart.curves.push_back(busyCurve(advice, *other, other->layout.current ? Mood::Bad : Mood::Good));
    }
    return chart;
}

ReportTable resourceTable(const Option& option) {
    ReportTable table{{{.title = "On the read path, in the last epoch", .stretch = 1},
                       {"Capacity", true},
                       {"In use", true}}};
    for (const ResourceUse& use :
         std::span(option.resources).first(std::min(option.resources.size(), mostResources))) {
        table.rows.push_back({{{use.name},
                               {.text = use.capacity, .mood = Mood::Muted},
                               {.text = formatPercent(use.utilization), .bar = use.utilization}}});
    }
    return table;
}

} // namespace

ReportBlocks chartBlocks(const Advice& advice, const Option& option) {
    ReportBlocks blocks;
    if (ReportBars bars = costBars(advice, option); !bars.bars.empty()) {
        const bool some = bars.bars.size() < advice.options.size();
        blocks.emplace_back(std::move(bars));
        blocks.emplace_back(ReportText{
            std::string(
                "Over all runs. Access is what is paid by use: requests, transfer, packing and loading.") +
                (some ? " The numbers are ranks; not every option is shown." : ""),
            ReportText::Role::Footnote});
    }
    const RunFigures& figures = option.figures;
    blocks.insert(
        blocks.end(),
        {busyCurves(advice, option), resourceTable(option),
         ReportText{fmt::format("The GPUs are rented for {} and receive {}. Half the reads take under {}, "
                                "and 99 in 100 under {}.",
                                formatDuration(figures.run), formatRate(figures.readRate),
                                formatDuration(figures.latencyP50), formatDuration(figures.latencyP99)),
                    ReportText::Role::Footnote}});
    return blocks;
}

} // namespace stoker
