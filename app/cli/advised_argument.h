#pragma once

#include "core/advice/advise.h"
#include "core/analysis/sign_off/snapshot.h"
#include "pricing/knowledge.h"

namespace stoker {

/// An advice with the scenario, catalogue and prices that gave it.
struct Advised {
    Knowledge knowledge;
    Advice advice;
    Scenario scenario;

    [[nodiscard]] Basis basis() const { return {scenario, advice, knowledge.catalog, knowledge.prices}; }
};

/// Advises on the file that a SCENARIO argument names, and prints the price store's warnings.
Result<Advised> adviseOnArgument(const std::string& argument, Search search = Search::Pruned);
/// Likewise, but a layout that the job has outgrown since its sign-off is left out and not refused.
Result<Advised> adviseForRepricing(const std::string& argument);

} // namespace stoker
