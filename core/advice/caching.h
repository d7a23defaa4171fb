#pragma once

#include "core/advice/plan.h"

// The caches between a site and the GPUs: which reads each one serves, epoch by epoch.
namespace stoker {

inline bool usesDisks(const Layout& layout) {
    return layout.cache == Cache::NvmeCache || layout.cache == Cache::NvmeCopy;
}

/// The room that a layout's cache has on each node; zero if its client keeps nothing in memory.
Bytes roomForCache(const Context& context, const Plan& plan, const std::optional<CommonSaves>& saves,
                   const Layout& layout);

/// Gives a layout the cache size and policy that it lacks.
void completeCache(const Context& context, const Plan& plan, const std::optional<CommonSaves>& saves,
                   Layout& layout);

/// What each node reads sooner or later.
Bytes dataOnEachNode(const Context& context, const Site& site);
/// The share of that which the layout's cache has room for.
double cachedShare(const Context& context, const Site& site, const Layout& layout);

/// The share of a run's first reads that the site must itself fetch first, as a mean over all runs.
double coldShareAtStart(const Context& context, const Site& site, const Layout& layout);

std::vector<RoutedEpochs> routeEpochs(const Context& context, const Plan& plan, const Layout& layout);

/// The routing of a copy to every node's drives.
Routing routeCopy(const Context& context, const Site& site, const Layout& layout);

} // namespace stoker
