#pragma once

#include "core/analysis/sign_off/comparison.h"

#include <nlohmann/json_fwd.hpp>

// Sign-offs and their differences for scripts. The fields are described in docs/reports.md.
namespace stoker {

nlohmann::ordered_json signOffJson(const SignOff& signOff);
nlohmann::ordered_json comparisonJson(const Comparison& comparison);

} // namespace stoker
