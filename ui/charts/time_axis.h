#pragma once

#include "core/base/units.h"
#include "ui/charts/chart_scale.h"

namespace stoker {

struct TimeAxis {
    Duration unit = units::hour;
    ChartScale scale;
};
TimeAxis timeAxisUpTo(Duration longest, int ticks);

} // namespace stoker
