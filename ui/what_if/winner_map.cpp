#include "ui/what_if/winner_map.h"

#include "core/report/what_if/sweep_text.h"
#include "ui/text.h"
#include "ui/what_if/what_if_wording.h"

#include <cmath>
#include <map>

namespace stoker {
namespace {

/// Step n lies from n to n + 1.
ChartScale stepScale(const Axis& axis, std::size_t mostTicks) {
    ChartScale scale{.high = static_cast<double>(axis.values.size()), .title = variableTitle(*axis.input)};
    const std::size_t stride = (axis.values.size() + mostTicks - 1) / mostTicks;
    for (std::size_t step = 0; step < axis.values.size(); step += stride) {
        scale.ticks.emplace_back(static_cast<double>(step) + 0.5,
                                 toQt(formatInput(*axis.input, axis.values[step])));
    }
    return scale;
}

std::optional<double> placeAmongSteps(const Axis& axis, const std::optional<Value>& value) {
    const auto spread = [&](const Value& each) {
        return axis.geometric ? std::log(magnitudeOf(each)) : magnitudeOf(each);
    };
    for (std::size_t step = 0; value && step + 1 < axis.values.size(); ++step) {
        const double along = (spread(*value) - spread(axis.values[step])) /
                             (spread(axis.values[step + 1]) - spread(axis.values[step]));
        if (along >= 0 && along <= 1) {
            return static_cast<double>(step) + 0.5 + along;
        }
    }
    return std::nullopt;
}

QRectF areaOfCell(const Sweep& sweep, std::size_t cell) {
    const std::size_t rows = sweep.axes.back().values.size();
    const std::size_t column = cell / rows;
    return {static_cast<double>(column), static_cast<double>(cell % rows), 1, 1};
}

ChartFill fillOfCell(const Result<Outcome>& outcome) {
    return outcome ? fillOfWinner(outcome->winner()) : colours().hairline;
}

} // namespace

WinnerMap::WinnerMap() : ChartView("winnerMap") {
    setPlotHeight(264);
}

void WinnerMap::present(const GrowingSweep& growing, const Baseline& baseline,
                        std::optional<std::size_t> picked) {
    const Sweep& sweep = growing.sweep;
    std::vector<Key> legend;
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        const QString title = winnerTitle(sweep.cells[cell]);
        if (growing.known[cell] && std::ranges::count(legend, title, &Key::text) == 0) {
            legend.push_back({title, fillOfCell(sweep.cells[cell])});
        }
    }
    restart(stepScale(sweep.axes.front(), 14), stepScale(sweep.axes.back(), 12), {0, 2, 0, 0}, legend);
    for (std::size_t cell = 0; cell < sweep.cells.size(); ++cell) {
        const QRectF area = areaOfCell(sweep, cell);
        addBox(area, colours().surface); // Hides the grid.
        addBox(area, growing.known[cell] ? fillOfCell(sweep.cells[cell]) : colours().inset, 1);
        if (growing.known[cell]) {
            addSpot({area, growing.phraseAt(cell) + '\n' + outcomeToolTip(sweep.cells[cell]),
                     QString::number(cell)});
        }
    }
    if (picked) {
        const QRectF area = areaOfCell(sweep, *picked);
        plotLine(QPolygonF(area), QPen(colours().text, 2));
    }
    markPresent(sweep, baseline);
    if (growing.isComplete()) {
        labelRegions(growing);
        setCsv(sweepCsv(sweep));
    }
}

/// Each winner is named in one of the rows where it has a long run.
void WinnerMap::labelRegions(const GrowingSweep& growing) {
    const Sweep& sweep = growing.sweep;
    const std::size_t rows = sweep.axes.back().values.size();
    std::map<QString, std::vector<QRectF>> runs;
    for (std::size_t row = 0; row < rows; ++row) {
        QString previous;
        for (std::size_t cell = row; cell < sweep.cells.size(); cell += rows) {
            const QString title = winnerTitle(sweep.cells[cell]);
            if (title == previous) {
                runs[title].back().adjust(0, 0, 1, 0);
            } else {
                runs[title].push_back(areaOfCell(sweep, cell));
            }
            previous = title;
        }
    }
    for (auto& [title, areas] : runs) {
        const double longest = std::ranges::max(areas, {}, &QRectF::width).width();
        std::erase_if(areas, [&](const QRectF& area) { return area.width() < 0.75 * longest; });
        const QRectF& area = areas.at(areas.size() / 3);
        addLabel({.at = area.center(),
                  .text = title,
                  .colour = colours().text,
                  .sides = {Qt::AlignCenter},
                  .within = area.width(),
                  .backed = true});
    }
}

void WinnerMap::markPresent(const Sweep& sweep, const Baseline& baseline) {
    const auto x = placeAmongSteps(sweep.axes.front(), baseline.current(*sweep.axes.front().input));
    const auto y = placeAmongSteps(sweep.axes.back(), baseline.current(*sweep.axes.back().input));
    if (x && y) {
        addLabel({.at = {*x, *y},
                  .text = tr("● Now"),
                  .colour = colours().accent,
                  .sides = {Qt::AlignCenter},
                  .backed = true});
    }
}

} // namespace stoker
