#pragma once

#include "core/training/search/best_so_far.h"
#include "core/training/search/bounds.h"
#include "core/training/search/search_options.h"
#include "core/training/simulation/caching.h"

// The tree that search.cpp grows.
namespace stoker::training {

struct LifetimeOption {
    Lifetime lifetime = Lifetime::Always;
    bool preload = true;
    LowerBound lowerBound;

    void applyTo(Layout& layout) const {
        layout.lifetime = lifetime;
        layout.preload = preload;
    }
};

struct Families {
    Family* direct;
    Family* throughDisks;
    [[nodiscard]] Family& of(const Layout& layout) const {
        return *(usesDisks(layout) ? throughDisks : direct);
    }
};

/// One size of one service on its way through the search.
struct Branch {
    std::size_t place = 0;               ///< In the grid.
    std::span<const std::size_t> dearer; ///< The places of the sizes that wait for this one to prove hopeful.
    std::shared_ptr<ProvisionedStorage> provisioned;
    Layout layout; ///< Its client and what follows are overwritten by each client branch.
    Families families{};
    std::vector<LifetimeOption> lifetimes;
    std::vector<CheckpointOption> checkpointOptions;
    bool loaded = false; ///< Until then, its bounds leave out loading.
};

/// A branch read through one client and cache, with the ways of saving that leave that cache one size.
struct ClientBranch {
    std::shared_ptr<IoPlan> plan;
    const Client* client = nullptr;
    Cache cache = Cache::None;
    Family* family = nullptr;
    std::span<const CheckpointOption> checkpointOptions;
    LeastTimes least;
    std::size_t place = 0; ///< In the order in which all client branches were added.
};

/// A client branch under one lifetime and one way of saving, which makes a whole layout.
struct Contender {
    const LifetimeOption* lifetime = nullptr;
    const CheckpointOption* checkpoints = nullptr;
    Score score; ///< A bound. Once it has run, only its doubt may still be too low.
    Money leastDoubt;
    std::unique_ptr<Run> run; ///< Null until then.
};

} // namespace stoker::training
