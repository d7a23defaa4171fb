#pragma once

#include "core/training/simulation/durable_copies.h"

namespace stoker::training {

/// A layout's storage, sized and filled. Layouts that differ only in client, cache or lifetime share one.
struct ProvisionedStorage {
    std::shared_ptr<const DurableCopies> copies;
    Role role = Role::Home;
    StorageSystem store;
    MonthlyCharges monthlyCharges;  ///< Empty unless it is a copy: the others are billed as durable copies.
    bool linked = false;            ///< It fetches from the source itself.
    Leg sourceFetch;                ///< What fetching one file then asks of the source.
    std::vector<Meter> linkCharges; ///< For listing the source.
    std::optional<Transfer> load;
    double serverHits = 0; ///< In the servers' memory and NVMe, once warm.
    double heldShare = 1;  ///< Of the reads that reach it, those that it need not fetch first, once warm.

    /// The system that runs today, if this can be made of it in place. It lives as long as the context.
    const ExistingStorage* existing = nullptr;
    std::vector<Finding> limitsPassed;

    ClientSettings settings;        ///< How the job reads it, where that is known.
    std::optional<Credits> credits; ///< Set if they are known to stay so throughout.

    [[nodiscard]] const SizeHistogram& files() const { return *copies->form.files; }
    [[nodiscard]] bool isPerNode() const { return store.traits.reach == Reach::PerNode; }
    /// Whether it can be filled by the first epoch's own reads.
    [[nodiscard]] bool canLoadLazily() const { return linked; }
    [[nodiscard]] bool canBePerRun() const;
};

/// The load on the storage that keeps the GPUs, or the CPUs if they are slower, busy.
Target demandOf(const Context& context, const DatasetForm& form);
/// The layout's storage, with what it leaves out sized for its load. Today's grows if it has been outgrown.
tl::expected<StorageSystem, SizingRefusal> storeFor(const Context& context, const DatasetForm& form,
                                                    const Layout& layout);
/// Checkpoints go to the layout's own storage unless every node has its own.
void completeCheckpointRoute(const Context& context, Layout& layout);

/// Whether the layout goes on using a system that runs today.
bool keepsExisting(const ProvisionedStorage& provisioned, const Layout& layout);
/// Null if it is within the default quotas, or if they have been raised for it already.
const Finding* quotaPassedBy(const ProvisionedStorage& provisioned, const Layout& layout);
/// The copy that runs today, if the layout no longer needs it.
const ExistingStorage* retiredCopyOf(const Context& context, const ProvisionedStorage& provisioned,
                                     const Layout& layout);
/// Whether it is a copy that runs today and holds the layout's data already.
bool isAlreadyLoaded(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout);

/// Why a store cannot serve in a role at all, if so.
std::optional<std::string> unusable(const Context& context, const DurableCopies& copies,
                                    const StorageSystem& store, Role role);

ProvisionedStorage filledStorage(const Context& context, std::shared_ptr<const DurableCopies> copies,
                                 StorageSystem store, Role role);
/// The steps of `filledStorage`, for a search that can rule out most sizes by their monthly charges or their
/// reads.
ProvisionedStorage emptyStorage(std::shared_ptr<const DurableCopies> copies, StorageSystem store, Role role);
// Two parts of the next: whether it exists today and is linked to its source, and what bears on reading.
void relateToExisting(const Context& context, ProvisionedStorage& provisioned);
void estimateServerHits(const Context& context, ProvisionedStorage& provisioned);
void connectStorage(const Context& context, ProvisionedStorage& provisioned);
void loadStorage(const Context& context, ProvisionedStorage& provisioned);

/// Reading one file from the source and writing it to the storage, on `node`.
Leg loadingLeg(const Context& context, const ProvisionedStorage& provisioned, const Instance& node);

} // namespace stoker::training
