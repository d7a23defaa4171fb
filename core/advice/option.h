#pragma once

#include "core/advice/advice.h"
#include "core/advice/ranges.h"

namespace stoker {

/// Everything that is shown of an evaluated layout, but for how it compares with the others.
Option optionOf(const Evaluation& evaluation, const Outlooks& outlooks);
/// For a caller that has worked out the id already.
Option optionOf(const Evaluation& evaluation, const Outlooks& outlooks, std::string id);

} // namespace stoker
