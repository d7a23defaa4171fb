#include "core/training/search/storage_choices.h"

#include "core/storage/registry.h"
#include "core/training/search/grid.h"
#include "core/training/simulation/existing_storage.h"
#include "core/training/simulation/platform.h"
#include "core/training/simulation/provisioned_storage.h"

#include <fmt/format.h>

namespace stoker::training {
namespace {

/// Why the goal, or the platform, forbids a system that could be built.
std::optional<std::string> forbidden(const Job& job, const StorageSystem& store, Role role) {
    const Traits& traits = store.traits;
    if (job.goal.posix && !traits.posix) {
        return "The goal asks for a shared POSIX file system, which it is not.";
    }
    if (job.goal.multiAz && !traits.multiAz) {
        return "The goal asks for storage that outlasts the loss of a zone, which it does not.";
    }
    if (!traits.durable &&
        (role == Role::Home || (store.contents.checkpoint > Bytes{} && !traits.exportsToBucket))) {
        return "It would hold the only copy of the data or of the checkpoints, and it is not durable.";
    }
    if (!platformReaches(job, store.service->info())) {
        return fmt::format("{} cannot mount it.", job.cluster.platform->job);
    }
    return std::nullopt;
}

bool isSupersededFor(const Context& context, const StorageSystem& store, Role role) {
    const ExistingStorage* existing = store.traits.superseded ? existingAs(context, store, role) : nullptr;
    return store.traits.superseded && (existing == nullptr || !existing->store.traits.superseded);
}

/// What can be made of a system in place: each variant's changeable settings, over those that the system
/// keeps.
std::vector<Values> variantsInPlace(const ExistingStorage& existing, std::span<const Values> variants) {
    const auto isChosenAfresh = [&](std::string_view key) {
        const ChangeRule* rule = ruleFor(existing.rules, key);
        return rule != nullptr && rule->way != ChangeRule::Way::Switch;
    };
    Values kept;
    for (const auto& [key, value] : existing.settings) {
        if (!isChosenAfresh(key)) {
            kept.set(key, value);
        }
    }
    std::vector<Values> all{existing.settings, kept};
    // A new system would get more room to spare than this one needs to be given.
    if (const Value* capacity = existing.settings.find("capacity");
        capacity != nullptr && !kept.has("capacity")) {
        all.emplace_back(kept).set("capacity", *capacity);
    }
    for (const Values& variant : variants) {
        Values changed = kept;
        for (const auto& [key, value] : variant) {
            if (isChosenAfresh(key)) {
                changed.set(key, value);
            }
        }
        if (std::ranges::count(all, changed) == 0) {
            all.push_back(std::move(changed));
        }
    }
    return all;
}

/// Changes in place come first, and so win exact ties.
std::shared_ptr<const SizedSystems> gridWithChanges(const Context& context, const ExistingStorage& existing,
                                                    SizingRequest request,
                                                    const std::vector<Values>& variants,
                                                    const std::vector<Target>& targets) {
    const auto systems = std::make_shared<SizedSystems>(context, request);
    for (const Values& variant : variantsInPlace(existing, variants)) {
        for (const Target& target : targets) {
            request.entered = variant;
            request.target = target;
            request.entered =
                reachableSizes(existing.rules, existing.settings, sizingFor(context, request).settings());
            // The first pass rounds to what can be ordered.
            systems->add(context, sizingFor(context, request).settings(), target);
        }
    }
    systems->addGrid(context, variants, targets);
    return systems;
}

class StorageSizer {
public:
    StorageSizer(const Context& context, SizingMemory& memory)
        : context_(&context), job_(&context.job()), memory_(&memory) {}

    Result<StorageChoices> run() {
        std::vector<const Service*> services = context_->providerStorage().services;
        std::erase_if(services, [&](const Service* each) {
            const auto isOnIt = [=](const Layout& own) { return own.storage.service == each->id(); };
            return !context_->provider().searches(each->info(), job_->goal.services) &&
                   std::ranges::none_of(job_->layouts, isOnIt);
        });
        for (Layout& layout : gridForms(*context_)) {
            const DatasetForm form = formOf(*context_, layout);
            const auto apart = durableCopiesApart(*context_, form, layout);
            if (!apart && layout.homeClass == job_->presentClass() && !layout.moveHome) {
                return failure(apart);
            }
            for (const Service* service : services) {
                addService(*service, layout, form, apart.value_or(nullptr));
            }
        }
        for (const Service* service : services) {
            if (!usable_.contains(service)) {
                result_.ruledOut.push_back({std::string(service->id()), reasons_[service]});
            }
        }
        return std::move(result_);
    }

private:
    void addService(const Service& service, Layout layout, const DatasetForm& form,
                    const std::shared_ptr<const DurableCopies>& apart) {
        const auto& allowed = job_->goal.services;
        if (!allowed.empty() && std::ranges::find(allowed, service.id()) == allowed.end()) {
            reasons_.try_emplace(&service, "It is not among the services that the goal allows.");
            return;
        }
        if (!service.info().whyUnasked.empty() && allowed.empty() &&
            existingStorage(*context_, service.id()) == nullptr) {
            reasons_.try_emplace(&service, service.info().whyUnasked);
            return;
        }
        std::vector<Values> described;
        for (const Layout& own : job_->layouts) {
            if (own.storage.service == service.id()) {
                described.push_back(own.storage.settings);
            }
        }
        const std::vector<Values> variants = service.variants(context_->facts(), context_->node(), described);
        if (variants.empty()) {
            reasons_.try_emplace(&service,
                                 "No such system is described. Add one to the layouts to have it compared.");
        }
        layout.storage.service = service.id();
        const bool isBucket = service.id() == context_->provider().objectStore;
        for (const bool copyToRegion : {false, true}) {
            for (const bool onStorage : {false, true}) {
                const bool canCopy = isBucket && job_->dataset.home == service.id() &&
                                     job_->dataset.region != job_->region && !layout.sharded;
                if ((copyToRegion && !canCopy) || (onStorage && (!job_->checkpoints || isBucket))) {
                    continue;
                }
                layout.copyToRegion = copyToRegion;
                layout.checkpointTo = onStorage ? &toSharedStorage : nullptr;
                addSizes(layout, variants, form, apart);
            }
        }
    }

    void addSizes(const Layout& layout, const std::vector<Values>& variants, const DatasetForm& form,
                  const std::shared_ptr<const DurableCopies>& apart) {
        const Role role = roleOf(*context_, layout);
        if (!apart && role != Role::Home) {
            return;
        }
        const SizingRequest request = sizingRequestFor(*context_, form, layout, {});
        const ExistingStorage* existing = existingStorage(*context_, layout.storage.service);
        const bool changesInPlace =
            existing != nullptr && !variants.empty() && existing->isHome == (role == Role::Home);
        std::vector<Target> targets = gridTargets(*context_, form, savesOnStorage(*context_, layout));
        const ServiceChoice& service =
            *result_.services.emplace_back(std::make_unique<const ServiceChoice>(ServiceChoice{
                layout, request.contents, role,
                changesInPlace ? gridWithChanges(*context_, *existing, request, variants, targets)
                               : memory_->gridOf(*context_, request, variants, std::move(targets))}));

        const auto& systems = service.systems->list();
        const auto& refusal = service.systems->firstRefusal();
        const std::size_t first = result_.list.size();
        std::vector<std::optional<std::size_t>> places;
        for (const SizedSystem& system : systems) {
            if (refusal && refusal->systemsBefore == places.size()) {
                reasons_.try_emplace(request.service, refusal->reason);
            }
            places.push_back(
                add({&service, &system,
                     role == Role::Home ? durableCopiesAt(*context_, form, layout, service.storeOf(system))
                                        : apart}));
        }
        if (refusal) {
            reasons_.try_emplace(request.service, refusal->reason);
        }
        // The bound of a home, or of a system that runs today, counts more than its price.
        if (role == Role::Copy && existing == nullptr) {
            for (SizedStorage& sized : std::span(result_.list).subspan(first)) {
                auto cheaper = sized.system->cheaper;
                while (cheaper && !places[*cheaper]) {
                    cheaper = systems[*cheaper].cheaper;
                }
                sized.cheaper = cheaper ? places[*cheaper] : std::nullopt;
            }
        }
    }

    /// Its place in the list, unless it is ruled out.
    std::optional<std::size_t> add(SizedStorage sized) {
        const StorageSystem& store = sized.system->store;
        const Role role = sized.service->role;
        if (isSupersededFor(*context_, store, role)) {
            return std::nullopt;
        }
        auto reason = unusable(*context_, *sized.copies, store, role);
        if (!reason) {
            reason = forbidden(*job_, store, role);
        }
        if (reason) {
            reasons_.try_emplace(store.service, *reason);
        }
        if (reason ||
            (store.traits.reach == Reach::PerNode && savesOnStorage(*context_, sized.service->layout))) {
            return std::nullopt;
        }
        usable_.insert(store.service);
        result_.list.push_back(std::move(sized));
        return result_.list.size() - 1;
    }

    const Context* context_;
    const Job* job_;
    SizingMemory* memory_;
    std::set<const Service*> usable_;
    std::map<const Service*, std::string> reasons_;
    StorageChoices result_;
};

} // namespace

bool isWorthTrying(const Context& context, const Layout& layout, const StorageSystem& store) {
    const auto& shard = layout.shardSize;
    const Role role = roleOf(context, layout);
    return !forbidden(context.job(), store, role) && !isSupersededFor(context, store, role) &&
           (!shard || (*shard >= context.facts().bytes("staging.least_shard_size") &&
                       *shard <= largestShardFor(context)));
}

Result<StorageChoices> storageChoicesFor(const Context& context, SizingMemory& memory) {
    return StorageSizer(context, memory).run();
}

} // namespace stoker::training
