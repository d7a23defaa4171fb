#pragma once

#include "core/advice/advice.h"
#include "core/advice/ranges.h"

namespace stoker {

/// Everything that is shown of an evaluated layout, but for how it compares with the others.
Option optionOf(const Evaluation& evaluation, const Outlooks& outlooks);

} // namespace stoker
