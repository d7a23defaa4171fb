#include "ui/what_if/break_even_chart.h"

#include "core/base/csv_writer.h"
#include "ui/text.h"
#include "ui/what_if/input_scale.h"
#include "ui/what_if/what_if_wording.h"

namespace stoker {
namespace {

constexpr int bandRowHeight = 66;
constexpr double bandHalf = 0.17; ///< Of a row.

std::string breakEvensCsv(std::span<const BreakEvens> all) {
    CsvWriter csv({"input", "from", "to", "winner", "sentence"});
    for (const BreakEvens& each : all) {
        for (const Reign& reign : each.reigns) {
            csv.text(each.input->key).number(magnitudeOf(reign.from.value_or(each.examined.low)));
            csv.number(magnitudeOf(reign.to.value_or(each.examined.high)));
            csv.text(reign.approach).text(reign.sentence).endRow();
        }
    }
    return csv.content();
}

} // namespace

BreakEvenChart::BreakEvenChart() : ChartView("breakEvenChart") {
    setPlotHeight(5 * bandRowHeight);
}

void BreakEvenChart::present(std::span<const BreakEvens> all, const Baseline& baseline) {
    std::vector<Key> legend;
    QMargins margins(0, 2, 5 * gridStep, 0);
    for (const BreakEvens& each : all) {
        margins.setLeft(std::max(margins.left(), textWidth(variableTitle(*each.input)) + cardGap));
        for (const Reign& reign : each.reigns) {
            const QString title = reign.approach.empty() ? tr("No winner") : toQt(reign.approach);
            if (std::ranges::count(legend, title, &Key::text) == 0) {
                legend.push_back({title, fillOfWinner(reign)});
            }
        }
    }
    restart({}, {.low = 0.5 - static_cast<double>(all.size()), .high = 0.5}, margins, legend);
    double level = 0;
    for (const BreakEvens& each : all) {
        plotBand(each, baseline.current(*each.input), level);
        level -= 1;
    }
    setCsv(breakEvensCsv(all));
}

void BreakEvenChart::plotBand(const BreakEvens& breakEvens, const std::optional<Value>& now, double level) {
    const Input& input = *breakEvens.input;
    const InputScale scale(input, breakEvens.examined.low, breakEvens.examined.high);
    const auto labelValue = [&](const Value& value, Tone tone) {
        addLabel({{scale.placeOf(value), level - bandHalf + 0.04},
                  toQt(formatInput(input, value)),
                  colourOf(tone),
                  {Qt::AlignBottom}});
    };
    addLabel({{0, level}, variableTitle(input), colours().text, {Qt::AlignLeft}});
    if (now) {
        const QPointF top(scale.placeOf(*now), level + bandHalf);
        plotLine({top + QPointF(0, 0.07), top - QPointF(0, 0.07)},
                 QPen(colours().text, 2, Qt::SolidLine, Qt::FlatCap));
        addLabel({top, tr("now %1").arg(toQt(formatInput(input, *now))), colours().accent, {Qt::AlignTop}});
    }
    for (const Reign& reign : breakEvens.reigns) {
        const double from = reign.from ? scale.placeOf(*reign.from) : 0;
        const double to = reign.to ? scale.placeOf(*reign.to) : 1;
        const QRectF area(from, level - bandHalf, to - from, 2 * bandHalf);
        addBox(area, fillOfWinner(reign), 1);
        addSpot({area, toQt(reign.sentence)});
        addLabel({.at = area.center(),
                  .text = toQt(reign.approach),
                  .colour = colours().text,
                  .sides = {Qt::AlignCenter},
                  .within = area.width(),
                  .backed = !reign.approach.empty()});
        if (reign.from) {
            labelValue(*reign.from, Tone::Plain);
        }
    }
    labelValue(breakEvens.examined.low, Tone::Muted);
    labelValue(breakEvens.examined.high, Tone::Muted);
}

} // namespace stoker
