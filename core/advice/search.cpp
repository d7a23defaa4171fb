#include "core/advice/search.h"

#include "core/advice/caching.h"
#include "core/advice/evaluation.h"
#include "core/advice/grid.h"
#include "core/advice/transit.h"
#include "core/storage/registry.h"

#include <fmt/format.h>

namespace stoker {
namespace {

struct SavingWay {
    std::optional<CheckpointRoute> route;
    std::optional<CheckpointMode> mode;
};

struct KeepingWay {
    Lifetime lifetime = Lifetime::Always;
    bool preload = true;
};

/// Where a family reads through the nodes' drives, the service behind them matters little, so those
/// layouts form one family a service.
struct Families {
    std::string direct;
    std::string throughDisks;
    [[nodiscard]] const std::string& of(const Layout& layout) const {
        return usesDisks(layout) ? throughDisks : direct;
    }
};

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
    const std::array onSageMaker{"s3", "s3_express", "efs", "fsx_lustre"};
    if (job.cluster.sageMaker && std::ranges::find(onSageMaker, store.service->id()) == onSageMaker.end()) {
        return "A SageMaker training job cannot mount it.";
    }
    return std::nullopt;
}

bool isSearched(const Job& job, const ClientOffer& offer) {
    const bool sageMakerMode = offer.client == Client::FastFile || offer.client == Client::SageMakerFile;
    // A SageMaker job cannot make mounts of its own, and nothing else has its input modes.
    return offer.searched && (job.cluster.sageMaker ? offer.client != Client::Mountpoint : !sageMakerMode);
}

class Searcher {
public:
    Searcher(const Context& context, const RankingRules& ranking, Keep keep)
        : context_(&context), job_(&context.job()), saves_(commonSaves(context)), incumbents_(ranking, keep) {
    }

    void admit(Candidate candidate) {
        incumbents_.note(candidate.score, candidate.family);
        result_.candidates.push_back(std::move(candidate));
    }

    Result<Searched> run() {
        for (Layout& layout : gridForms(*context_)) {
            const Form form = formOf(*context_, layout);
            const auto apart = originApart(*context_, form, layout);
            if (!apart && layout.homeClass == StorageClass::Standard) {
                return failure(apart);
            }
            for (const Service* service : services()) {
                searchService(*service, layout, form, apart.value_or(nullptr));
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
    void searchService(const Service& service, Layout layout, const Form& form,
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
                if ((copyToRegion && !canCopy) || (onStorage && (!saves_ || isS3))) {
                    continue;
                }
                layout.copyToRegion = copyToRegion;
                layout.checkpointTo = onStorage ? std::optional(CheckpointRoute::Shared) : std::nullopt;
                searchSizes(layout, variants, form, apart);
            }
        }
    }

    void searchSizes(Layout& layout, std::span<const Values> variants, const Form& form,
                     const std::shared_ptr<const Origin>& apart) {
        const Role role = roleOf(*context_, layout);
        const std::vector<Target> targets = gridTargets(*context_, form, savesOnStorage(*context_, layout));
        Order order = orderFor(*context_, form, layout, {});
        std::vector<Values> seen;
        for (const Values& variant : variants) {
            order.entered = variant;
            for (const Target& target : targets) {
                order.target = target;
                auto store = place(*context_, order);
                if (!store) {
                    reasons_.try_emplace(order.service, store.error().objections.front().message);
                } else if (std::ranges::find(seen, store->settings) == seen.end() &&
                           (apart || role == Role::Home)) {
                    layout.storage.settings = seen.emplace_back(store->settings);
                    const auto origin =
                        role == Role::Home ? originAt(*context_, form, layout, *store) : apart;
                    searchStore(layout, origin, std::move(*store), role);
                }
            }
        }
    }

    void searchStore(Layout layout, const std::shared_ptr<const Origin>& origin, Store store, Role role) {
        const Service* service = store.service;
        auto reason = unusable(*context_, *origin, store, role);
        if (!reason) {
            reason = forbidden(*job_, store, role);
        }
        if (reason) {
            reasons_.try_emplace(service, *reason);
            return;
        }
        if (store.traits.reach == Reach::PerNode && savesOnStorage(*context_, layout)) {
            return;
        }
        usable_.insert(service);
        const std::string_view named = store.settings.text("name");
        const Families families{fmt::format("{}{}", store.traits.family, named),
                                fmt::format("{}{}+nvme", service->id(), named)};
        const auto site = std::make_shared<const Site>(makeSite(*context_, origin, std::move(store), role));
        const std::vector<KeepingWay> keeping = worthKeeping(*site, layout, families);
        const std::vector<SavingWay> saving = savingWays(layout);
        for (const ClientOffer& offer : site->store.traits.clients) {
            if (!keeping.empty() && isSearched(*job_, offer)) {
                layout.client = offer.client;
                searchUses(site, layout, families, keeping, saving);
            }
        }
    }

    /// The lifetimes under which a site could matter even if the GPUs never waited for it.
    std::vector<KeepingWay> worthKeeping(const Site& site, Layout& layout, const Families& families) const {
        std::vector<KeepingWay> ways{{}};
        if (site.canBePerRun()) {
            ways.push_back({Lifetime::PerRun});
        }
        if (site.canBePerRun() && site.canLoadLazily()) {
            ways.push_back({Lifetime::PerRun, false});
        }
        std::erase_if(ways, [&](const KeepingWay& way) {
            layout.lifetime = way.lifetime;
            layout.preload = way.preload;
            const bool rebuilt = way.lifetime == Lifetime::PerRun && site.role == Role::Copy;
            const Duration loading =
                rebuilt && way.preload && site.load && !site.isPerNode() ? site.load->duration : Duration{};
            const Duration rented = context_->fastestEpoch() * job_->training.epochs * (1 - rounding);
            const Duration elapsed =
                rented + loading +
                (rebuilt ? site.store.traits.createTime + site.store.traits.deleteTime : Duration{});
            const Score bound = boundOf(site, layout, rented, elapsed, elapsed);
            return !isWorthIt(bound, families.direct) &&
                   (!triesDisks(site) || !isWorthIt(bound, families.throughDisks));
        });
        return ways;
    }

    [[nodiscard]] std::vector<SavingWay> savingWays(const Layout& layout) const {
        if (!saves_) {
            return {{}};
        }
        const auto& wanted = job_->checkpoints->mode;
        const CheckpointRoute direct = layout.checkpointTo.value_or(CheckpointRoute::S3);
        std::vector<SavingWay> ways{{direct, wanted.value_or(CheckpointMode::Sync)}};
        if (!wanted) {
            ways.push_back({direct, CheckpointMode::Async});
        }
        if (direct == CheckpointRoute::S3) {
            ways.push_back({CheckpointRoute::NvmeThenS3, wanted.value_or(CheckpointMode::Sync)});
        }
        std::erase_if(ways, [&](const SavingWay& way) {
            return cannotSave(*context_, *saves_, {.checkpointTo = way.route, .checkpointMode = way.mode})
                .has_value();
        });
        return ways;
    }

    [[nodiscard]] bool triesDisks(const Site& site) const {
        return context_->node().disks.size > Bytes{} && !site.isPerNode() && !site.store.traits.straightToGpu;
    }

    [[nodiscard]] std::vector<Cache> cachesFor(const Site& site, Client client) const {
        if (client == Client::SageMakerFile) {
            return triesDisks(site) ? std::vector{Cache::NvmeCopy} : std::vector<Cache>();
        }
        std::vector<Cache> caches{Cache::Memory};
        if (triesDisks(site) && client != Client::LustreGds) {
            if (job_->training.epochs > 1) {
                caches.push_back(Cache::NvmeCache);
            }
            // A copy is made by a copy tool, whatever client the loader would have used.
            if (client == bulkIo(site.store, site.files(), context_->node()).client) {
                caches.push_back(Cache::NvmeCopy);
            }
        }
        return caches;
    }

    void searchUses(const std::shared_ptr<const Site>& site, Layout& layout, const Families& families,
                    std::span<const KeepingWay> keeping, std::span<const SavingWay> saving) {
        std::optional<Plan> plan;
        for (const Cache cache : cachesFor(*site, *layout.client)) {
            layout.cache = cache;
            // Once the data is copied, an SDK loader no longer fetches ahead.
            if (!plan || (cache == Cache::NvmeCopy && layout.client == Client::Sdk)) {
                plan = makePlan(*context_, site, layout);
            }
            for (const SavingWay& way : saving) {
                layout.checkpointTo = way.route;
                layout.checkpointMode = way.mode;
                layout.cacheSize.reset();
                layout.cachePolicy.reset();
                completeCache(*context_, *plan, saves_, layout);
                if ((cache == Cache::NvmeCopy && cachedShare(*context_, *site, layout) < 1) ||
                    (usesDisks(layout) && !layout.cacheSize)) {
                    continue;
                }
                for (const KeepingWay& kept : keeping) {
                    layout.lifetime = kept.lifetime;
                    layout.preload = kept.preload;
                    consider({context_, &saves_, &*plan, &layout}, families.of(layout));
                }
            }
        }
    }

    void consider(const Design& design, const std::string& family) {
        ++result_.evaluated;
        const Run run = simulate(design);
        const Duration elapsed = run.timeline.elapsed();
        const Score score =
            scoreOf(design, run, billOf(design, run).sum(job_->usage.runs(), billedMonths(*job_, elapsed)));
        if (isWorthIt(score, family)) {
            admit({*design.layout, score, family});
        }
    }

    [[nodiscard]] Score boundOf(const Site& site, const Layout& layout, Duration rented, Duration storageTime,
                                Duration elapsed) const {
        const KnownCost cost = fixedCharges(*context_, site, layout, rented, storageTime)
                                   .sum(job_->usage.runs(), billedMonths(*job_, elapsed));
        return {.grade = cost.complete ? Grade::MeetsGoal : Grade::Unpriced,
                .total = cost.totals.total * (1 - rounding),
                .elapsed = elapsed,
                .work = {.repacks = layout.sharded}};
    }

    [[nodiscard]] bool isWorthIt(const Score& bound, const std::string& family) const {
        return incumbents_.couldBeChosen(bound, family);
    }

    /// Keeps a bound below what the same sum comes to when it is added up in another order.
    static constexpr double rounding = 1e-9;

    const Context* context_;
    const Job* job_;
    std::optional<CommonSaves> saves_;
    Incumbents incumbents_;
    std::set<const Service*> usable_;
    std::map<const Service*, std::string> reasons_;
    Searched result_;
};

} // namespace

Result<Searched> searchLayouts(const Context& context, const RankingRules& ranking,
                               std::vector<Candidate> usersOwn, Keep keep) {
    Searcher searcher(context, ranking, keep);
    for (Candidate& own : usersOwn) {
        searcher.admit(std::move(own));
    }
    return searcher.run();
}

} // namespace stoker
