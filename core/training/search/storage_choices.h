#pragma once

#include "core/training/advice.h"
#include "core/training/search/sized_systems.h"
#include "core/training/simulation/durable_copies.h"

namespace stoker::training {

/// One service in the grid, for one form of the data.
struct ServiceChoice {
    Layout layout; ///< The form, the home's class, and whether checkpoints go to the store.
    Contents contents;
    Role role = Role::Copy;
    std::shared_ptr<const SizedSystems> systems;

    /// With the job's own files, which services recognise by their address.
    [[nodiscard]] StorageSystem storeOf(const SizedSystem& system) const {
        StorageSystem store = system.store;
        store.contents = contents;
        return store;
    }
};

/// One size of that service.
struct SizedStorage {
    const ServiceChoice* service = nullptr;
    const SizedSystem* system = nullptr;
    std::shared_ptr<const DurableCopies> copies;
    /// The place of another whose first bound is no higher. Where that one is hopeless, so is this.
    std::optional<std::size_t> cheaper;
};

struct StorageChoices {
    std::vector<std::unique_ptr<const ServiceChoice>> services;
    std::vector<SizedStorage> list; ///< In the order of the grid, which settles exact ties.
    std::vector<RuledOut> ruledOut;
};

/// Whether the goal and the platform allow the system, and the layout's shards are of a size that loaders
/// handle well.
bool isWorthTrying(const Context& context, const Layout& layout, const StorageSystem& store);

/// Every system that can be ordered for the job and that its goal allows.
Result<StorageChoices> storageChoicesFor(const Context& context, SizingMemory& memory);

} // namespace stoker::training
