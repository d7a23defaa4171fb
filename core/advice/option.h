#pragma once

#include "core/advice/advice.h"
#include "core/advice/evaluation.h"

namespace stoker {

/// The same job with every uncertain fact at the slow, and at the fast, end of its range.
struct Outlooks {
    Context slow;
    Context fast;
};

/// Everything that is shown of an evaluated layout, but for how it compares with the others.
Option optionOf(const Evaluation& evaluation, const Outlooks& outlooks);

} // namespace stoker
