#include "tests/accuracy/providers.h"

#include "core/base/format.h"
#include "core/io/files.h"
#include "tests/accuracy/constants.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

namespace stoker::accuracy {

benchmarks::Accuracy ProviderFit::accuracy(std::string_view source) const {
    std::vector<benchmarks::Comparison> own;
    for (const auto& [from, comparison] : leftOut) {
        if (source.empty() || source == from) {
            own.push_back(comparison);
        }
    }
    return benchmarks::accuracyOf(own);
}

ProviderFit fitProviders(const Catalog& catalog) {
    constexpr std::string_view citation = "Set by ";
    const std::vector<benchmarks::BenchmarkCase> published =
        benchmarks::readBenchmarkCases(
            readFile(utf8Path(STOKER_SOURCE_DIR "/resources/measurements/providers.json"), units::MB).value())
            .value();
    // Each service has one source, so it is the case that is left out.
    std::vector<FitCase> cases;
    cases.reserve(published.size());
    for (const benchmarks::BenchmarkCase& each : published) {
        cases.push_back({each.id, true, [&](const Catalog& tried) {
                             return std::log(
                                 benchmarks::likelyValueOf(each.benchmark.value(), tried).value() /
                                 each.measured.value());
                         }});
    }
    const FittedCatalogs fitted = fitConstants(cases, catalog, citation);
    ProviderFit fit;
    for (const benchmarks::BenchmarkCase& each : published) {
        const benchmarks::PredictedCase predicted{
            &each, benchmarks::predict(each.benchmark.value(), fitted.without.at(each.id))};
        fit.leftOut.emplace_back(each.source, predicted.comparison());
    }
    for (const Fact* constant : fittedConstants(fitted.withAll.facts, citation)) {
        fit.changed.push_back(*constant);
    }
    return fit;
}

std::string withProviderTable(std::string page, const ProviderFit& fit) {
    std::string table =
        "| Source | Cases | Median error | Within a factor of two | In range |\n|---|--:|--:|--:|--:|\n";
    const auto addRow = [&](std::string_view name, const benchmarks::Accuracy& accuracy) {
        table += fmt::format("| {} | {} | {} | {} | {} |\n", name, accuracy.cases,
                             formatPercent(accuracy.medianError), formatPercent(accuracy.withinTwofold),
                             formatPercent(accuracy.inRange));
    };
    std::set<std::string> sources;
    for (const auto& [source, comparison] : fit.leftOut) {
        sources.insert(source);
    }
    for (const std::string& source : sources) {
        addRow('`' + source + '`', fit.accuracy(source));
    }
    addRow("All", fit.accuracy());
    const std::size_t start = page.find('\n', page.find("<!-- providers -->")) + 1;
    return page.replace(start, page.find("<!-- end -->", start) - start, table);
}

} // namespace stoker::accuracy
