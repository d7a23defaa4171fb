#include "core/providers/benchmarks/accuracy.h"

#include <cmath>
#include <map>

namespace stoker::benchmarks {
namespace {

void rankGroups(Accuracy& accuracy, std::span<const PredictedCase> cases) {
    constexpr double clearGap = 1.25;
    std::map<std::pair<std::string, std::string>, std::vector<const PredictedCase*>> groups;
    for (const PredictedCase& each : cases) {
        if (each.isScored() && !each.subject->group.empty()) {
            groups[{each.subject->group, each.subject->metric}].push_back(&each);
        }
    }
    for (const auto& [name, members] : groups) {
        for (const PredictedCase* larger : members) {
            for (const PredictedCase* smaller : members) {
                if (*larger->subject->measured > *smaller->subject->measured * clearGap) {
                    ++accuracy.gaps;
                    accuracy.gapsRankedRight +=
                        larger->prediction->likely > smaller->prediction->likely ? 1 : 0;
                }
            }
        }
    }
}

} // namespace

std::vector<PredictedCase> predictCases(std::span<const BenchmarkCase> cases, const Catalog& catalog) {
    std::vector<PredictedCase> predicted;
    for (const BenchmarkCase& each : cases) {
        predicted.push_back({&each, each.benchmark.and_then([&](const Benchmark& benchmark) {
                                 return predict(benchmark, catalog);
                             })});
    }
    return predicted;
}

Accuracy accuracyOf(std::span<const Comparison> comparisons) {
    if (comparisons.empty()) {
        return {};
    }
    Accuracy accuracy{.cases = static_cast<int>(comparisons.size())};
    std::vector<double> errors;
    for (const Comparison& each : comparisons) {
        errors.push_back(std::abs(each.ratio() - 1));
        accuracy.withinTwofold += each.ratio() >= 0.5 && each.ratio() <= 2 ? 1 : 0;
        accuracy.inRange += each.isInRange() ? 1 : 0;
    }
    accuracy.medianError = medianAmong(std::move(errors));
    accuracy.withinTwofold /= accuracy.cases;
    accuracy.inRange /= accuracy.cases;
    return accuracy;
}

Accuracy accuracyOf(std::span<const PredictedCase> cases) {
    std::vector<Comparison> comparisons;
    for (const PredictedCase& each : cases) {
        if (each.isScored()) {
            comparisons.push_back(each.comparison());
        }
    }
    Accuracy accuracy = accuracyOf(comparisons);
    rankGroups(accuracy, cases);
    return accuracy;
}

std::vector<PredictedCase> completeAmong(std::span<const PredictedCase> cases) {
    std::vector<PredictedCase> complete;
    std::ranges::copy_if(cases, std::back_inserter(complete),
                         [](const PredictedCase& each) { return each.subject->complete; });
    return complete;
}

double medianAmong(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace stoker::benchmarks
