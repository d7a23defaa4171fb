#include "ui/advice/ranking_rows.h"

#include "core/base/format.h"
#include "ui/advice/ranking.h"
#include "ui/inputs/input_wording.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <limits>

namespace stoker {
namespace {

constexpr double sortsLast = std::numeric_limits<double>::max();

FigureCell rankCell(const Advice& advice, const Option& option) {
    const int rank = rankOf(advice, option);
    if (advice.recommended == option.id) {
        return {.text = "★", .sortValue = rank, .tone = Tone::Accent, .toolTip = Ranking::tr("Recommended")};
    }
    if (option.layout.current) {
        return {
            .text = "●", .sortValue = rank, .tone = Tone::Accent, .toolTip = Ranking::tr("Today’s layout")};
    }
    return {.text = QString::number(rank), .sortValue = rank, .tone = Tone::Muted};
}

FigureCell layoutCell(const Option& option, bool withReasons) {
    FigureCell cell{.text = optionTitle(option),
                    .detail = withReasons ? reasonsAgainst(option) : "",
                    .service = option.layout.storage.service,
                    .toolTip = (optionTitle(option) + '\n' + reasonsAgainst(option)).trimmed()};
    if (!option.meetsGoal()) {
        cell.tone = Tone::Muted;
        cell.pill = Ranking::tr("Misses the goal");
        cell.pillTone = Tone::Bad;
    } else if (option.usersOwn && !option.layout.current) {
        cell.pill = Ranking::tr("Yours");
    }
    return cell;
}

FigureCell totalCell(const Option& option) {
    if (!option.cost.totals) {
        return {.text = totalText(option),
                .sortValue = sortsLast,
                .tone = Tone::Warning,
                .toolTip = Ranking::tr("A price is unknown. The Cost tab shows which.")};
    }
    const Money total = option.cost.totals->total;
    return {.text = totalText(option), .sortValue = total.dollars(), .toolTip = toQt(formatCents(total))};
}

FigureCell againstTodayCell(const Advice& advice, const Option& option) {
    const auto difference = differenceFromToday(advice, option);
    if (!difference) {
        return {.sortValue = option.cost.totals ? 0.0 : sortsLast};
    }
    return {.text = signedMoney(*difference),
            .sortValue = difference->dollars(),
            .tone = differenceTone(*difference)};
}

} // namespace

QString reasonsAgainst(const Option& option) {
    QString reasons = toQt(option.whyNot);
    for (const std::string& unmet : option.unmet) {
        if (!reasons.contains(toQt(unmet))) {
            reasons += ' ' + toQt(unmet);
        }
    }
    return withInputLabels(reasons.trimmed().toStdString());
}

std::vector<FigureColumn> rankingColumns() {
    return {{"#", Qt::AlignHCenter},
            {Ranking::tr("Layout"), Qt::AlignLeft, true},
            {Ranking::tr("GPUs busy"), Qt::AlignRight},
            {Ranking::tr("Time"), Qt::AlignRight},
            {Ranking::tr("Total cost"), Qt::AlignRight},
            {Ranking::tr("Against today"), Qt::AlignRight, false, 1},
            {Ranking::tr("Limited by"), Qt::AlignLeft, false, 2},
            {Ranking::tr("Compare"), Qt::AlignHCenter}};
}

FigureRow rankingRow(const Advice& advice, const Option& option, bool compared, bool withReasons) {
    const RunFigures& figures = option.figures;
    const QString id = toQt(option.id);
    const auto explained = [&](FigureCell cell, const char* figure) {
        cell.explains = {id, figure};
        return cell;
    };
    return {id,
            {explained(rankCell(advice, option), ""),
             explained(layoutCell(option, withReasons), ""),
             {.text = toQt(formatPercent(figures.gpuUtilization)),
              .sortValue = figures.gpuUtilization,
              .bar = FigureCell::Bar{.to = figures.gpuUtilization},
              .explains = {id, "gpu_utilization"}},
             {.text = toQt(formatDuration(figures.elapsed)),
              .sortValue = figures.elapsed / units::second,
              .toolTip =
                  Ranking::tr("One run, with the GPUs rented for %1").arg(toQt(formatDuration(figures.run))),
              .explains = {id, "elapsed_seconds"}},
             explained(totalCell(option), "total_usd"),
             explained(againstTodayCell(advice, option), "total_usd"),
             {.pill = toQt(labelOf(figures.bottleneck)),
              .pillTone = busyTone(figures.gpuUtilization, figures.bottleneck),
              .explains = {id, "read_bytes_per_second"}},
             {.sortValue = compared ? 0 : 1,
              .toolTip = Ranking::tr("Tick up to four to see them side by side (Space)"),
              .ticked = compared}}};
}

} // namespace stoker
