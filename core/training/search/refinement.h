#pragma once

#include "core/training/search/search.h"

namespace stoker::training {

/// The sizes of the user's own systems are facts, not choices.
bool isRefinable(const Service& service);

/// The grid is coarse, and leaves out rare settings. This changes the few layouts that lead or nearly lead,
/// one thing at a time, for as long as that improves them, and adds what it finds to the candidates.
void refineLeaders(const Context& context, const RankingRules& ranking, SearchResult& result);

} // namespace stoker::training
