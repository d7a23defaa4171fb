#include "ui/what_if/input_scale.h"

#include "ui/what_if/what_if_wording.h"

#include <cmath>

namespace stoker {

InputScale::InputScale(const Input& input, const Value& low, const Value& high)
    : input_(&input), low_(magnitudeOf(low)), high_(magnitudeOf(high)) {}

double InputScale::spread(double magnitude) const {
    return low_ > 0 ? std::log10(magnitude) : magnitude;
}

double InputScale::placeOf(const Value& value) const {
    const double magnitude = std::clamp(magnitudeOf(value), low_, high_);
    return high_ > low_ ? (spread(magnitude) - spread(low_)) / (spread(high_) - spread(low_)) : 0;
}

bool InputScale::holds(const Value& value) const {
    return magnitudeOf(value) >= low_ && magnitudeOf(value) <= high_;
}

ChartScale InputScale::ticks() const {
    // Times are round in hours, not in seconds.
    const double hour = units::hour / units::second;
    const double unit = input_->kind == InputKind::Time && high_ > hour ? hour : 1;
    const TickFormat format = [&](double value) { return magnitudeText(*input_, value * unit); };
    ChartScale scale = low_ > 0 ? logScale(spread(low_ / unit), spread(high_ / unit), format)
                                : roundScale(low_, high_ / unit, 5, format);
    for (auto& tick : scale.ticks) {
        tick.first = (tick.first - scale.low) / (scale.high - scale.low);
    }
    return {.ticks = std::move(scale.ticks), .title = variableTitle(*input_)};
}

} // namespace stoker
