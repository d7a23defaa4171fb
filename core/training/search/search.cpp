#include "core/training/search/search.h"

#include "core/base/cancellation.h"
#include "core/training/decision/objections.h"
#include "core/training/search/branch.h"
#include "core/training/search/refinement.h"
#include "core/training/search/storage_choices.h"
#include "core/training/simulation/caching.h"
#include "core/training/simulation/evaluation.h"
#include "core/training/simulation/existing_storage.h"

#include <queue>

#include <deque>

// Branch and bound. Each step decides more of a layout and so tightens a bound on its score; a branch is left
// as soon as that bound could not be chosen over what has been found. The most promising go first.
namespace stoker::training {
namespace {

using SearchKey = std::tuple<Grade, double, Money>;

struct Pending {
    SearchKey key;
    std::variant<Branch*, Access*, Reading*, Contender*> step;

    friend bool operator>(const Pending& a, const Pending& b) { return a.key > b.key; }
};

SearchKey searchKeyOf(const Score& bound) {
    return {bound.grade, bound.shortfall, bound.decision};
}

class Searcher {
public:
    Searcher(const Context& context, const RankingRules& ranking, Keep keep)
        : context_(&context), job_(&context.job()), ranking_(&ranking),
          saves_(commonCheckpointWrites(context)), bounds_(context), bestSoFar_(ranking, keep) {}

    void admitOwn(ScoredLayout candidate) {
        bestSoFar_.note(candidate.score, nullptr);
        admitted_.emplace(GridPlace{}, std::move(candidate));
    }

    SearchResult run(StorageChoices choices) {
        choices_ = std::move(choices);
        dearer_.resize(choices_.list.size());
        families_.resize(choices_.list.size());
        for (std::size_t place = 0; place < choices_.list.size(); ++place) {
            if (const auto cheaper = choices_.list[place].cheaper) {
                dearer_[*cheaper].push_back(place);
            }
        }
        for (std::size_t place = 0; place < choices_.list.size(); ++place) {
            if (!choices_.list[place].cheaper) {
                addSize(place);
            }
        }
        while (!pending_.empty()) {
            stopIfCancelled();
            const Pending next = pending_.top();
            pending_.pop();
            std::visit([this](auto* step) { advance(*step); }, next.step);
        }
        SearchResult result{.ruledOut = std::move(choices_.ruledOut), .evaluated = evaluated_};
        for (auto& [place, candidate] : admitted_) {
            result.candidates.push_back(std::move(candidate));
        }
        return result;
    }

private:
    /// It starts with the places of the branch and of the client.
    using GridPlace =
        std::tuple<std::size_t, std::size_t, Cache, const CheckpointOption*, const LifetimeOption*>;

    void addSize(std::size_t place) {
        const SizedStorage& sized = choices_.list[place];
        // A copy that runs today is another family when it is kept than when it is made for each run.
        if (sized.service->role == Role::Copy &&
            existingAs(*context_, sized.system->store, Role::Copy) != nullptr) {
            addBranch(place, {Lifetime::Always});
            addBranch(place, {Lifetime::PerRun});
        } else {
            addBranch(place, {Lifetime::Always, Lifetime::PerRun});
        }
    }

    void addBranch(std::size_t place, std::initializer_list<Lifetime> lifetimes) {
        const SizedStorage& sized = choices_.list[place];
        const Role role = sized.service->role;
        const bool isSecond = *lifetimes.begin() == Lifetime::PerRun;
        Branch& branch = branches_.emplace_back(Branch{.place = 2 * place + (isSecond ? 2 : 1),
                                                       .dearer = dearer_[place],
                                                       .layout = sized.service->layout});
        Layout& layout = branch.layout;
        layout.lifetime = *lifetimes.begin();
        const auto family = [&](bool throughDisks) {
            const StorageSystem& store = sized.system->store;
            return &bestSoFar_.family(familyOf(*context_, store, layout, throughDisks),
                                      isRefinable(*store.service));
        };
        branch.families = sized.cheaper ? families_[*sized.cheaper] : Families{family(false), family(true)};
        families_[place] = branch.families;
        branch.provisioned = std::make_shared<ProvisionedStorage>(
            ProvisionedStorage{sized.copies, role, sized.service->storeOf(*sized.system),
                               role == Role::Copy ? sized.system->charges : MonthlyCharges{}});
        relateToExisting(*context_, *branch.provisioned);
        const Goal& goal = job_->goal;
        const bool needsFileSystem = goal.posix && goal.multiAz && layout.moveHome;
        const bool mayRebuild = role != Role::Copy || (goal.mayRebuild && !needsFileSystem);
        for (const Lifetime lifetime : lifetimes) {
            if (lifetime == Lifetime::Always || (branch.provisioned->canBePerRun() && mayRebuild)) {
                layout.lifetime = lifetime;
                branch.lifetimes.push_back(
                    {lifetime, true, bounds_.lowerBoundOf(*branch.provisioned, layout)});
            }
        }
        postpone(branch);
    }

    void postpone(Branch& branch) {
        if (!branch.lifetimes.empty()) {
            const auto key = [](const LifetimeOption& option) {
                return searchKeyOf(option.lowerBound.score);
            };
            pending_.push({key(std::ranges::min(branch.lifetimes, {}, key)), &branch});
        }
    }

    void advance(Branch& branch) {
        // Drops the lifetimes under which the storage could not matter even if the GPUs never waited for it.
        std::erase_if(branch.lifetimes, [&](const LifetimeOption& option) {
            return !bestSoFar_.couldBeChosen(option.lowerBound.score, *branch.families.direct) &&
                   (!triesDisks(*context_, *branch.provisioned) ||
                    !bestSoFar_.couldBeChosen(option.lowerBound.score, *branch.families.throughDisks));
        });
        if (!branch.lifetimes.empty()) {
            branch.stage == Branch::Stage::Priced ? connect(branch) : addAccesses(branch);
        }
    }

    /// A size that passes a quota goes back to wait behind those that do not.
    void connect(Branch& branch) {
        for (const std::size_t place : branch.dearer) {
            addSize(place);
        }
        branch.stage = Branch::Stage::Connected;
        connectStorage(*context_, *branch.provisioned);
        for (LifetimeOption& option : branch.lifetimes) {
            option.applyTo(branch.layout);
            LowerBound& bound = option.lowerBound;
            bound.byObjections = gradeByObjections(
                objectionsTo(*context_, *branch.provisioned, branch.layout, bound.score.elapsed));
            bound.score.grade = std::max(bound.score.grade, bound.byObjections);
        }
        postpone(branch);
    }

    void addAccesses(Branch& branch) {
        const ProvisionedStorage& provisioned = *branch.provisioned;
        Layout& layout = branch.layout;
        if (branch.lifetimes.back().lifetime == Lifetime::PerRun && provisioned.canLoadLazily()) {
            branch.lifetimes.push_back({Lifetime::PerRun, false, branch.lifetimes.back().lowerBound});
        }
        layout.storage.settings = provisioned.store.settings;
        branch.checkpointOptions = checkpointOptionsFor(*context_, saves_, layout);
        const std::vector<ClientOffer>& offers = provisioned.store.traits.clients;
        branch.plans.resize(offers.size());
        for (std::size_t offer = 0; offer < offers.size(); ++offer) {
            if (!isSearched(*job_, offers[offer])) {
                continue;
            }
            for (const Cache cache : cachesFor(*context_, provisioned, *offers[offer].client)) {
                Access& access = accesses_.emplace_back(Access{&branch, offer, cache});
                access.applyTo(layout);
                access.family = &branch.families.of(layout);
                access.work = bounds_.accessCostOf(provisioned.store, layout);
                postpone(&access, bestKeyOf(access));
            }
        }
    }

    void postpone(decltype(Pending::step) step, const std::optional<SearchKey>& key) {
        if (key) {
            pending_.push({*key, step});
        }
    }

    /// Empty if it could not be chosen.
    [[nodiscard]] std::optional<Score> boundOf(const Access& access, const LifetimeOption& lifetime,
                                               std::optional<Duration> rented) const {
        Score bound = rented ? bounds_.scoreAfter(*rented, lifetime.lowerBound) : lifetime.lowerBound.score;
        bound.decision += access.work;
        return bestSoFar_.couldBeChosen(bound, *access.family) ? std::optional(bound) : std::nullopt;
    }

    [[nodiscard]] std::optional<SearchKey> bestKeyOf(const Access& access,
                                                     std::optional<Duration> rented = {}) const {
        std::optional<SearchKey> best;
        for (const LifetimeOption& lifetime : access.branch->lifetimes) {
            if (const auto bound = boundOf(access, lifetime, rented);
                bound && (!best || searchKeyOf(*bound) < *best)) {
                best = searchKeyOf(*bound);
            }
        }
        return best;
    }

    std::shared_ptr<IoPlan> planFor(const Access& access) {
        Branch& branch = *access.branch;
        access.applyTo(branch.layout);
        // Once the data is copied, an SDK loader no longer fetches ahead.
        std::shared_ptr<IoPlan> own;
        auto& plan = access.cache == Cache::NvmeCopy && branch.layout.client == &clients::sdk
                         ? own
                         : branch.plans[access.offer];
        if (!plan) {
            plan = std::make_shared<IoPlan>(planReads(*context_, branch.provisioned, branch.layout));
        }
        return plan;
    }

    void advance(const Access& access) {
        if (!bestKeyOf(access)) {
            return;
        }
        const std::shared_ptr<IoPlan> plan = planFor(access);
        Branch& branch = *access.branch;
        Layout& layout = branch.layout;
        const std::size_t first = readings_.size();
        double lastCached = -1;
        for (const CheckpointOption& option : branch.checkpointOptions) {
            chooseCheckpointOption(*context_, saves_, option, *plan, layout);
            const double cached = cachedShare(*context_, *branch.provisioned, layout);
            // A copy of a small part saves next to nothing.
            constexpr double leastCopied = 0.25;
            if ((layout.cache == Cache::NvmeCopy && cached < leastCopied) ||
                (usesDisks(layout) && !layout.cacheSize)) {
                lastCached = -1;
            } else if (cached == lastCached) {
                readings_.back().checkpointOptions = {readings_.back().checkpointOptions.data(), &option + 1};
            } else {
                if (readings_.size() == first) {
                    planCopy(*context_, *plan, layout);
                }
                const LeastTimes least =
                    leastTimesOf({context_, &saves_, plan.get(), &layout}, Closeness::Rough);
                Reading& reading = readings_.emplace_back(Reading{&access, plan, {&option, 1}, least});
                postpone(&reading, bestKeyOf(access, least.both()));
                lastCached = cached;
            }
        }
    }

    void advance(Reading& reading) {
        const Access& access = *reading.access;
        if (access.branch->stage == Branch::Stage::Loaded) {
            addContenders(reading);
        } else if (bestKeyOf(access, reading.least.both())) {
            load(*access.branch);
            postpone(&reading, bestKeyOf(access, reading.least.both()));
        }
    }

    void load(Branch& branch) {
        branch.stage = Branch::Stage::Loaded;
        loadStorage(*context_, *branch.provisioned);
        for (LifetimeOption& option : branch.lifetimes) {
            if (option.preload && branch.provisioned->load) {
                option.applyTo(branch.layout);
                option.lowerBound = bounds_.lowerBoundOf(*branch.provisioned, branch.layout);
            }
        }
    }

    /// Writes the choices into the branch's layout, which the result refers to.
    EvaluationInputs choose(const Reading& reading, const LifetimeOption& lifetime,
                            const CheckpointOption& checkpoints) {
        Layout& layout = reading.access->branch->layout;
        reading.access->applyTo(layout);
        lifetime.applyTo(layout);
        chooseCheckpointOption(*context_, saves_, checkpoints, *reading.plan, layout);
        return {context_, &saves_, reading.plan.get(), &layout};
    }

    void addContenders(const Reading& reading) {
        const Access& access = *reading.access;
        for (const LifetimeOption& lifetime : access.branch->lifetimes) {
            if (!boundOf(access, lifetime, reading.least.both())) {
                continue;
            }
            const EvaluationInputs inputs = choose(reading, lifetime, reading.checkpointOptions.front());
            LeastTimes least = leastTimesOf(inputs, Closeness::Close);
            least.training = std::max(least.training, reading.least.training);
            if (!boundOf(access, lifetime, least.both())) {
                continue;
            }
            planRest(*context_, *reading.plan, *inputs.layout);
            for (const CheckpointOption& option : reading.checkpointOptions) {
                choose(reading, lifetime, option);
                const Score bound =
                    bounds_.scoreAfter(leastRented(inputs, least), lifetime.lowerBound, inputs);
                if (bestSoFar_.couldBeChosen(bound, *access.family)) {
                    postpone(&contenders_.emplace_back(Contender{&reading, &lifetime, &option, bound}),
                             searchKeyOf(bound));
                }
            }
        }
    }

    void advance(Contender& contender) {
        Family& family = *contender.reading->access->family;
        if (bestSoFar_.couldBeChosen(contender.score, family)) {
            const EvaluationInputs inputs =
                choose(*contender.reading, *contender.lifetime, *contender.checkpoints);
            contender.run ? admit(contender, inputs, family) : runContender(contender, inputs, family);
        }
    }

    void runContender(Contender& contender, const EvaluationInputs& inputs, const Family& family) {
        ++evaluated_;
        Run run = simulate(inputs);
        if (!bestSoFar_.couldBeChosen(
                bounds_.scoreAfter(run.timeline.rented(), contender.lifetime->lowerBound, inputs), family)) {
            return;
        }
        const double months = billedMonths(*job_, run.timeline.elapsed());
        contender.score = scoreOf(inputs, run, ledgerOf(inputs, run).sum(job_->usage.runs(), months));
        if (bestSoFar_.couldWinOnDecision(contender.score, family)) {
            contender.leastDoubt = CostOfDoubt::leastOf(inputs, run, contender.score);
            contender.score.decision += contender.leastDoubt;
        }
        if (bestSoFar_.couldBeChosen(contender.score, family)) {
            bestSoFar_.noteBill(contender.score);
            contender.run = std::make_unique<Run>(std::move(run));
            postpone(&contender, searchKeyOf(contender.score));
        }
    }

    void admit(Contender& contender, const EvaluationInputs& inputs, Family& family) {
        Score& score = contender.score;
        // The doubt takes a second evaluation, and can only count against a layout.
        if (bestSoFar_.couldWinOnDecision(score, family)) {
            score.decision = score.decision - contender.leastDoubt;
            score.decision += ranking_->costOfDoubt().of(inputs, *contender.run, score);
        }
        contender.run.reset();
        if (bestSoFar_.couldBeChosen(score, family)) {
            bestSoFar_.note(score, &family);
            const Access& access = *contender.reading->access;
            admitted_.emplace(GridPlace{access.branch->place, access.offer, access.cache,
                                        contender.checkpoints, contender.lifetime},
                              ScoredLayout{*inputs.layout, score, family.name});
        }
    }

    const Context* context_;
    const Job* job_;
    const RankingRules* ranking_;
    std::optional<CommonCheckpointWrites> saves_;
    Bounds bounds_;
    BestSoFar bestSoFar_;
    StorageChoices choices_;
    std::vector<std::vector<std::size_t>> dearer_; ///< For each size, those that name it as `cheaper`.
    std::vector<Families> families_; ///< Of each size that has a branch. The dearer ones share them.
    std::deque<Branch> branches_;
    std::deque<Access> accesses_;
    std::deque<Reading> readings_;
    std::deque<Contender> contenders_;
    std::priority_queue<Pending, std::vector<Pending>, std::greater<>> pending_;
    std::multimap<GridPlace, ScoredLayout> admitted_;
    std::size_t evaluated_ = 0;
};

} // namespace

Result<SearchResult> searchLayouts(const Context& context, const RankingRules& ranking,
                                   std::vector<ScoredLayout> usersOwn, Keep keep, SizingMemory& memory) {
    return storageChoicesFor(context, memory).map([&](StorageChoices choices) {
        Searcher searcher(context, ranking, keep);
        for (ScoredLayout& own : usersOwn) {
            searcher.admitOwn(std::move(own));
        }
        SearchResult result = searcher.run(std::move(choices));
        refineLeaders(context, ranking, result);
        return result;
    });
}

} // namespace stoker::training
