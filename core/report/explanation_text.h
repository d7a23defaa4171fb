#pragma once

#include "core/advice/explain/explanation.h"

namespace stoker {

/// Every figure with its formula, terms and facts; each fact's source is given once, at the end.
std::string explanationText(const Explanation& explanation);

} // namespace stoker
