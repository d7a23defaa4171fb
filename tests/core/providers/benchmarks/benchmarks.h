#pragma once

#include "core/providers/benchmarks/accuracy.h"
#include "tests/support/source_text.h"

#include <nlohmann/json.hpp>

namespace stoker::test {

inline const Catalog& benchmarkCatalog() {
    static const Catalog catalog = *bundledCatalog();
    return catalog;
}

/// JSON written with single quotes, since moc cannot read raw strings.
inline nlohmann::json quotedJson(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return nlohmann::json::parse(text);
}

inline Result<benchmarks::Prediction> predictJson(const nlohmann::json& oneCase) {
    const auto cases = benchmarks::readBenchmarkCases(nlohmann::json::array({oneCase}).dump());
    return benchmarks::predictCases(cases.value(), benchmarkCatalog()).front().prediction;
}

} // namespace stoker::test
