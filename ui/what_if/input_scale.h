#pragma once

#include "core/analysis/what_if/axis.h"
#include "ui/charts/chart_scale.h"

namespace stoker {

/// Lays a range of one input from 0 to 1: logarithmically, unless it starts at zero.
class InputScale {
public:
    InputScale(const Input& input, const Value& low, const Value& high);
    explicit InputScale(const Axis& axis)
        : InputScale(*axis.input, axis.values.front(), axis.values.back()) {}

    [[nodiscard]] double placeOf(const Value& value) const;
    [[nodiscard]] bool holds(const Value& value) const;
    [[nodiscard]] ChartScale ticks() const;

private:
    [[nodiscard]] double spread(double magnitude) const;

    const Input* input_;
    double low_;
    double high_;
};

} // namespace stoker
