#pragma once

#include "core/providers/aws/benchmarks/accuracy.h"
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

inline Result<aws::Prediction> predictJson(const nlohmann::json& oneCase) {
    const auto cases = aws::readBenchmarkCases(nlohmann::json::array({oneCase}).dump());
    return aws::predictCases(cases.value(), benchmarkCatalog()).front().prediction;
}

} // namespace stoker::test
