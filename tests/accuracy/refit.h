#pragma once

#include "tests/accuracy/measurements.h"

namespace stoker::accuracy {

/// A run as it is predicted once its system has been calibrated on another run of the same source.
struct AfterCalibration {
    const Measurement* calibratedOn = nullptr;
    const Measurement* measurement = nullptr;
    benchmarks::Comparison before;
    benchmarks::Comparison after;
};

struct Refit {
    Catalog catalog;           ///< With every fitted figure in place.
    std::vector<Fact> changed; ///< The constants, then the evidence that sets the width of ranges.
    /// Each measurement, with the constants and the ranges that the other sources give.
    std::vector<Scored> leftOut;
    std::vector<AfterCalibration> calibrated; ///< From the same constants.
};

/// The measurements must outlive the result.
Refit refit(std::span<const Measurement> measurements, const Catalog& catalog, const PriceBook& prices);

} // namespace stoker::accuracy
