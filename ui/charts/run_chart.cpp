#include "ui/charts/run_chart.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <QAreaSeries>
#include <QLineSeries>

namespace stoker {
namespace {

/// Pauses are listed as one phase but fall all through the epochs, so the chart stretches those instead.
double stretchByPauses(const std::vector<Phase>& phases) {
    Duration training;
    Duration pauses;
    for (const Phase& phase : phases) {
        if (isPause(phase)) {
            pauses += phase.duration;
        } else if (phase.computing > Duration{}) {
            training += phase.duration;
        }
    }
    return training > Duration{} ? (training + pauses) / training : 1;
}

std::pair<Duration, QString> timeUnitFor(Duration longest) {
    if (longest < 3 * units::minute) {
        return {units::second, QObject::tr("s")};
    }
    if (longest < 3 * units::hour) {
        return {units::minute, QObject::tr("min")};
    }
    return longest < 1000 * units::hour ? std::pair(units::hour, QObject::tr("h"))
                                        : std::pair(units::day, QObject::tr("days"));
}

const Option* optionToCompare(const Advice& advice, const Option& selected) {
    for (const Option* other : {advice.today(), advice.option(advice.recommended.value_or(""))}) {
        if (other != nullptr && other != &selected) {
            return other;
        }
    }
    return nullptr;
}

QColor curveColour(const Advice& advice, const Option& option) {
    if (advice.recommended == option.id) {
        return colours().good;
    }
    return option.layout.current ? colours().bad : colours().accent;
}

} // namespace

std::vector<RunChart::Step> RunChart::stepsOf(const Option& option) const {
    const double stretch = stretchByPauses(option.phases);
    std::vector<Step> steps;
    Duration end;
    for (const Phase& phase : option.phases) {
        if (rentsGpus(phase.kind) && !isPause(phase)) {
            end += phase.duration * (phase.computing > Duration{} ? stretch : 1);
            const double level =
                figure_ == Figure::ReadRate ? phase.rate / units::MBps : phase.gpuUtilization() / stretch;
            steps.push_back({.end = end, .level = level, .kind = phase.kind});
        }
    }
    return steps;
}

QString RunChart::levelText(double level) const {
    if (level == 0) {
        return "0";
    }
    return toQt(figure_ == Figure::ReadRate ? formatRate(level * units::MBps) : formatPercent(level));
}

void RunChart::present(const Advice& advice, const Option& selected) {
    curves_.clear();
    for (const Option* option : {&selected, optionToCompare(advice, selected)}) {
        if (option != nullptr) {
            curves_.push_back({optionTag(advice, *option), curveColour(advice, *option), stepsOf(*option)});
        }
    }
    std::erase_if(curves_, [](const Curve& curve) { return curve.steps.empty(); });

    const bool rates = figure_ == Figure::ReadRate;
    restartForCurves(rates ? advice.job.byteDemand() / units::MBps : 1);
    if (rates) {
        plotDemand(advice.job.byteDemand());
    }
    for (const Curve& curve : curves_) {
        plotCurve(curve, &curve == &curves_.front());
    }
}

void RunChart::restartForCurves(double highestLevel) {
    Duration longest;
    for (const Curve& curve : curves_) {
        longest = std::max(longest, curve.steps.back().end);
        highestLevel = std::max(highestLevel, std::ranges::max(curve.steps, {}, &Step::level).level);
    }
    if (!curves_.empty()) {
        longest = std::min(longest, chartReach * curves_.front().steps.back().end);
    }
    const auto unit = timeUnitFor(longest);
    timeUnit_ = unit.first;
    const ChartScale time = roundScale(0, 1.04 * (longest / timeUnit_), 5, [&](double value) {
        return toQt(formatNumber(value)) + ' ' + unit.second;
    });
    timeAxisEnd_ = time.high;
    const int levels = figure_ == Figure::ReadRate ? 4 : 2;
    restart(time,
            roundScale(0, 1.02 * highestLevel, levels, [this](double level) { return levelText(level); }),
            {0, 18, 0, 0});
}

void RunChart::plotCurve(const Curve& curve, bool selected) {
    auto* line = new QLineSeries;
    double start = 0;
    line->append(0, 0);
    for (const Step& step : curve.steps) {
        line->append(start, step.level);
        start = step.end / timeUnit_;
        line->append(start, step.level);
    }
    line->append(start, 0);
    line->setPen(QPen(curve.colour, 2, selected ? Qt::SolidLine : Qt::DashLine, Qt::FlatCap, Qt::MiterJoin));

    if (selected) {
        auto* area = new QAreaSeries;
        auto* outline = new QLineSeries(area);
        outline->append(line->points());
        area->setUpperSeries(outline);
        QColor fill = curve.colour;
        fill.setAlphaF(0.12F);
        area->setBrush(fill);
        area->setPen(QPen(Qt::transparent, 0));
        plot(area);
    }
    plot(line);
    // Under the line where there is room, which keeps it clear of the demand line and of the other curve's
    // top.
    std::vector<Qt::Alignment> sides{Qt::AlignLeft | Qt::AlignBottom, Qt::AlignRight | Qt::AlignBottom,
                                     Qt::AlignLeft | Qt::AlignTop, Qt::AlignRight | Qt::AlignTop};
    const QString name =
        start > timeAxisEnd_
            ? tr("%1, for %2 →").arg(curve.name, toQt(formatDuration(curve.steps.back().end)))
            : curve.name;
    const auto lastInView = std::ranges::lower_bound(
        curve.steps, std::min(timeAxisEnd_ * timeUnit_, curve.steps.back().end), {}, &Step::end);
    addLabel({{std::min(start, timeAxisEnd_), lastInView->level}, name, curve.colour, sides});
}

void RunChart::plotDemand(ByteRate demand) {
    const double level = demand / units::MBps;
    auto* line = new QLineSeries;
    line->append(0, level);
    line->append(timeAxisEnd_, level);
    line->setPen(QPen(colours().text, 1, Qt::DotLine));
    plot(line);
    addLabel(
        {{0, level}, tr("Demand %1").arg(levelText(level)), colours().text, {Qt::AlignRight | Qt::AlignTop}});
}

QString RunChart::toolTipAt(QPointF position) const {
    const Duration time = std::max(0.0, valueAt(position).x()) * timeUnit_;
    QStringList lines{tr("After %1").arg(toQt(formatDuration(time)))};
    for (const Curve& curve : curves_) {
        const auto step = std::ranges::lower_bound(curve.steps, time, {}, &Step::end);
        lines << curve.name + ": " +
                     (step == curve.steps.end() ? tr("finished")
                                                : levelText(step->level) + " · " + phaseTitle(step->kind));
    }
    return lines.join('\n');
}

} // namespace stoker
