#include "ui/advice/comparison_rows.h"

#include "core/base/format.h"
#include "core/report/periods.h"
#include "ui/advice/side_by_side.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <cmath>

namespace stoker {
namespace {

enum class Dimension : std::uint8_t { Dollars, Seconds, Share, BytesPerSecond };

struct ComparedFigure {
    QString title;
    QString explains;
    Dimension dimension;
    std::function<std::optional<double>(const Option&)> value; ///< Empty where a price is unknown.
};

ComparedFigure comparedPeriod(const QString& title, const QString& explains, Money PeriodCosts::* period) {
    return {title, explains, Dimension::Dollars, [period](const Option& option) {
                const auto costs = periodCosts(option.cost);
                return costs ? std::optional(((*costs).*period).dollars()) : std::nullopt;
            }};
}

ComparedFigure comparedKind(CostKind kind) {
    return {"    " + costKindTitle(kind), "total_usd", Dimension::Dollars, [kind](const Option& option) {
                return option.cost.totals ? std::optional(option.cost.overAllRuns(kind).dollars())
                                          : std::nullopt;
            }};
}

ComparedFigure comparedTime(const QString& title, const QString& explains, Duration RunFigures::* time) {
    return {title, explains, Dimension::Seconds,
            [time](const Option& option) { return option.figures.*time / units::second; }};
}

std::vector<ComparedFigure> comparedFigures() {
    return {comparedPeriod(SideBySide::tr("Total cost"), "total_usd", &PeriodCosts::total),
            comparedKind(CostKind::GpuWaiting),
            comparedKind(CostKind::Storage),
            comparedKind(CostKind::Access),
            comparedPeriod(SideBySide::tr("Standing cost"), "month_usd", &PeriodCosts::standing),
            comparedPeriod(SideBySide::tr("A year"), "total_usd", &PeriodCosts::year),
            comparedTime(SideBySide::tr("Time to finish"), "elapsed_seconds", &RunFigures::elapsed),
            comparedTime(SideBySide::tr("Preparation"), "preparation_seconds", &RunFigures::preparation),
            {SideBySide::tr("GPUs busy"), "gpu_utilization", Dimension::Share,
             [](const Option& option) { return option.figures.gpuUtilization; }},
            {SideBySide::tr("Delivered"), "read_bytes_per_second", Dimension::BytesPerSecond,
             [](const Option& option) { return option.figures.readRate / units::bytePerSecond; }},
            comparedTime(SideBySide::tr("Latency p50"), "latency_seconds.p50", &RunFigures::latencyP50),
            comparedTime(SideBySide::tr("Latency p99"), "latency_seconds.p99", &RunFigures::latencyP99)};
}

QString comparedText(Dimension dimension, double value) {
    switch (dimension) {
    case Dimension::Dollars:
        return toQt(formatMoney(Money::fromDollars(std::round(100 * value) / 100)));
    case Dimension::Seconds:
        return value > 0 ? toQt(formatDuration(value * units::second)) : SideBySide::tr("none");
    case Dimension::Share:
        return toQt(formatPercent(value));
    default:
        return toQt(formatRate(value * units::bytePerSecond));
    }
}

void addDifference(FigureCell& cell, Dimension dimension, double difference, double base) {
    const double least = dimension == Dimension::Dollars ? 0.005 : 0.001 * base;
    if (std::abs(difference) <= least) {
        cell.pill = SideBySide::tr("same");
        return;
    }
    const QString sign = difference < 0 ? "−" : "+";
    const bool moreIsBetter = dimension == Dimension::Share || dimension == Dimension::BytesPerSecond;
    cell.pillTone = (difference > 0) == moreIsBetter ? Tone::Good : Tone::Bad;
    if (dimension == Dimension::Share) {
        cell.pill =
            SideBySide::tr("%1 points").arg(sign + QString::number(100 * std::abs(difference), 'f', 1));
    } else {
        cell.pill = sign + comparedText(dimension, std::abs(difference));
        cell.toolTip = signedShare(difference, base);
    }
}

FigureRow comparedRow(const ComparedFigure& figure, const std::vector<const Option*>& options, bool leads) {
    FigureRow row{.cells = {{.text = figure.title, .tone = Tone::Muted}}};
    const std::optional<double> base = figure.value(*options.front());
    for (const Option* option : options) {
        const std::optional<double> value = figure.value(*option);
        FigureCell cell{.text = value ? comparedText(figure.dimension, *value) : SideBySide::tr("unknown"),
                        .tone = value ? Tone::Plain : Tone::Warning,
                        .strong = leads,
                        .explains = {toQt(option->id), figure.explains}};
        if (value && base && option != options.front()) {
            addDifference(cell, figure.dimension, *value - *base, *base);
            cell.detail = leads ? cell.toolTip : QString();
        }
        row.cells.push_back(std::move(cell));
    }
    return row;
}

FigureRow wordsRow(const QString& title, const std::vector<const Option*>& options,
                   const std::function<FigureCell(const Option&)>& cellOf) {
    FigureRow row{.cells = {{.text = title, .tone = Tone::Muted}}};
    for (const Option* option : options) {
        row.cells.push_back(cellOf(*option));
    }
    return row;
}

FigureCell warningsCell(const Option& option) {
    QStringList warnings;
    for (const Finding& finding : option.findings) {
        if (finding.severity != Severity::Info) {
            warnings << toQt(finding.text);
        }
    }
    return {.text = warnings.isEmpty() ? SideBySide::tr("none") : QString::number(warnings.size()),
            .pill = option.meetsGoal() ? "" : SideBySide::tr("Misses the goal"),
            .pillTone = Tone::Bad,
            .toolTip = warnings.join('\n')};
}

} // namespace

std::vector<FigureColumn> comparisonColumns(const Advice& advice, const std::vector<const Option*>& options) {
    std::vector<FigureColumn> columns{{SideBySide::tr("Figure")}};
    for (const Option* option : options) {
        columns.push_back({optionTag(advice, *option), Qt::AlignLeft, true});
    }
    return columns;
}

std::vector<FigureRow> comparisonRows(const std::vector<const Option*>& options) {
    std::vector<FigureRow> rows{wordsRow(SideBySide::tr("Layout"), options, [](const Option& option) {
        return FigureCell{.text = optionTitle(option), .service = option.layout.storage.service};
    })};
    for (const ComparedFigure& figure : comparedFigures()) {
        rows.push_back(comparedRow(figure, options, rows.size() == 1));
    }
    rows.push_back(wordsRow(SideBySide::tr("Limited by"), options, [](const Option& option) {
        return FigureCell{.pill = toQt(labelOf(option.figures.bottleneck)),
                          .pillTone = busyTone(option.figures.gpuUtilization, option.figures.bottleneck)};
    }));
    rows.push_back(wordsRow(SideBySide::tr("Warnings"), options, warningsCell));
    return rows;
}

} // namespace stoker
