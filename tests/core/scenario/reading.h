#pragma once

#include "core/scenario/scenario.h"
#include "core/storage/registry.h"

#include <algorithm>
#include <string>

namespace stoker::test {

/// JSON in tests is written with apostrophes, since moc cannot read raw strings.
inline Result<Scenario> readQuoted(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return readScenario(text, serviceInputs());
}

template <typename T>
std::string errorText(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

/// Whether it failed at `place`, with a remedy and these words.
template <typename T>
bool failsWith(const Result<T>& result, std::string_view place, std::string_view words) {
    return !result && result.error().place == place && !result.error().remedy.empty() &&
           result.error().text().find(words) != std::string::npos;
}

} // namespace stoker::test
