#include "tests/accuracy/accuracy_report.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace stoker::accuracy {
namespace {

constexpr double plotSide = 250;
constexpr double plotMargin = 64;

/// One square plot, for the metrics that share a unit.
struct PlotPanel {
    std::string_view title;
    double unit = 1;
    int lowest = 0; ///< The powers of ten at the ends of both axes.
    int highest = 0;
    bool (*shows)(benchmarks::Metric) = nullptr;

    [[nodiscard]] double along(double value) const {
        return plotSide * std::clamp((std::log10(value / unit) - lowest) / (highest - lowest), 0.0, 1.0);
    }
};

std::string plotLine(double x1, double y1, double x2, double y2, std::string_view style) {
    return fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' {}/>\n", x1, plotSide - y1, x2,
                       plotSide - y2, style);
}

std::string plotText(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, plotSide - y, anchor,
                       text);
}

std::string powerLabel(int power) {
    constexpr std::array<std::string_view, 7> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶"};
    return fmt::format("10{}{}", power < 0 ? "⁻" : "", raised.at(std::abs(power)));
}

std::string plotAxes(const PlotPanel& panel) {
    std::string svg = plotText(plotSide / 2, plotSide + 12, "middle",
                               fmt::format("<tspan font-weight='bold'>{}</tspan>", panel.title));
    for (int power = panel.lowest; power <= panel.highest; ++power) {
        const double at = panel.along(std::pow(10, power) * panel.unit);
        const std::string label = powerLabel(power);
        svg += plotLine(0, at, plotSide, at, "stroke='#e5e7eb'") +
               plotLine(at, 0, at, plotSide, "stroke='#e5e7eb'");
        svg += plotText(at, -18, "middle", label) + plotText(-6, at - 4, "end", label);
    }
    const double twofold = panel.along(2 * std::pow(10, panel.lowest) * panel.unit);
    constexpr std::string_view dashed = "stroke='#9ca3af' stroke-dasharray='3'";
    return svg + plotLine(0, 0, plotSide, plotSide, "stroke='#6b7280'") +
           plotLine(twofold, 0, plotSide, plotSide - twofold, dashed) +
           plotLine(0, twofold, plotSide - twofold, plotSide, dashed) +
           plotText(plotSide / 2, -36, "middle", "Measured") +
           fmt::format(
               "<text transform='translate(-40 {}) rotate(-90)' text-anchor='middle'>Predicted</text>\n",
               plotSide / 2);
}

std::string plotPoint(const PlotPanel& panel, const Scored& each) {
    const benchmarks::Comparison& comparison = each.outcome.comparison;
    const std::string_view colour =
        std::holds_alternative<MeasuredRun>(each.measurement->subject) ? "#2563eb" : "#d97706";
    const double x = panel.along(comparison.measured);
    return plotLine(x, panel.along(comparison.range.low), x, panel.along(comparison.range.high),
                    fmt::format("stroke='{}' stroke-opacity='0.5'", colour)) +
           fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2.5' stroke='{}' fill='{}'/>\n", x,
                       plotSide - panel.along(comparison.likely), colour,
                       each.measurement->isFitted() ? colour : "white");
}

} // namespace

std::string accuracyPlot(std::span<const Scored> scored) {
    static constexpr std::array<PlotPanel, 3> panels{{
        {"Throughput, MB/s", 1e6, 0, 6,
         [](benchmarks::Metric metric) { return metric == benchmarks::Metric::Throughput; }},
        {"Operations or samples a second", 1, 1, 6,
         [](benchmarks::Metric metric) {
             return metric != benchmarks::Metric::Throughput && !benchmarks::isTime(metric);
         }},
        {"Duration or latency, s", 1, -4, 5, benchmarks::isTime},
    }};
    const double width = panels.size() * (plotSide + plotMargin) + 20;
    std::string svg =
        fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='360' viewBox='0 0 {0} 360' "
                    "font-family='sans-serif' font-size='12' fill='#1f2937'>\n"
                    "<rect width='{0}' height='360' fill='white'/>\n",
                    width);
    double left = plotMargin;
    for (const PlotPanel& panel : panels) {
        svg += fmt::format("<g transform='translate({} 34)'>\n{}", left, plotAxes(panel));
        for (const Scored& each : scored) {
            svg += panel.shows(each.measurement->metric) ? plotPoint(panel, each) : "";
        }
        svg += "</g>\n";
        left += plotSide + plotMargin;
    }
    return svg +
           plotText(width / 2, plotSide - 348, "middle",
                    "Blue: advise. Orange: predict. Hollow: never fitted. Bars: the range. Dashed: a factor "
                    "of two.") +
           "</svg>\n";
}

} // namespace stoker::accuracy
