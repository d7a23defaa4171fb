#pragma once

#include "core/advice/origin.h"

namespace stoker {

/// A layout's storage, sized and filled. Layouts that differ only in client, cache or lifetime share one.
struct Site {
    std::shared_ptr<const Origin> origin;
    Role role = Role::Home;
    Store store;
    Standing standing;              ///< Empty unless it is a copy: the origin bills the others.
    bool linked = false;            ///< It fetches from the source itself.
    Leg sourceFetch;                ///< What fetching one file then asks of the source.
    std::vector<Meter> linkCharges; ///< For listing the source.
    std::optional<Transfer> load;
    double serverHits = 0; ///< In the servers' memory and NVMe, once warm.
    double heldShare = 1;  ///< Of the reads that reach it, those that it need not fetch first, once warm.

    [[nodiscard]] const SizeHistogram& files() const { return *origin->form.files; }
    [[nodiscard]] bool isPerNode() const { return store.traits.reach == Reach::PerNode; }
    /// Whether it can be filled by the first epoch's own reads.
    [[nodiscard]] bool canLoadLazily() const { return linked; }
    [[nodiscard]] bool canBePerRun() const;
};

/// Why a store cannot serve in a role at all, if so.
std::optional<std::string> unusable(const Context& context, const Origin& origin, const Store& store,
                                    Role role);

Site makeSite(const Context& context, std::shared_ptr<const Origin> origin, Store store, Role role);
/// The steps of `makeSite`, for a search that can rule out most sites by their standing charges or their
/// reads.
Site emptySite(std::shared_ptr<const Origin> origin, Store store, Role role);
void connectSite(const Context& context, Site& site);
void loadSite(const Context& context, Site& site);

/// Reading one file from the source and writing it to the site, on `node`.
Leg loadingLeg(const Context& context, const Site& site, const Instance& node);

} // namespace stoker
