#include "ui/charts/run_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

namespace stoker {
namespace {

QColor curveColour(const Advice& advice, const Option& option) {
    if (advice.recommended == option.id) {
        return colours().good;
    }
    return option.layout.current ? colours().bad : colours().accent;
}

} // namespace

double RunChart::levelOf(const RunStep& step) const {
    return figure_ == Figure::ReadRate ? step.phase.rate / units::MBps : step.gpuUtilization;
}

QString RunChart::levelText(double level) const {
    if (level == 0) {
        return "0";
    }
    return toQt(figure_ == Figure::ReadRate ? formatRate(level * units::MBps) : formatPercent(level));
}

QString RunChart::stepText(const Curve& curve, const RunStep& step) const {
    return curve.name + ": " + levelText(levelOf(step)) + " · " + phaseTitle(step.phase.kind);
}

void RunChart::present(const Advice& advice, const Option& selected) {
    curves_.clear();
    for (const Option* option : {&selected, optionToCompare(advice, selected)}) {
        if (option != nullptr) {
            curves_.push_back(
                {optionTag(advice, *option), curveColour(advice, *option), stepsOfRun(*option, true)});
        }
    }
    std::erase_if(curves_, [](const Curve& curve) { return curve.steps.empty(); });

    const bool rates = figure_ == Figure::ReadRate;
    restartForCurves(rates ? advice.job.byteDemand() / units::MBps : 1);
    for (const Curve& curve : curves_) {
        plotCurve(curve, &curve == &curves_.front());
    }
    if (rates) {
        plotDemand(advice.job.byteDemand());
    }
    setCsv(curvesCsv(advice.job.byteDemand()));
}

void RunChart::restartForCurves(double highestLevel) {
    Duration longest;
    for (const Curve& curve : curves_) {
        longest = std::max(longest, curve.steps.back().end);
        for (const RunStep& step : curve.steps) {
            highestLevel = std::max(highestLevel, levelOf(step));
        }
    }
    if (!curves_.empty()) {
        longest = std::min(longest, chartReach * curves_.front().steps.back().end);
    }
    time_ = timeAxisUpTo(1.04 * longest, 5);
    const int levels = figure_ == Figure::ReadRate ? 4 : 2;
    restart(time_.scale,
            roundScale(0, 1.02 * highestLevel, levels, [this](double level) { return levelText(level); }),
            {0, 18, 0, 0});
}

void RunChart::plotCurve(const Curve& curve, bool selected) {
    QColor fill = curve.colour;
    fill.setAlphaF(0.12F);
    QList<QPointF> points{{0, 0}};
    for (const RunStep& step : curve.steps) {
        const double start = step.start / time_.unit;
        const double end = std::min(step.end / time_.unit, time_.scale.high);
        if (start < time_.scale.high) {
            points << QPointF(start, levelOf(step)) << QPointF(end, levelOf(step));
            addSpot({{start, levelOf(step), end - start, 0}, stepText(curve, step)});
            if (selected && levelOf(step) > 0) {
                addBox({start, 0, end - start, levelOf(step)}, fill);
            }
        }
    }
    const QPointF last = points.back();
    const bool runsOff = curve.steps.back().end / time_.unit > time_.scale.high;
    if (!runsOff) {
        points << QPointF(last.x(), 0);
    }
    plotLine(points,
             QPen(curve.colour, 2, selected ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap, Qt::MiterJoin));
    // Under the line where there is room, which keeps it clear of the demand line and of the other curve's
    // top.
    addLabel({last,
              runsOff ? tr("%1, for %2 →").arg(curve.name, toQt(formatDuration(curve.steps.back().end)))
                      : curve.name,
              curve.colour,
              {Qt::AlignLeft | Qt::AlignBottom, Qt::AlignRight | Qt::AlignBottom,
               Qt::AlignLeft | Qt::AlignTop, Qt::AlignRight | Qt::AlignTop}});
}

void RunChart::plotDemand(ByteRate demand) {
    const double level = demand / units::MBps;
    plotLine({{0, level}, {time_.scale.high, level}}, QPen(colours().text, 1, Qt::DotLine));
    addLabel({{time_.scale.high / 2, level},
              tr("Demand %1").arg(levelText(level)),
              colours().text,
              {Qt::AlignTop, Qt::AlignLeft | Qt::AlignTop, Qt::AlignBottom}});
}

std::string RunChart::curvesCsv(ByteRate demand) const {
    CsvWriter csv({"option", "phase", "start_seconds", "end_seconds", "gpu_utilization",
                   "read_bytes_per_second", "demand_bytes_per_second"});
    for (const Curve& curve : curves_) {
        for (const RunStep& step : curve.steps) {
            csv.text(curve.name.toStdString()).text(nameOf(step.phase.kind));
            csv.number(step.start / units::second)
                .number(step.end / units::second)
                .number(step.gpuUtilization);
            csv.number(step.phase.rate / units::bytePerSecond).number(demand / units::bytePerSecond).endRow();
        }
    }
    return csv.content();
}

QString RunChart::toolTipAt(QPointF position) const {
    const Duration time = std::max(0.0, valueAt(position).x()) * time_.unit;
    QStringList lines{tr("After %1").arg(toQt(formatDuration(time)))};
    for (const Curve& curve : curves_) {
        const auto step = std::ranges::lower_bound(curve.steps, time, {}, &RunStep::end);
        lines << (step == curve.steps.end() ? tr("%1: finished").arg(curve.name) : stepText(curve, *step));
    }
    return lines.join('\n');
}

} // namespace stoker
