#include "core/advice/search.h"

#include "core/advice/bounds.h"
#include "core/advice/caching.h"
#include "core/advice/evaluation.h"
#include "core/advice/prospects.h"
#include "core/advice/transit.h"

// Branch and bound. Each step decides more of a layout and so tightens a bound on its score; a branch is left
// as soon as that bound could not be chosen over what has been found. The most promising go first.
namespace stoker {
namespace {

struct SavingWay {
    std::optional<CheckpointRoute> route;
    std::optional<CheckpointMode> mode;
};

struct KeepingWay {
    Lifetime lifetime = Lifetime::Always;
    bool preload = true;
    Floor floor;
};

/// Where a family reads through the nodes' drives, the service behind them matters little, so those
/// layouts form one family a service.
struct Families {
    Family* direct;
    Family* throughDisks;
    [[nodiscard]] Family& of(const Layout& layout) const { return *(usesDisks(layout) ? throughDisks : direct); }
};

/// A prospect on its way through the search.
struct Branch {
    std::size_t place = 0; ///< In the grid.
    std::shared_ptr<Site> site;
    const Layout* layout = nullptr;
    Families families{};
    std::vector<KeepingWay> keeping;
    std::pair<Grade, Money> promise;
};

bool isSearched(const Job& job, const ClientOffer& offer) {
    const bool sageMakerMode = offer.client == Client::FastFile || offer.client == Client::SageMakerFile;
    // A SageMaker job cannot make mounts of its own, and nothing else has its input modes.
    return offer.searched && (job.cluster.sageMaker ? offer.client != Client::Mountpoint : !sageMakerMode);
}

class Searcher {
public:
    Searcher(const Context& context, const RankingRules& ranking, Keep keep)
        : context_(&context), job_(&context.job()), saves_(commonSaves(context)), bounds_(context),
          incumbents_(ranking, keep) {}

    void admitOwn(Candidate candidate) {
        incumbents_.note(candidate.score, nullptr);
        admitted_.emplace(0, std::move(candidate));
    }

    Searched run(Prospects prospects) {
        std::vector<Branch> branches;
        branches.reserve(prospects.list.size());
        for (Prospect& prospect : prospects.list) {
            branches.push_back(branchOf(prospect, branches.size() + 1));
        }
        std::vector<Branch*> order;
        std::ranges::transform(branches, std::back_inserter(order), [](Branch& each) { return &each; });
        std::ranges::stable_sort(order, {}, &Branch::promise);
        for (Branch* branch : order) {
            searchBranch(*branch);
        }
        Searched result{.ruledOut = std::move(prospects.ruledOut), .evaluated = evaluated_};
        for (auto& [place, candidate] : admitted_) {
            result.candidates.push_back(std::move(candidate));
        }
        return result;
    }

private:
    Branch branchOf(Prospect& prospect, std::size_t place) {
        const Store& store = prospect.store;
        const std::string named(store.settings.text("name"));
        Branch branch{.place = place,
                      .layout = prospect.layout.get(),
                      .families = {&incumbents_.family(std::string(store.traits.family) + named),
                                   &incumbents_.family(std::string(store.service->id()) + named + "+nvme")}};
        branch.site = std::make_shared<Site>(emptySite(prospect.origin, std::move(prospect.store), prospect.role));
        Layout layout = *branch.layout;
        for (const Lifetime lifetime : {Lifetime::Always, Lifetime::PerRun}) {
            if (lifetime == Lifetime::Always || branch.site->canBePerRun()) {
                layout.lifetime = lifetime;
                const Floor floor = bounds_.floorOf(*branch.site, layout);
                const std::pair promise(floor.score.grade, floor.score.total);
                branch.promise = branch.keeping.empty() ? promise : std::min(promise, branch.promise);
                branch.keeping.push_back({lifetime, true, floor});
            }
        }
        return branch;
    }

    void searchBranch(Branch& branch) {
        dropHopeless(branch);
        if (branch.keeping.empty()) {
            return;
        }
        Site& site = *branch.site;
        fillSite(*context_, site);
        if (branch.keeping.back().lifetime == Lifetime::PerRun && site.canLoadLazily()) {
            branch.keeping.push_back({Lifetime::PerRun, false});
        }
        Layout layout = *branch.layout;
        for (KeepingWay& way : branch.keeping) {
            layout.lifetime = way.lifetime;
            layout.preload = way.preload;
            way.floor = bounds_.floorOf(site, layout);
        }
        layout.storage.settings = site.store.settings;
        const std::vector<SavingWay> saving = savingWays(layout);
        for (const ClientOffer& offer : site.store.traits.clients) {
            dropHopeless(branch);
            if (!branch.keeping.empty() && isSearched(*job_, offer)) {
                layout.client = offer.client;
                searchCaches(branch, layout, saving);
            }
        }
    }

    /// Drops the lifetimes under which the site could not matter even if the GPUs never waited for it.
    void dropHopeless(Branch& branch) const {
        std::erase_if(branch.keeping, [&](const KeepingWay& way) {
            return !incumbents_.couldBeChosen(way.floor.score, *branch.families.direct) &&
                   (!triesDisks(*branch.site) ||
                    !incumbents_.couldBeChosen(way.floor.score, *branch.families.throughDisks));
        });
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

    void searchCaches(const Branch& branch, Layout& layout, std::span<const SavingWay> saving) {
        std::optional<Plan> plan;
        for (const Cache cache : cachesFor(*branch.site, *layout.client)) {
            layout.cache = cache;
            const Family& family = branch.families.of(layout);
            if (std::ranges::none_of(branch.keeping, [&](const KeepingWay& way) {
                    return incumbents_.couldBeChosen(way.floor.score, family);
                })) {
                continue;
            }
            // Once the data is copied, an SDK loader no longer fetches ahead.
            if (!plan || (cache == Cache::NvmeCopy && layout.client == Client::Sdk)) {
                plan = planReads(*context_, branch.site, layout);
            }
            searchSaving(branch, *plan, layout, saving);
        }
    }

    void searchSaving(const Branch& branch, Plan& plan, Layout& layout, std::span<const SavingWay> saving) {
        const Design design{context_, &saves_, &plan, &layout};
        Family& family = branch.families.of(layout);
        std::optional<LeastTimes> least;
        double leastFor = 0;
        for (const SavingWay& way : saving) {
            layout.checkpointTo = way.route;
            layout.checkpointMode = way.mode;
            layout.cacheSize.reset();
            layout.cachePolicy.reset();
            completeCache(*context_, plan, saves_, layout);
            const double cached = cachedShare(*context_, *branch.site, layout);
            if ((layout.cache == Cache::NvmeCopy && cached < 1) || (usesDisks(layout) && !layout.cacheSize)) {
                continue;
            }
            if (!least || cached != leastFor) {
                least = leastTimesOf(design);
                leastFor = cached;
            }
            const Duration rented = leastRented(design, *least);
            for (const KeepingWay& kept : branch.keeping) {
                layout.lifetime = kept.lifetime;
                layout.preload = kept.preload;
                if (incumbents_.couldBeChosen(bounds_.scoreAfter(rented, kept.floor, design), family)) {
                    planRest(*context_, plan, layout);
                    consider(design, kept.floor, family, branch.place);
                }
            }
        }
    }

    void consider(const Design& design, const Floor& floor, Family& family, std::size_t place) {
        ++evaluated_;
        const Run run = simulate(design);
        if (!incumbents_.couldBeChosen(bounds_.scoreAfter(run.timeline.rented(), floor, design), family)) {
            return;
        }
        const Duration elapsed = run.timeline.elapsed();
        const Score score =
            scoreOf(design, run, billOf(design, run).sum(job_->usage.runs(), billedMonths(*job_, elapsed)));
        if (incumbents_.couldBeChosen(score, family)) {
            incumbents_.note(score, &family);
            admitted_.emplace(place, Candidate{*design.layout, score, family.name});
        }
    }

    const Context* context_;
    const Job* job_;
    std::optional<CommonSaves> saves_;
    Bounds bounds_;
    Incumbents incumbents_;
    std::multimap<std::size_t, Candidate> admitted_; ///< By their place in the grid.
    std::size_t evaluated_ = 0;
};

} // namespace

Result<Searched> searchLayouts(const Context& context, const RankingRules& ranking,
                               std::vector<Candidate> usersOwn, Keep keep) {
    return prospectsFor(context).map([&](Prospects prospects) {
        Searcher searcher(context, ranking, keep);
        for (Candidate& own : usersOwn) {
            searcher.admitOwn(std::move(own));
        }
        return searcher.run(std::move(prospects));
    });
}

} // namespace stoker
