#pragma once

#include "core/training/search/best_so_far.h"
#include "core/training/search/bounds.h"
#include "core/training/search/search_options.h"
#include "core/training/simulation/caching.h"

// The tree that search.cpp grows: a size, an access to it, a reading by that access, and whole layouts.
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

/// One size of one service.
struct Branch {
    enum class Stage : std::uint8_t { Priced, Connected, Loaded };

    std::size_t place = 0;               ///< In the grid.
    std::span<const std::size_t> dearer; ///< The places of the sizes that wait for this one to prove hopeful.
    std::shared_ptr<ProvisionedStorage> provisioned;
    Layout layout; ///< Its client and what follows are overwritten by each access.
    Families families{};
    std::vector<LifetimeOption> lifetimes;
    std::vector<CheckpointOption> checkpointOptions;
    std::vector<std::shared_ptr<IoPlan>> plans; ///< For each client on offer, once an access has needed it.
    Stage stage = Stage::Priced;                ///< Its bounds leave out what the later stages add.
};

/// A branch read through one client and cache.
struct Access {
    Branch* branch = nullptr;
    std::size_t offer = 0; ///< The client's place among those on offer.
    Cache cache = Cache::None;
    Family* family = nullptr;
    Money work; ///< What it adds to the branch's.

    void applyTo(Layout& layout) const {
        layout.client = branch->provisioned->store.traits.clients[offer].client;
        layout.cache = cache;
    }
};

/// An access, with the ways of saving that leave its cache one size.
struct Reading {
    const Access* access = nullptr;
    std::shared_ptr<IoPlan> plan;
    std::span<const CheckpointOption> checkpointOptions;
    LeastTimes least;
};

/// A reading under one lifetime and one way of saving, which makes a whole layout.
struct Contender {
    const Reading* reading = nullptr;
    const LifetimeOption* lifetime = nullptr;
    const CheckpointOption* checkpoints = nullptr;
    Score score; ///< A bound. Once it has run, only its doubt may still be too low.
    Money leastDoubt;
    std::unique_ptr<Run> run; ///< Null until then.
};

} // namespace stoker::training
