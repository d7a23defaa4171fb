#include "ui/performance/latency_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <cmath>

namespace stoker {
namespace {

double latencyPlace(Duration latency) {
    return std::log10(std::max(latency, units::microsecond) / units::second);
}

} // namespace

void LatencyChart::present(const Advice& advice, const Option& selected) {
    const std::vector<const Option*> options = leadingOptions(advice, selected);
    const std::optional<Duration> most = advice.job.goal.maxP99Latency;
    double low = latencyPlace(most.value_or(selected.figures.latencyP50));
    double high = low;
    QMargins margins(0, most ? 18 : 0, 0, 0);
    for (const Option* option : options) {
        low = std::min(low, latencyPlace(option->figures.latencyP50));
        high = std::max(high, latencyPlace(option->figures.latencyP99));
        margins.setLeft(std::max(margins.left(), textWidth(optionTag(advice, *option)) + cardGap));
        margins.setRight(std::max(margins.right(), textWidth(latencyText(option->figures)) + cardGap));
    }
    const int rows = std::max(4, static_cast<int>(options.size()));
    const ChartScale scale = paddedLogScale(low, high, secondsTick);
    setPlotHeight(20 * rows);
    restart(scale, {.low = 0.5 - rows, .high = 0.5}, margins);

    CsvWriter csv({"option", "p50_seconds", "p99_seconds"});
    double level = 0;
    for (const Option* option : options) {
        const RunFigures& figures = option->figures;
        const QPointF median(latencyPlace(figures.latencyP50), level);
        const QPointF tail(latencyPlace(figures.latencyP99), level);
        const std::string& service = option->layout.storage.service;
        const QColor colour = colourOf(option == &selected ? Tone::Accent : Tone::Muted);
        addBox({scale.low, level, scale.high - scale.low, 0}, colours().hairline);
        plotLine({median, tail}, QPen(serviceColour(service), 2));
        addMark(tail, service, MarkFill::Hollow);
        addMark(median, service);
        addLabel({{scale.low, level}, optionTag(advice, *option), colour, {Qt::AlignLeft}});
        addLabel({{scale.high, level}, latencyText(figures), colour, {Qt::AlignRight}});
        addSpot(
            {{scale.low, level - 0.5, scale.high - scale.low, 1},
             optionTitle(*option) + '\n' +
                 tr("Half of the reads take under %1, and 99 % under %2.")
                     .arg(toQt(formatDuration(figures.latencyP50)), toQt(formatDuration(figures.latencyP99))),
             toQt(option->id)});
        csv.text(option->name).number(figures.latencyP50 / units::second);
        csv.number(figures.latencyP99 / units::second).endRow();
        level -= 1;
    }
    if (most) {
        const QPointF top(latencyPlace(*most), 0.5);
        plotLine({top, {top.x(), 0.5 - rows}}, QPen(colours().text, 1, Qt::DotLine));
        addLabel(
            {top, tr("Goal: p99 under %1").arg(toQt(formatDuration(*most))), colours().text, {Qt::AlignTop}});
    }
    setCsv(csv.content());
}

} // namespace stoker
