#include "ui/charts/cost_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

namespace stoker {
namespace {

constexpr std::array stackedKinds{CostKind::GpuWorking, CostKind::GpuWaiting, CostKind::Storage,
                                  CostKind::Access};
constexpr double stackThickness = 0.66;

Money stackedTotal(const Option* option) {
    return option->cost.totals.value_or(CostTotals{}).total;
}

Money workingGpuCost(const Option* option) {
    return option->cost.overAllRuns(CostKind::GpuWorking);
}

/// A bar that would dwarf the others is broken off. Where most would be, the axis grows instead.
double costAxisEnd(std::vector<const Option*> options, Money leftOut) {
    std::ranges::sort(options, {}, stackedTotal);
    const auto length = [&](std::size_t index) {
        return (stackedTotal(options.at(index)) - leftOut).dollars();
    };
    const double reach = std::max(chartReach * length(0), 2 * length((options.size() - 1) / 2));
    std::size_t whole = options.size() - 1;
    while (whole > 0 && length(whole) > reach) {
        --whole;
    }
    return std::max(0.01, length(whole) * (whole + 1 < options.size() ? 1.4 : 1));
}

QString stackToolTip(const Option& option) {
    QStringList lines{optionTitle(option)};
    for (const CostKind kind : stackedKinds) {
        lines << costKindTitle(kind) + ": " + toQt(formatMoney(option.cost.overAllRuns(kind)));
    }
    return (lines << CostChart::tr("Total: %1").arg(totalText(option))).join('\n');
}

std::string stacksCsv(const std::vector<const Option*>& options) {
    CsvWriter csv({"option", "gpu_working_usd", "gpu_waiting_usd", "storage_usd", "access_usd", "total_usd"});
    for (const Option* option : options) {
        csv.text(option->name);
        for (const CostKind kind : stackedKinds) {
            csv.money(option->cost.overAllRuns(kind));
        }
        csv.money(stackedTotal(option)).endRow();
    }
    return csv.content();
}

} // namespace

void CostChart::present(const Advice& advice, std::vector<const Option*> options, const Option& selected,
                        bool withWorkingGpus) {
    std::erase_if(options, [](const Option* option) { return !option->cost.totals; });
    if (options.empty()) {
        showNotice(tr("None of these options has all its prices."));
        return;
    }
    const Money leftOut =
        withWorkingGpus ? Money{} : workingGpuCost(std::ranges::min(options, {}, workingGpuCost));
    const auto amountText = [&](const Option* option) {
        return toQt(formatMoney(stackedTotal(option) - leftOut));
    };
    std::vector<Key> legend;
    for (const CostKind kind : stackedKinds) {
        if (kind != CostKind::GpuWorking ||
            workingGpuCost(std::ranges::max(options, {}, workingGpuCost)) - leftOut >
                Money::fromDollars(0.01)) {
            legend.push_back({costKindTitle(kind), costKindColour(kind)});
        }
    }
    QMargins margins;
    for (const Option* option : options) {
        margins.setLeft(std::max(margins.left(), textWidth(optionTag(advice, *option)) + cardGap));
        margins.setRight(std::max(margins.right(), textWidth(amountText(option)) + cardGap));
    }
    ChartScale dollars{.high = costAxisEnd(options, leftOut)};
    if (leftOut > Money{}) {
        dollars.title = tr("On top of %1 for working GPUs").arg(toQt(formatMoney(leftOut)));
    }
    // Few bars keep the thickness of many, and start at the top.
    const int rows = std::max(5, static_cast<int>(options.size()));
    setPlotHeight(18 * rows);
    restart(dollars, {.low = 0.5 - rows, .high = 0.5}, margins, legend);
    double level = 0;
    for (const Option* option : options) {
        const QColor colour = colourOf(option == &selected ? Tone::Accent : Tone::Muted);
        const double end = std::min((stackedTotal(option) - leftOut).dollars(), dollars.high);
        plotStack(*option, level, leftOut, dollars.high);
        addLabel({{0, level}, optionTag(advice, *option), colour, {Qt::AlignLeft}});
        addLabel({{end, level}, amountText(option), colour, {Qt::AlignRight}});
        addSpot({{0, level - 0.5, dollars.high, 1}, stackToolTip(*option), toQt(option->id)});
        level -= 1;
    }
    setCsv(stacksCsv(options));
}

void CostChart::plotStack(const Option& option, double level, Money leftOut, double axisEnd) {
    const double length = (stackedTotal(&option) - leftOut).dollars();
    const double shrink = length > axisEnd ? axisEnd / length : 1;
    double start = 0;
    for (const CostKind kind : stackedKinds) {
        const Money amount =
            option.cost.overAllRuns(kind) - (kind == CostKind::GpuWorking ? leftOut : Money{});
        const double width = amount.dollars() * shrink;
        if (width > axisEnd / 1000) {
            addBox({start, level - stackThickness / 2, width, stackThickness}, costKindColour(kind));
        }
        start += width;
    }
    if (shrink < 1) {
        for (const double at : {0.84, 0.86}) {
            plotLine({{at * axisEnd, level - 0.42}, {(at + 0.015) * axisEnd, level + 0.42}},
                     QPen(colours().surface, 2.5));
        }
    }
}

} // namespace stoker
