#pragma once

#include "core/providers/benchmarks/prediction.h"

#include <span>

namespace stoker::benchmarks {

/// A prediction and its range, beside what was measured.
struct Comparison {
    double measured = 0;
    double likely = 0;
    Range<double> range;

    [[nodiscard]] double ratio() const { return likely / measured; }
    [[nodiscard]] bool isInRange() const { return range.low <= measured && measured <= range.high; }
};

/// A case and what was predicted for it.
struct PredictedCase {
    const BenchmarkCase* subject = nullptr;
    Result<Prediction> prediction;

    [[nodiscard]] bool isScored() const { return prediction && subject->measured; }
    /// For a scored case.
    [[nodiscard]] Comparison comparison() const {
        return {*subject->measured, prediction->likely, {prediction->low, prediction->high}};
    }
};

/// The cases must outlive the result.
std::vector<PredictedCase> predictCases(std::span<const BenchmarkCase> cases, const Catalog& catalog);

/// Over the cases that have both a prediction and a measurement.
struct Accuracy {
    int cases = 0;
    double medianError = 0; ///< |predicted - measured| / measured
    double withinTwofold = 0;
    double inRange = 0;
    int gaps = 0; ///< Pairs within a group whose measurements differ by more than a quarter.
    int gapsRankedRight = 0;
};
Accuracy accuracyOf(std::span<const Comparison> comparisons);
/// With the gaps.
Accuracy accuracyOf(std::span<const PredictedCase> cases);

std::vector<PredictedCase> completeAmong(std::span<const PredictedCase> cases);

/// Of at least one value.
double medianAmong(std::vector<double> values);

} // namespace stoker::benchmarks
