#include "core/advice/search.h"

#include "core/advice/branch.h"
#include "core/advice/caching.h"
#include "core/advice/evaluation.h"
#include "core/advice/prospects.h"

#include <queue>

#include <deque>

// Branch and bound. Each step decides more of a layout and so tightens a bound on its score; a branch is left
// as soon as that bound could not be chosen over what has been found. The most promising go first.
namespace stoker {
namespace {

using Promise = std::tuple<Grade, double, Money>;

/// What is still to be searched: a twig, or with none its whole branch.
struct Pending {
    Promise promise;
    Branch* branch = nullptr;
    const Twig* twig = nullptr;

    friend bool operator>(const Pending& a, const Pending& b) { return a.promise > b.promise; }
};

Promise promiseOf(const Score& bound) {
    return {bound.grade, bound.shortfall, bound.total};
}

class Searcher {
public:
    Searcher(const Context& context, const RankingRules& ranking, Keep keep)
        : context_(&context), job_(&context.job()), saves_(commonSaves(context)), bounds_(context),
          incumbents_(ranking, keep) {}

    void admitOwn(Candidate candidate) {
        incumbents_.note(candidate.score, candidate.layout.sharded, nullptr);
        admitted_.emplace(GridPlace{}, std::move(candidate));
    }

    Searched run(Prospects prospects) {
        std::vector<Branch> branches;
        branches.reserve(prospects.list.size());
        for (Prospect& prospect : prospects.list) {
            Branch& branch = branches.emplace_back(branchOf(prospect, branches.size() + 1));
            const auto promise = [](const KeepingWay& way) { return promiseOf(way.floor.score); };
            pending_.push({promise(std::ranges::min(branch.keeping, {}, promise)), &branch});
        }
        while (!pending_.empty()) {
            const Pending next = pending_.top();
            pending_.pop();
            advance(*next.branch, next.twig);
        }
        Searched result{.ruledOut = std::move(prospects.ruledOut), .evaluated = evaluated_};
        for (auto& [place, candidate] : admitted_) {
            result.candidates.push_back(std::move(candidate));
        }
        return result;
    }

private:
    /// Branch, twig, way of saving, way of keeping.
    using GridPlace = std::array<std::size_t, 4>;

    Branch branchOf(Prospect& prospect, std::size_t place) {
        const Store& store = prospect.store;
        const std::string named(store.settings.text("name"));
        Branch branch{.place = place,
                      .layout = *prospect.layout,
                      .families = {&incumbents_.family(std::string(store.traits.family) + named),
                                   &incumbents_.family(std::string(store.service->id()) + named + "+nvme")}};
        branch.site =
            std::make_shared<Site>(emptySite(prospect.origin, std::move(prospect.store), prospect.role));
        for (const Lifetime lifetime : {Lifetime::Always, Lifetime::PerRun}) {
            if (lifetime == Lifetime::Always || branch.site->canBePerRun()) {
                branch.layout.lifetime = lifetime;
                branch.keeping.push_back({lifetime, true, bounds_.floorOf(*branch.site, branch.layout)});
            }
        }
        return branch;
    }

    void growBranch(Branch& branch) {
        dropHopeless(branch);
        if (branch.keeping.empty()) {
            return;
        }
        Site& site = *branch.site;
        Layout& layout = branch.layout;
        connectSite(*context_, site);
        if (branch.keeping.back().lifetime == Lifetime::PerRun && site.canLoadLazily()) {
            branch.keeping.push_back({Lifetime::PerRun, false, branch.keeping.back().floor});
        }
        layout.storage.settings = site.store.settings;
        branch.saving = savingWays(*context_, saves_, layout);
        for (const ClientOffer& offer : site.store.traits.clients) {
            if (isSearched(*job_, offer)) {
                layout.client = offer.client;
                growCaches(branch);
            }
        }
    }

    /// Drops the lifetimes under which the site could not matter even if the GPUs never waited for it.
    void dropHopeless(Branch& branch) const {
        std::erase_if(branch.keeping, [&](const KeepingWay& way) {
            return !incumbents_.couldBeChosen(way.floor.score, *branch.families.direct) &&
                   (!triesDisks(*context_, *branch.site) ||
                    !incumbents_.couldBeChosen(way.floor.score, *branch.families.throughDisks));
        });
    }

    void growCaches(Branch& branch) {
        Layout& layout = branch.layout;
        std::shared_ptr<Plan> plan;
        for (const Cache cache : cachesFor(*context_, *branch.site, *layout.client)) {
            layout.cache = cache;
            const Family& family = branch.families.of(layout);
            if (std::ranges::none_of(branch.keeping, [&](const KeepingWay& way) {
                    return incumbents_.couldBeChosen(way.floor.score, family);
                })) {
                continue;
            }
            // Once the data is copied, an SDK loader no longer fetches ahead.
            if (!plan || (cache == Cache::NvmeCopy && layout.client == Client::Sdk)) {
                plan = std::make_shared<Plan>(planReads(*context_, branch.site, layout));
            }
            planCopy(*context_, *plan, layout);
            growTwigs(branch, plan);
        }
    }

    void growTwigs(Branch& branch, const std::shared_ptr<Plan>& plan) {
        Layout& layout = branch.layout;
        const std::size_t first = twigs_.size();
        double lastCached = -1;
        for (const SavingWay& way : branch.saving) {
            chooseSaving(*context_, saves_, way, *plan, layout);
            const double cached = cachedShare(*context_, *branch.site, layout);
            if ((layout.cache == Cache::NvmeCopy && cached < 1) || (usesDisks(layout) && !layout.cacheSize)) {
                lastCached = -1;
            } else if (cached == lastCached) {
                twigs_.back().saving = {twigs_.back().saving.data(), &way + 1};
            } else {
                const LeastTimes least =
                    leastTimesOf({context_, &saves_, plan.get(), &layout}, ColdReads::Free);
                twigs_.push_back({plan,
                                  *layout.client,
                                  layout.cache,
                                  &branch.families.of(layout),
                                  {&way, 1},
                                  least,
                                  twigs_.size()});
                lastCached = cached;
            }
        }
        for (std::size_t index = first; index < twigs_.size(); ++index) {
            postpone(branch, twigs_[index]);
        }
    }

    /// Queues a twig under the best of its bounds that could still be chosen, or else drops it.
    void postpone(Branch& branch, const Twig& twig) {
        if (const auto promise = promiseOfTwig(branch, twig)) {
            pending_.push({*promise, &branch, &twig});
        }
    }

    [[nodiscard]] std::optional<Promise> promiseOfTwig(const Branch& branch, const Twig& twig) const {
        std::optional<Promise> best;
        for (const KeepingWay& way : branch.keeping) {
            const Score bound = bounds_.scoreAfter(twig.least.both(), way.floor);
            if ((!best || promiseOf(bound) < *best) && incumbents_.couldBeChosen(bound, *twig.family)) {
                best = promiseOf(bound);
            }
        }
        return best;
    }

    void loadBranch(Branch& branch) {
        branch.loaded = true;
        loadSite(*context_, *branch.site);
        for (KeepingWay& way : branch.keeping) {
            if (way.preload && branch.site->load) {
                way.applyTo(branch.layout);
                way.floor = bounds_.floorOf(*branch.site, branch.layout);
            }
        }
    }

    void advance(Branch& branch, const Twig* twig) {
        if (twig == nullptr) {
            growBranch(branch);
        } else if (branch.loaded) {
            searchTwig(branch, *twig);
        } else if (promiseOfTwig(branch, *twig)) {
            loadBranch(branch);
            postpone(branch, *twig);
        }
    }

    void searchTwig(Branch& branch, const Twig& twig) {
        Layout& layout = branch.layout;
        layout.client = twig.client;
        layout.cache = twig.cache;
        const Design design{context_, &saves_, twig.plan.get(), &layout};
        Family& family = *twig.family;
        for (const KeepingWay& kept : branch.keeping) {
            if (!incumbents_.couldBeChosen(bounds_.scoreAfter(twig.least.both(), kept.floor), family)) {
                continue;
            }
            kept.applyTo(layout);
            chooseSaving(*context_, saves_, twig.saving.front(), *twig.plan, layout);
            const LeastTimes least = coldShareAtStart(*context_, *branch.site, layout) > 0
                                         ? leastTimesOf(design, ColdReads::Counted)
                                         : twig.least;
            for (const SavingWay& way : twig.saving) {
                chooseSaving(*context_, saves_, way, *twig.plan, layout);
                const Duration rented = leastRented(design, least);
                if (incumbents_.couldBeChosen(bounds_.scoreAfter(rented, kept.floor, design), family)) {
                    planRest(*context_, *twig.plan, layout);
                    consider(design, kept.floor, family,
                             {branch.place, twig.place, static_cast<std::size_t>(&way - twig.saving.data()),
                              static_cast<std::size_t>(&kept - branch.keeping.data())});
                }
            }
        }
    }

    void consider(const Design& design, const Floor& floor, Family& family, const GridPlace& place) {
        ++evaluated_;
        const Run run = simulate(design);
        if (!incumbents_.couldBeChosen(bounds_.scoreAfter(run.timeline.rented(), floor, design), family)) {
            return;
        }
        const Duration elapsed = run.timeline.elapsed();
        const Score score =
            scoreOf(design, run, billOf(design, run).sum(job_->usage.runs(), billedMonths(*job_, elapsed)));
        if (incumbents_.couldBeChosen(score, family)) {
            incumbents_.note(score, design.layout->sharded, &family);
            admitted_.emplace(place, Candidate{*design.layout, score, family.name});
        }
    }

    const Context* context_;
    const Job* job_;
    std::optional<CommonSaves> saves_;
    Bounds bounds_;
    Incumbents incumbents_;
    std::deque<Twig> twigs_;
    std::priority_queue<Pending, std::vector<Pending>, std::greater<>> pending_;
    std::multimap<GridPlace, Candidate> admitted_;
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
