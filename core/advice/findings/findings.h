#pragma once

#include "core/advice/advice.h"
#include "core/advice/evaluation.h"

namespace stoker {

/// What the user should know about an option, the gravest first. Its figures and cost must be filled in.
/// A finding has a cure only if that ends or clearly lessens it.
std::vector<Finding> findingsOf(const Evaluation& evaluation, const Option& option);

} // namespace stoker
