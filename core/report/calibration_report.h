#pragma once

#include "core/analysis/calibration/calibration.h"

// A calibration as the command line prints it. The fields are described in docs/calibration.md.
namespace stoker {

std::string calibrationText(const Calibration& calibration);
std::string calibrationJson(const Calibration& calibration);

} // namespace stoker
