#pragma once

#include "core/advice/advice.h"
#include "core/advice/incumbents.h"

namespace stoker {

struct Searched {
    std::vector<Candidate> candidates; ///< The user's first, then in the order of the grid.
    std::vector<RuledOut> ruledOut;
    std::size_t evaluated = 0;
};

/// Crosses every service's grid with client, cache, format, checkpoint route and lifetime. It leaves out
/// only what cannot be among the candidates to keep.
Result<Searched> searchLayouts(const Context& context, const RankingRules& ranking,
                               std::vector<Candidate> usersOwn, Keep keep);

} // namespace stoker
