#include "core/training/search/search.h"

#include "core/base/cancellation.h"
#include "core/training/decision/objections.h"
#include "core/training/search/branch.h"
#include "core/training/search/refinement.h"
#include "core/training/search/storage_choices.h"
#include "core/training/simulation/caching.h"
#include "core/training/simulation/evaluation.h"
#include "core/training/simulation/existing_storage.h"

#include <deque>
#include <queue>

// Branch and bound. Each step decides more of a layout and so tightens a bound on its score; a branch is left
// as soon as that bound could not be chosen over what has been found. The most promising go first.
namespace stoker::training {
namespace {

using SearchKey = std::tuple<Grade, double, Money>;

/// What is still to be searched. The last of these that is set says what it is.
struct Pending {
    SearchKey key;
    Branch* branch = nullptr;
    const ClientBranch* clientBranch = nullptr;
    Contender* contender = nullptr;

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
            advance(next);
        }
        SearchResult result{.ruledOut = std::move(choices_.ruledOut), .evaluated = evaluated_};
        for (auto& [place, candidate] : admitted_) {
            result.candidates.push_back(std::move(candidate));
        }
        return result;
    }

private:
    /// Branch, client branch, checkpoint option, lifetime.
    using GridPlace = std::array<std::size_t, 4>;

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
            return &bestSoFar_.family(familyOf(*context_, store, layout, throughDisks), isRefinable(*store.service));
        };
        branch.families = sized.cheaper ? families_[*sized.cheaper] : Families{family(false), family(true)};
        families_[place] = branch.families;
        branch.provisioned = std::make_shared<ProvisionedStorage>(
            ProvisionedStorage{sized.copies, role, sized.service->storeOf(*sized.system),
                               role == Role::Copy ? sized.system->charges : MonthlyCharges{}});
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

    /// A size that passes a quota goes back to wait behind those that do not.
    void connectBranch(Branch& branch) {
        for (const std::size_t place : branch.dearer) {
            addSize(place);
        }
        connectStorage(*context_, *branch.provisioned);
        for (auto& option : branch.lifetimes) {
            option.applyTo(branch.layout);
            LowerBound& bound = option.lowerBound;
            bound.byObjections =
                gradeByObjections(objectionsTo(*context_, *branch.provisioned, branch.layout, bound.score.elapsed));
            bound.score.grade = std::max(bound.score.grade, bound.byObjections);
        }
        postpone(branch);
    }

    void growBranch(Branch& branch) {
        const ProvisionedStorage& provisioned = *branch.provisioned;
        Layout& layout = branch.layout;
        if (branch.lifetimes.back().lifetime == Lifetime::PerRun && provisioned.canLoadLazily()) {
            branch.lifetimes.push_back({Lifetime::PerRun, false, branch.lifetimes.back().lowerBound});
        }
        layout.storage.settings = provisioned.store.settings;
        branch.checkpointOptions = checkpointOptionsFor(*context_, saves_, layout);
        for (const ClientOffer& offer : provisioned.store.traits.clients) {
            if (isSearched(*job_, offer)) {
                layout.client = offer.client;
                growCaches(branch);
            }
        }
    }

    /// Drops the lifetimes under which the storage could not matter even if the GPUs never waited for it.
    void dropHopeless(Branch& branch) const {
        std::erase_if(branch.lifetimes, [&](const LifetimeOption& option) {
            return !bestSoFar_.couldBeChosen(option.lowerBound.score, *branch.families.direct) &&
                   (!triesDisks(*context_, *branch.provisioned) ||
                    !bestSoFar_.couldBeChosen(option.lowerBound.score, *branch.families.throughDisks));
        });
    }

    void growCaches(Branch& branch) {
        Layout& layout = branch.layout;
        std::shared_ptr<IoPlan> plan;
        for (const Cache cache : cachesFor(*context_, *branch.provisioned, *layout.client)) {
            layout.cache = cache;
            const Family& family = branch.families.of(layout);
            if (std::ranges::none_of(branch.lifetimes, [&](const LifetimeOption& option) {
                    return bestSoFar_.couldBeChosen(option.lowerBound.score, family);
                })) {
                continue;
            }
            // Once the data is copied, an SDK loader no longer fetches ahead.
            if (!plan || (cache == Cache::NvmeCopy && layout.client == &clients::sdk)) {
                plan = std::make_shared<IoPlan>(planReads(*context_, branch.provisioned, layout));
            }
            addClientBranches(branch, plan);
        }
    }

    void addClientBranches(Branch& branch, const std::shared_ptr<IoPlan>& plan) {
        Layout& layout = branch.layout;
        const std::size_t first = clientBranches_.size();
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
                clientBranches_.back().checkpointOptions = {clientBranches_.back().checkpointOptions.data(),
                                                            &option + 1};
            } else {
                if (clientBranches_.size() == first) {
                    planCopy(*context_, *plan, layout);
                }
                const LeastTimes least =
                    leastTimesOf({context_, &saves_, plan.get(), &layout}, ColdReads::Free);
                clientBranches_.push_back({plan,
                                           layout.client,
                                           layout.cache,
                                           &branch.families.of(layout),
                                           {&option, 1},
                                           least,
                                           clientBranches_.size()});
                lastCached = cached;
            }
        }
        for (std::size_t index = first; index < clientBranches_.size(); ++index) {
            postpone(branch, clientBranches_[index]);
        }
    }

    /// Queues a client branch under the best of its bounds that could still be chosen, or else drops it.
    void postpone(Branch& branch, const ClientBranch& clientBranch) {
        if (const auto key = bestKeyOf(branch, clientBranch)) {
            pending_.push({*key, &branch, &clientBranch});
        }
    }

    [[nodiscard]] std::optional<SearchKey> bestKeyOf(const Branch& branch,
                                                     const ClientBranch& clientBranch) const {
        std::optional<SearchKey> best;
        for (const LifetimeOption& option : branch.lifetimes) {
            const Score bound = bounds_.scoreAfter(clientBranch.least.both(), option.lowerBound);
            if ((!best || searchKeyOf(bound) < *best) &&
                bestSoFar_.couldBeChosen(bound, *clientBranch.family)) {
                best = searchKeyOf(bound);
            }
        }
        return best;
    }

    void loadBranch(Branch& branch) {
        branch.loaded = true;
        loadStorage(*context_, *branch.provisioned);
        for (LifetimeOption& option : branch.lifetimes) {
            if (option.preload && branch.provisioned->load) {
                option.applyTo(branch.layout);
                option.lowerBound = bounds_.lowerBoundOf(*branch.provisioned, branch.layout);
            }
        }
    }

    void advance(const Pending& next) {
        Branch& branch = *next.branch;
        const ClientBranch* clientBranch = next.clientBranch;
        if (next.contender != nullptr) {
            if (bestSoFar_.couldBeChosen(next.contender->score, *clientBranch->family)) {
                next.contender->run ? admit(next) : simulateContender(next);
            }
        } else if (clientBranch == nullptr) {
            dropHopeless(branch);
            if (!branch.lifetimes.empty()) {
                branch.provisioned->connected ? growBranch(branch) : connectBranch(branch);
            }
        } else if (branch.loaded) {
            addContenders(branch, *clientBranch);
        } else if (bestKeyOf(branch, *clientBranch)) {
            loadBranch(branch);
            postpone(branch, *clientBranch);
        }
    }

    /// Writes the choices into the branch's layout, which the result refers to.
    EvaluationInputs choose(Branch& branch, const ClientBranch& clientBranch, const LifetimeOption& lifetime,
                            const CheckpointOption& checkpoints) {
        Layout& layout = branch.layout;
        layout.client = clientBranch.client;
        layout.cache = clientBranch.cache;
        lifetime.applyTo(layout);
        chooseCheckpointOption(*context_, saves_, checkpoints, *clientBranch.plan, layout);
        return {context_, &saves_, clientBranch.plan.get(), &layout};
    }

    void addContenders(Branch& branch, const ClientBranch& clientBranch) {
        const Family& family = *clientBranch.family;
        for (const LifetimeOption& lifetime : branch.lifetimes) {
            if (!bestSoFar_.couldBeChosen(bounds_.scoreAfter(clientBranch.least.both(), lifetime.lowerBound),
                                          family)) {
                continue;
            }
            const EvaluationInputs inputs =
                choose(branch, clientBranch, lifetime, clientBranch.checkpointOptions.front());
            const LeastTimes least = coldShareAtStart(*context_, *branch.provisioned, branch.layout) > 0
                                         ? leastTimesOf(inputs, ColdReads::Counted)
                                         : clientBranch.least;
            for (const CheckpointOption& option : clientBranch.checkpointOptions) {
                choose(branch, clientBranch, lifetime, option);
                const Score bound =
                    bounds_.scoreAfter(leastRented(inputs, least), lifetime.lowerBound, inputs);
                if (bestSoFar_.couldBeChosen(bound, family)) {
                    pending_.push({searchKeyOf(bound), &branch, &clientBranch,
                                   &contenders_.emplace_back(Contender{&lifetime, &option, bound})});
                }
            }
        }
    }

    void simulateContender(Pending next) {
        ++evaluated_;
        Contender& contender = *next.contender;
        const Family& family = *next.clientBranch->family;
        const EvaluationInputs inputs =
            choose(*next.branch, *next.clientBranch, *contender.lifetime, *contender.checkpoints);
        planRest(*context_, *next.clientBranch->plan, *inputs.layout);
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
            next.key = searchKeyOf(contender.score);
            pending_.push(next);
        }
    }

    void admit(const Pending& next) {
        auto& [lifetime, checkpoints, score, leastDoubt, run] = *next.contender;
        const Branch& branch = *next.branch;
        const ClientBranch& clientBranch = *next.clientBranch;
        Family& family = *clientBranch.family;
        const EvaluationInputs inputs = choose(*next.branch, clientBranch, *lifetime, *checkpoints);
        // The doubt takes a second evaluation, and can only count against a layout.
        if (bestSoFar_.couldWinOnDecision(score, family)) {
            score.decision = score.decision - leastDoubt;
            score.decision += ranking_->costOfDoubt().of(inputs, *run, score);
        }
        run.reset();
        if (bestSoFar_.couldBeChosen(score, family)) {
            bestSoFar_.note(score, &family);
            const GridPlace place{
                branch.place, clientBranch.place,
                static_cast<std::size_t>(checkpoints - clientBranch.checkpointOptions.data()),
                static_cast<std::size_t>(lifetime - branch.lifetimes.data())};
            admitted_.emplace(place, ScoredLayout{branch.layout, score, family.name});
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
    std::deque<ClientBranch> clientBranches_;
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
