#pragma once

#include "core/advice/advise.h"
#include "pricing/knowledge.h"

namespace stoker {

/// An advice with the catalogue and prices that gave it.
struct Advised {
    Knowledge knowledge;
    Advice advice;
};

/// Advises on the file that a SCENARIO argument names, and prints the price store's warnings.
Result<Advised> adviseOnArgument(const std::string& argument, Search search = Search::Pruned);

} // namespace stoker
