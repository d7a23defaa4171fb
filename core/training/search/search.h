#pragma once

#include "core/training/advice.h"
#include "core/training/search/best_so_far.h"
#include "core/training/search/sized_systems.h"

namespace stoker::training {

struct SearchResult {
    std::vector<ScoredLayout> candidates; ///< The user's first, then in the order of the grid.
    std::vector<RuledOut> ruledOut;
    std::size_t evaluated = 0;
};

/// Crosses every service's grid with client, cache, format, checkpoint route and lifetime. It leaves out
/// only what cannot be among the candidates to keep.
Result<SearchResult> searchLayouts(const Context& context, const RankingRules& ranking,
                                   std::vector<ScoredLayout> usersOwn, Keep keep, SizingMemory& memory);

} // namespace stoker::training
