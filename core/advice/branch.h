#pragma once

#include "core/advice/bounds.h"
#include "core/advice/incumbents.h"
#include "core/advice/ways.h"

// The tree that search.cpp grows.
namespace stoker {

struct KeepingWay {
    Lifetime lifetime = Lifetime::Always;
    bool preload = true;
    Floor floor;

    void applyTo(Layout& layout) const {
        layout.lifetime = lifetime;
        layout.preload = preload;
    }
};

/// Where a family reads through the nodes' drives, the service behind them matters little, so those
/// layouts form one family a service.
struct Families {
    Family* direct;
    Family* throughDisks;
    [[nodiscard]] Family& of(const Layout& layout) const {
        return *(usesDisks(layout) ? throughDisks : direct);
    }
};

/// A prospect on its way through the search.
struct Branch {
    std::size_t place = 0; ///< In the grid.
    std::shared_ptr<Site> site;
    Layout layout; ///< Its client and what follows are overwritten by each twig.
    Families families{};
    std::vector<KeepingWay> keeping;
    std::vector<SavingWay> saving;
    bool loaded = false; ///< Until then, its floors leave out loading.
};

/// A branch read through one client and cache, with the ways of saving that leave that cache one size.
struct Twig {
    std::shared_ptr<Plan> plan;
    Client client = Client::Sdk;
    Cache cache = Cache::None;
    Family* family = nullptr;
    std::span<const SavingWay> saving;
    LeastTimes least;
    std::size_t place = 0; ///< In the order in which all twigs were grown.
};

} // namespace stoker
