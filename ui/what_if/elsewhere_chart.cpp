#include "ui/what_if/elsewhere_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/what_if/what_if_wording.h"

namespace stoker {
namespace {

constexpr std::size_t mostElsewhereBars = 10;
constexpr int elsewhereRowHeight = 22;

std::string alternativesCsv(std::span<const Alternative> alternatives) {
    CsvWriter csv(
        {"name", "present", "instance", "leader", "meets_goal", "total_usd", "elapsed_seconds", "note"});
    for (const Alternative& each : alternatives) {
        const Contender* leader = leaderOf(each);
        const bool built = leader != nullptr;
        csv.text(each.name).flag(each.present).text(each.outcome ? each.outcome->instance : "");
        csv.text(built ? leader->name : "").flag(built && leader->eligible).money(totalOf(each));
        csv.number(built ? std::optional(leader->elapsed / units::second) : std::nullopt);
        csv.text(each.outcome ? each.caveat : each.outcome.error().message).endRow();
    }
    return csv.content();
}

QString alternativeFigures(const Alternative& alternative) {
    const Contender& leader = *leaderOf(alternative);
    return totalText(leader) + " · " + toQt(formatDuration(leader.elapsed)) +
           (leader.eligible ? "" : " · " + ElsewhereChart::tr("misses the goal"));
}

QString alternativeName(const Alternative& alternative) {
    return alternative.present ? ElsewhereChart::tr("%1 (now)").arg(toQt(alternative.name))
                               : toQt(alternative.name);
}

} // namespace

ElsewhereChart::ElsewhereChart(const QString& objectName) : ChartView(objectName) {
    setPlotHeight(6 * elsewhereRowHeight);
}

void ElsewhereChart::present(std::span<const Alternative> alternatives) {
    std::vector<const Alternative*> shown;
    QMargins margins(0, 2, 0, 0);
    double longest = 0.01;
    for (const Alternative& each : alternatives) {
        if (totalOf(each) && (shown.size() < mostElsewhereBars || each.present)) {
            shown.push_back(&each);
            longest = std::max(longest, totalOf(each)->dollars());
            margins.setLeft(std::max(margins.left(), textWidth(alternativeName(each)) + cardGap));
            margins.setRight(std::max(margins.right(), textWidth(alternativeFigures(each)) + cardGap));
        }
    }
    if (shown.empty()) {
        showNotice(tr("None of these has all its prices."));
        return;
    }
    const auto rows = static_cast<int>(shown.size());
    setPlotHeight(elsewhereRowHeight * rows);
    restart({.high = longest}, {.low = 0.5 - rows, .high = 0.5}, margins,
            {{costKindTitle(CostKind::GpuWorking), costKindColour(CostKind::GpuWorking)},
             {tr("Storage, access and waiting"), costKindColour(CostKind::Storage)}});
    double level = 0;
    for (const Alternative* each : shown) {
        const double total = totalOf(*each)->dollars();
        const double working = std::min(total, each->outcome->gpuWorkingCost.dollars());
        const QColor colour = colourOf(each->present ? Tone::Accent : Tone::Muted);
        addBox({0, level - 0.32, working, 0.64}, costKindColour(CostKind::GpuWorking));
        addBox({working, level - 0.32, total - working, 0.64}, costKindColour(CostKind::Storage));
        addLabel({{0, level}, alternativeName(*each), colour, {Qt::AlignLeft}});
        addLabel({{total, level}, alternativeFigures(*each), colour, {Qt::AlignRight}});
        addSpot(
            {{0, level - 0.5, longest, 1},
             (toQt(each->name) + '\n' + outcomeToolTip(each->outcome) + '\n' + toQt(each->caveat)).trimmed(),
             QString::number(each - alternatives.data())});
        level -= 1;
    }
    setCsv(alternativesCsv(alternatives));
}

} // namespace stoker
