#include "ui/charts/time_axis.h"

#include "core/base/format.h"
#include "ui/text.h"

#include <QObject>

namespace stoker {
namespace {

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

TimeAxis timeAxisUpTo(Duration longest, int ticks) {
    const auto unit = timeUnitFor(longest);
    return {unit.first, roundScale(0, longest / unit.first, ticks,
                                   [&](double value) { return unit.second.arg(toQt(formatNumber(value))); })};
}

} // namespace stoker
