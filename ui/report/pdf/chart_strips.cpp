#include "core/base/format.h"
#include "ui/charts/time_axis.h"
#include "ui/report/pdf/strips.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <numeric>
#include <span>

namespace stoker {
namespace {

constexpr std::array<QRgb, 4> partInks{ink::neutral, 0xd6453d, 0x3a72d8, 0xf0b030};
constexpr double chartGap = 18;

struct LegendEntry {
    std::string label;
    QColor colour;
    Qt::PenStyle line = Qt::NoPen; ///< Without one, a square.
};

/// The title on the left and the legend on the right.
Strip chartHeading(const std::string& title, const std::vector<LegendEntry>& legend, double width) {
    const auto draw = [=](QPainter& painter) {
        TextBlock(title, width, {face::subheading}).draw(painter, {});
        const double middle = face::subheading.leading / 2;
        double right = width;
        for (std::size_t index = legend.size(); index-- > 0;) {
            const auto& [label, colour, line] = legend[index];
            const double labelWidth = TextBlock::widthOf(label, face::small);
            right -= labelWidth;
            TextBlock(label, labelWidth, {face::small, ink::muted})
                .draw(painter, {right, middle - face::small.leading / 2});
            if (line == Qt::NoPen) {
                painter.fillRect(QRectF(right - 9, middle - 3, 6, 6), colour);
                right -= 19;
            } else {
                painter.setPen(QPen(colour, 1.2, line, Qt::FlatCap));
                painter.drawLine(QPointF(right - 17, middle), QPointF(right - 3, middle));
                right -= 27;
            }
        }
    };
    return {chartGap, face::subheading.leading, draw, true};
}

double lengthOf(const ReportBars::Bar& bar) {
    return std::accumulate(bar.sizes.begin(), bar.sizes.end(), 0.0);
}

void drawCurveAxes(QPainter& painter, const QRectF& plot, Duration longest) {
    const TextBlock::Setting atLeft{face::small, ink::muted, Qt::AlignRight};
    for (const double level : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const double y = plot.bottom() - level * plot.height();
        drawRule(painter, {plot.left(), y}, {plot.right(), y}, level == 0 ? ink::rule : ink::hairline);
        TextBlock(formatPercent(level), plot.left() - 5, atLeft)
            .draw(painter, {0, y - face::small.leading / 2});
    }
    constexpr double labelWidth = 70;
    const TimeAxis axis = timeAxisUpTo(longest, 6);
    for (const auto& [value, label] : axis.scale.ticks) {
        const double x = plot.left() + plot.width() * value / axis.scale.high;
        drawRule(painter, {x, plot.bottom()}, {x, plot.bottom() + 2.5}, ink::rule);
        TextBlock(label.toStdString(), labelWidth, {face::small, ink::muted, Qt::AlignHCenter})
            .draw(painter, {x - labelWidth / 2, plot.bottom() + 3});
    }
}

QPainterPath curvePath(const ReportCurves::Curve& curve, const QRectF& plot, Duration longest) {
    QPainterPath path(plot.bottomLeft());
    for (const auto& [end, level] : curve.steps) {
        const double y = plot.bottom() - level * plot.height();
        path.lineTo(path.currentPosition().x(), y);
        path.lineTo(plot.left() + plot.width() * (end / longest), y);
    }
    path.lineTo(path.currentPosition().x(), plot.bottom());
    return path;
}

} // namespace

Strips stripsOf(const ReportBars& chart, double width) {
    constexpr double barHeight = 9;
    std::vector<LegendEntry> legend;
    legend.reserve(chart.parts.size());
    // A chart may leave out its first part, and the others keep their inks.
    const auto inks = std::span(partInks).last(chart.parts.size());
    for (const std::string& part : chart.parts) {
        legend.push_back({part, inks[legend.size()]});
    }
    double longest = 0;
    double labelWidth = 0;
    double totalWidth = 0;
    for (const ReportBars::Bar& bar : chart.bars) {
        longest = std::max(longest, lengthOf(bar));
        labelWidth = std::max(labelWidth, TextBlock::widthOf(bar.label, face::table));
        totalWidth = std::max(totalWidth, TextBlock::widthOf(bar.total, face::table.bold()));
    }
    labelWidth = std::min(labelWidth * 1.05, width * 0.48);
    const double start = labelWidth + 8;
    const double pointsPerUnit = longest > 0 ? (width - start - totalWidth - 5) / longest : 0;
    Strips strips{chartHeading(chart.title, legend, width)};
    for (const ReportBars::Bar& bar : chart.bars) {
        const Typeface typeface = bar.chosen ? face::table.bold() : face::table;
        const TextBlock label(bar.label, labelWidth, {.face = typeface, .mostLines = 2, .hangingIndent = 10});
        const auto draw = [=](QPainter& painter) {
            const double middle = label.height() / 2;
            label.draw(painter, {});
            double left = start;
            for (std::size_t part = 0; part < bar.sizes.size(); ++part) {
                const double length = bar.sizes[part] * pointsPerUnit;
                if (length > 0) {
                    painter.fillRect(QRectF(left, middle - barHeight / 2, length, barHeight),
                                     legend[part].colour);
                }
                left += length;
            }
            TextBlock(bar.total, totalWidth, {typeface})
                .draw(painter, {left + 5, middle - typeface.leading / 2});
        };
        strips.push_back({strips.size() == 1 ? 7 : 4.5, label.height(), draw, &bar != &chart.bars.back()});
    }
    return strips;
}

Strips stripsOf(const ReportCurves& chart, double width) {
    const QRectF plot(30, 5, width - 42, 96);
    std::vector<LegendEntry> legend;
    Duration longest;
    for (const ReportCurves::Curve& curve : chart.curves) {
        legend.push_back({curve.label, ink::of(curve.mood), legend.empty() ? Qt::SolidLine : Qt::DashLine});
        longest = std::max(longest, curve.steps.empty() ? Duration{} : curve.steps.back().end * 1.02);
    }
    if (longest <= Duration{}) {
        return {};
    }
    const auto draw = [=](QPainter& painter) {
        // A solid tint, since transparency makes some printers rasterise the page.
        painter.fillPath(curvePath(chart.curves.front(), plot, longest), QColor(ink::chosen));
        drawCurveAxes(painter, plot, longest);
        for (std::size_t index = 0; index < legend.size(); ++index) {
            painter.strokePath(
                curvePath(chart.curves[index], plot, longest),
                QPen(legend[index].colour, 1.2, legend[index].line, Qt::FlatCap, Qt::MiterJoin));
        }
    };
    return {chartHeading(chart.title, legend, width), {6, plot.bottom() + 3 + face::small.leading, draw}};
}

} // namespace stoker
