#include "ui/charts/run_time.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <QObject>

namespace stoker {
namespace {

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
        return {units::second, QObject::tr("%1 s")};
    }
    if (longest < 3 * units::hour) {
        return {units::minute, QObject::tr("%1 min")};
    }
    return longest < 1000 * units::hour ? std::pair(units::hour, QObject::tr("%1 h"))
                                        : std::pair(units::day, QObject::tr("%1 days"));
}

} // namespace

std::vector<RunStep> stepsOfRun(const Option& option, bool rentedOnly) {
    const double stretch = stretchByPauses(option.phases);
    std::vector<RunStep> steps;
    Duration start;
    for (const Phase& phase : option.phases) {
        if ((rentsGpus(phase.kind) || !rentedOnly) && !isPause(phase)) {
            const Duration end = start + phase.duration * (phase.computing > Duration{} ? stretch : 1);
            steps.push_back({phase, start, end, phase.gpuUtilization() / stretch});
            start = end;
        }
    }
    return steps;
}

TimeAxis timeAxisUpTo(Duration longest, int ticks) {
    const auto unit = timeUnitFor(longest);
    return {unit.first, roundScale(0, longest / unit.first, ticks,
                                   [&](double value) { return unit.second.arg(toQt(formatNumber(value))); })};
}

} // namespace stoker
