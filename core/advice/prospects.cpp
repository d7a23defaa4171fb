#include "core/advice/prospects.h"

#include "core/advice/grid.h"
#include "core/advice/platform.h"
#include "core/advice/site.h"
#include "core/storage/registry.h"

namespace stoker {
namespace {

/// Why the goal, or the platform, forbids a system that could be built.
std::optional<std::string> forbidden(const Job& job, const Store& store, Role role) {
    const Traits& traits = store.traits;
    if (job.goal.posix && !traits.posix) {
        return "The goal asks for a shared POSIX file system, which it is not.";
    }
    if (job.goal.multiAz && !traits.multiAz) {
        return "The goal asks for storage that outlasts the loss of a zone, which it does not.";
    }
    if (!traits.durable &&
        (role == Role::Home || (store.contents.checkpoint > Bytes{} && !traits.exportsToS3))) {
        return "It would hold the only copy of the data or of the checkpoints, and it is not durable.";
    }
    if (!platformReaches(job, store.service->id())) {
        return "A SageMaker training job cannot mount it.";
    }
    return std::nullopt;
}

class Prospector {
public:
    explicit Prospector(const Context& context) : context_(&context), job_(&context.job()) {}

    Result<Prospects> run() {
        for (Layout& layout : gridForms(*context_)) {
            const Form form = formOf(*context_, layout);
            const auto apart = originApart(*context_, form, layout);
            if (!apart && layout.homeClass == StorageClass::Standard) {
                return failure(apart);
            }
            for (const Service* service : services()) {
                addService(*service, layout, form, apart.value_or(nullptr));
            }
        }
        for (const Service* service : services()) {
            if (!usable_.contains(service)) {
                result_.ruledOut.push_back({std::string(service->id()), reasons_[service]});
            }
        }
        return std::move(result_);
    }

private:
    void addService(const Service& service, Layout layout, const Form& form,
                    const std::shared_ptr<const Origin>& apart) {
        const auto& allowed = job_->goal.services;
        if (!allowed.empty() && std::ranges::find(allowed, service.id()) == allowed.end()) {
            reasons_.try_emplace(&service, "It is not among the services that the goal allows.");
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
        const bool isS3 = service.id() == "s3";
        for (const bool copyToRegion : {false, true}) {
            for (const bool onStorage : {false, true}) {
                const bool canCopy = isS3 && job_->dataset.home == "s3" &&
                                     job_->dataset.region != job_->region && !layout.sharded;
                if ((copyToRegion && !canCopy) || (onStorage && (!job_->checkpoints || isS3))) {
                    continue;
                }
                layout.copyToRegion = copyToRegion;
                layout.checkpointTo = onStorage ? std::optional(CheckpointRoute::Shared) : std::nullopt;
                addSizes(layout, variants, form, apart);
            }
        }
    }

    void addSizes(const Layout& layout, std::span<const Values> variants, const Form& form,
                  const std::shared_ptr<const Origin>& apart) {
        const Role role = roleOf(*context_, layout);
        const std::vector<Target> targets = gridTargets(*context_, form, savesOnStorage(*context_, layout));
        const auto shared = std::make_shared<const Layout>(layout);
        Order order = orderFor(*context_, form, layout, {});
        const auto first = static_cast<std::ptrdiff_t>(result_.list.size());
        const auto isNew = [&](const Values& settings) {
            return std::none_of(result_.list.rbegin(), result_.list.rend() - first,
                                [&](const Prospect& seen) { return seen.store.settings == settings; });
        };
        for (const Values& variant : variants) {
            order.entered = variant;
            for (const Target& target : targets) {
                order.target = target;
                Sizing sizing = sizeOrder(*context_, order);
                if (sizing.objections().empty() && !isNew(sizing.settings())) {
                    continue;
                }
                auto store = place(*context_, order, std::move(sizing));
                if (!store) {
                    reasons_.try_emplace(order.service, store.error().objections.front().message);
                } else if (apart || role == Role::Home) {
                    auto origin = role == Role::Home ? originAt(*context_, form, layout, *store) : apart;
                    add({shared, std::move(origin), std::move(*store), role});
                }
            }
        }
    }

    void add(Prospect prospect) {
        const Store& store = prospect.store;
        auto reason = unusable(*context_, *prospect.origin, store, prospect.role);
        if (!reason) {
            reason = forbidden(*job_, store, prospect.role);
        }
        if (reason) {
            reasons_.try_emplace(store.service, *reason);
        } else if (store.traits.reach != Reach::PerNode || !savesOnStorage(*context_, *prospect.layout)) {
            usable_.insert(store.service);
            result_.list.push_back(std::move(prospect));
        }
    }

    const Context* context_;
    const Job* job_;
    std::set<const Service*> usable_;
    std::map<const Service*, std::string> reasons_;
    Prospects result_;
};

} // namespace

Result<Prospects> prospectsFor(const Context& context) {
    return Prospector(context).run();
}

} // namespace stoker
