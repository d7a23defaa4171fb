#pragma once

#include "pricing/knowledge.h"

namespace stoker {

/// Loads the catalogue and the prices, and prints what is doubtful about them.
Result<Knowledge> knowledgeInUse();

} // namespace stoker
