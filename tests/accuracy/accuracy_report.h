#pragma once

#include "tests/accuracy/refit.h"

namespace stoker::accuracy {

struct Summary {
    benchmarks::Accuracy accuracy;
    double tooFast = 0;     ///< The share of the cases.
    double medianWidth = 0; ///< Of the ranges, as the high end over the low.
};

/// Of the measurements in these sets.
Summary summaryOf(std::span<const Scored> scored, std::initializer_list<Set> sets);
/// The median error after one calibration.
double errorAfterCalibration(std::span<const AfterCalibration> results);

/// Predicted against measured, on logarithmic axes, as SVG.
std::string accuracyPlot(std::span<const Scored> scored);

/// The page with what lies between each `<!-- NAME -->` and the next `<!-- end -->` written afresh.
std::string withAccuracyTables(std::string page, const Refit& fit);

/// A line for every measurement, for those who work on the model.
std::string everyCaseTable(std::span<const Scored> scored);

} // namespace stoker::accuracy
