#pragma once

#include "core/advice/plan.h"

// The ways of reading, caching and saving that the search tries on each site.
namespace stoker {

struct SavingWay {
    std::optional<CheckpointRoute> route;
    std::optional<CheckpointMode> mode;
};

bool isSearched(const Job& job, const ClientOffer& offer);

bool triesDisks(const Context& context, const Site& site);
std::vector<Cache> cachesFor(const Context& context, const Site& site, Client client);

/// `layout` says whether checkpoints go to the site. A job without checkpoints has one, empty way.
std::vector<SavingWay> savingWays(const Context& context, const std::optional<CommonSaves>& saves,
                                  const Layout& layout);
/// Also gives the cache the room that this way leaves it.
void chooseSaving(const Context& context, const std::optional<CommonSaves>& saves, const SavingWay& way,
                  const Plan& plan, Layout& layout);

} // namespace stoker
