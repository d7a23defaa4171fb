#include "ui/what_if/sweep_chart.h"

#include "core/base/format.h"
#include "core/report/what_if/sweep_text.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/what_if/input_scale.h"
#include "ui/what_if/what_if_wording.h"

#include <cmath>
#include <ranges>

namespace stoker {
namespace {

using Measure = SweepChart::Measure;
constexpr std::size_t mostSweepLines = 6;

/// The best on one service, or one layout of the user's, through the steps.
struct SweepLine {
    QString name;
    std::string service;
    bool usersOwn = false;
    bool today = false;
    std::size_t bestPlace = 0; ///< The highest that it ranks at any step.
    struct Point {
        std::size_t step;
        QPointF at;
        bool eligible;
    };
    std::vector<Point> points;
};

/// A logarithm, but for the share.
std::optional<double> heightOf(const Contender& contender, const Outcome& outcome, Measure measure) {
    if (measure == Measure::GpuUtilization) {
        return contender.gpuUtilization;
    }
    if (measure == Measure::Time) {
        return std::log10(std::max(contender.elapsed, units::second) / units::hour);
    }
    const auto height = [&](Money total) {
        const Money cost = total - (measure == Measure::Total ? Money{} : outcome.gpuWorkingCost);
        return std::log10(std::max(cost.dollars(), 0.01));
    };
    const std::optional<Money>& leading = outcome.leader()->total;
    if (!contender.total || (measure == Measure::AgainstWinner && !leading)) {
        return std::nullopt;
    }
    return height(*contender.total) - (measure == Measure::AgainstWinner ? height(*leading) : 0);
}

SweepLine& lineFor(std::vector<SweepLine>& lines, const Contender& contender, std::size_t place) {
    const std::string& service = contender.layout.storage.service;
    const QString name = contender.usersOwn ? toQt(contender.approach) : serviceTitle(service);
    const auto found = std::ranges::find_if(lines, [&](const SweepLine& line) {
        return line.name == name && line.usersOwn == contender.usersOwn;
    });
    SweepLine& line = found != lines.end() ? *found
                                           : lines.emplace_back(SweepLine{name, service, contender.usersOwn,
                                                                          contender.layout.current, place});
    line.bestPlace = std::min(line.bestPlace, place);
    return line;
}

std::vector<SweepLine> sweepLines(const GrowingSweep& growing, const InputScale& scale, Measure measure) {
    std::vector<SweepLine> lines;
    for (std::size_t step = 0; step < growing.known.size(); ++step) {
        const Result<Outcome>& outcome = growing.sweep.cells[step];
        for (std::size_t place = 0; outcome && place < outcome->contenders.size(); ++place) {
            const Contender& contender = outcome->contenders[place];
            if (const auto height = heightOf(contender, *outcome, measure)) {
                const double x = scale.placeOf(growing.sweep.axes.front().values[step]);
                lineFor(lines, contender, place).points.push_back({step, {x, *height}, contender.eligible});
            }
        }
    }
    std::ranges::stable_sort(lines, {}, [](const SweepLine& line) {
        return std::tuple(line.bestPlace > 0, !line.today, line.bestPlace, -std::ssize(line.points));
    });
    const auto winners = static_cast<std::size_t>(std::ranges::count(lines, 0U, &SweepLine::bestPlace));
    lines.resize(std::min(lines.size(), std::max(mostSweepLines, winners)));
    return lines;
}

ChartScale measureScale(const std::vector<SweepLine>& lines, Measure measure) {
    if (measure == Measure::GpuUtilization) {
        return {.high = 1.05, .ticks = {{0, "0"}, {0.5, "50 %"}, {1, "100 %"}}};
    }
    QPolygonF places;
    for (const SweepLine& line : lines) {
        for (const SweepLine::Point& point : line.points) {
            places << point.at;
        }
    }
    const QRectF bounds = places.boundingRect();
    if (measure == Measure::AgainstWinner) { // What is far dearer would flatten the close ones.
        return paddedLogScale(
            bounds.top(), std::min(bounds.bottom(), std::log10(chartReach)),
            [](double times) { return SweepChart::tr("× %1").arg(toQt(formatNumber(times))); });
    }
    return paddedLogScale(bounds.top(), bounds.bottom(), measure == Measure::Time ? hoursTick : dollarsTick);
}

/// The line, cut where it crosses `top`.
std::vector<QList<QPointF>> partsBelow(const QList<QPointF>& points, double top) {
    std::vector<QList<QPointF>> parts(1);
    for (qsizetype index = 0; index < points.size(); ++index) {
        const QPointF point = points[index];
        const QPointF before = points[std::max<qsizetype>(0, index - 1)];
        if ((point.y() > top) != (before.y() > top)) {
            parts.back() << before + (point - before) * (top - before.y()) / (point.y() - before.y());
        }
        if (point.y() <= top) {
            parts.back() << point;
        } else if (!parts.back().isEmpty()) {
            parts.emplace_back();
        }
    }
    return parts;
}

QPen penOf(const SweepLine& line) {
    return QPen(serviceColour(line.service), line.bestPlace == 0 ? 2.5 : 1.5,
                line.usersOwn ? Qt::DashLine : Qt::SolidLine);
}

bool undercutsWinner(const SweepLine& line) {
    constexpr double visible = 0.004; // About 1 %, as a logarithm.
    return std::ranges::any_of(
        line.points, [](const SweepLine::Point& point) { return point.eligible && point.at.y() < -visible; });
}

QString keyText(const SweepLine& line, double top) {
    if (std::ranges::all_of(line.points, [&](const SweepLine::Point& point) { return point.at.y() > top; })) {
        return SweepChart::tr("%1 (above the chart)").arg(line.name);
    }
    return line.usersOwn ? SweepChart::tr("%1 (dashed)").arg(line.name) : line.name;
}

/// A line breaks at a step where its layout cannot be built or priced.
std::vector<QList<QPointF>> unbrokenParts(const SweepLine& line, const std::vector<bool>& known) {
    std::vector<QList<QPointF>> parts(1);
    std::size_t next = line.points.front().step;
    for (const SweepLine::Point& point : line.points) {
        for (; next < point.step; ++next) {
            if (known[next] && !parts.back().isEmpty()) {
                parts.emplace_back();
            }
        }
        parts.back() << point.at;
        ++next;
    }
    return parts;
}

QString stepToolTip(const GrowingSweep& growing, std::size_t step) {
    const Result<Outcome>& outcome = growing.sweep.cells[step];
    QStringList lines{growing.phraseAt(step), outcomeToolTip(outcome)};
    for (std::size_t place = 1; outcome && place < std::min(outcome->contenders.size(), mostSweepLines);
         ++place) {
        const Contender& rival = outcome->contenders[place];
        lines << toQt(rival.approach) + ": " + totalText(rival) + ", " + toQt(formatDuration(rival.elapsed));
    }
    return lines.join('\n');
}

} // namespace

QString SweepChart::titleOf(Measure measure) {
    const std::array titles{tr("Cost against the winner"), tr("Cost on top of working GPUs"),
                            tr("Total cost"), tr("Time to finish"), tr("GPUs busy")};
    return titles.at(static_cast<std::size_t>(measure));
}

SweepChart::SweepChart() : ChartView("sweepChart") {
    setPlotHeight(280);
}

void SweepChart::present(const GrowingSweep& growing, std::span<const Reign> reigns,
                         const std::optional<Value>& now, Measure measure) {
    const InputScale scale(growing.sweep.axes.front());
    const std::vector<SweepLine> lines = sweepLines(growing, scale, measure);
    if (lines.empty()) {
        showNotice(tr("No step has a layout with this figure. The table says why."));
        return;
    }
    ChartScale heights = measureScale(lines, measure);
    std::vector<Key> legend;
    legend.reserve(lines.size());
    for (const SweepLine& line : lines) {
        legend.push_back({.text = keyText(line, heights.high), .service = line.service});
    }
    if (measure == Measure::AgainstWinner && std::ranges::any_of(lines, undercutsWinner)) {
        legend.push_back({tr("Under × 1: cheaper, but slower or more work")});
    }
    const Range<double> ofLines{heights.low, heights.high};
    heights.high += 0.1 * (heights.high - heights.low); // For the band of winners.
    heights.title = measure == Measure::AgainstWinner
                        ? tr("Cost on top of working GPUs, as a multiple of the winner’s")
                        : titleOf(measure);
    ChartScale steps = scale.ticks();
    steps.low = -0.015;
    steps.high = 1.015;
    restart(steps, heights, {0, 2, 0, 0}, legend);

    plotReigns(reigns, scale, {ofLines.high, heights.high});
    // The winners are drawn last, on top.
    for (const SweepLine& line : lines | std::views::reverse) {
        for (const QList<QPointF>& unbroken : unbrokenParts(line, growing.known)) {
            for (const QList<QPointF>& part : partsBelow(unbroken, ofLines.high)) {
                plotLine(part, penOf(line));
            }
        }
        for (const SweepLine::Point& point : line.points) {
            if (point.at.y() <= ofLines.high) {
                addMark(point.at, line.service, point.eligible ? MarkFill::Solid : MarkFill::Hollow);
            }
        }
    }
    if (now && scale.holds(*now)) {
        const QPointF foot(scale.placeOf(*now), ofLines.low);
        plotLine({foot, {foot.x(), ofLines.high}}, QPen(colours().text, 1, Qt::DotLine));
        addLabel({{foot.x(), ofLines.high},
                  tr("Now %1").arg(toQt(formatInput(*growing.sweep.axes.front().input, *now))),
                  colours().text,
                  {Qt::AlignRight | Qt::AlignBottom, Qt::AlignLeft | Qt::AlignBottom},
                  0,
                  true});
    }
    addSteps(growing, scale, ofLines);
    setCsv(growing.isComplete() ? sweepCsv(growing.sweep) : "");
}

void SweepChart::plotReigns(std::span<const Reign> reigns, const InputScale& scale, Range<double> band) {
    for (const Reign& reign : reigns) {
        const double from = reign.from ? scale.placeOf(*reign.from) : 0;
        const double to = reign.to ? scale.placeOf(*reign.to) : 1;
        const QRectF area(from, band.low, to - from, band.high - band.low);
        addBox(area, fillOfWinner(reign), 1);
        addLabel({.at = area.center(),
                  .text = reign.approach.empty() ? tr("No winner") : toQt(reign.approach),
                  .colour = colours().text,
                  .sides = {Qt::AlignCenter},
                  .within = area.width(),
                  .backed = true});
        addSpot({area, toQt(reign.sentence)});
    }
}

void SweepChart::addSteps(const GrowingSweep& growing, const InputScale& scale, Range<double> height) {
    const std::vector<Value>& values = growing.sweep.axes.front().values;
    const double width = 1.0 / static_cast<double>(values.size());
    for (std::size_t step = 0; step < values.size(); ++step) {
        if (growing.known[step]) {
            addSpot({{scale.placeOf(values[step]) - width / 2, height.low, width, height.high - height.low},
                     stepToolTip(growing, step),
                     QString::number(step)});
        }
    }
}

} // namespace stoker
