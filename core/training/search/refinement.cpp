#include "core/training/search/refinement.h"

#include "core/storage/registry.h"
#include "core/training/search/search_options.h"
#include "core/training/search/storage_choices.h"
#include "core/training/simulation/caching.h"
#include "core/training/simulation/evaluation.h"

#include <functional>

namespace stoker::training {
namespace {

Layout withSetting(Layout layout, std::string_view key, const std::optional<Value>& value) {
    if (value) {
        layout.storage.settings.set(key, *value);
    } else {
        layout.storage.settings.erase(key);
    }
    return layout;
}

/// Each size alone, all of them together, and the shards.
std::vector<Layout> resized(const Layout& layout, double factor) {
    std::vector<Layout> others;
    Layout together = layout;
    for (const auto& [key, value] : layout.storage.settings) {
        if (const auto scaled = scaledSetting(value, factor)) {
            others.push_back(withSetting(layout, key, scaled));
            together.storage.settings.set(key, *scaled);
        }
    }
    if (others.size() > 1) {
        others.push_back(std::move(together));
    }
    if (layout.shardSize) {
        others.emplace_back(layout).shardSize =
            units::MB * std::ceil(*layout.shardSize * factor * factor / units::MB);
    }
    return others;
}

/// With one choice of the service, or of the layout, made otherwise.
std::vector<Layout> switched(const Layout& layout) {
    std::vector<Layout> others;
    const Values& settings = layout.storage.settings;
    for (const Input& input : findService(layout.storage.service)->inputs()) {
        for (const Choice& choice : input.choices) {
            others.push_back(withSetting(layout, input.key, std::string(choice.value)));
        }
        if (input.kind == InputKind::Flag) {
            others.push_back(withSetting(layout, input.key, !settings.flag(input.key)));
        } else if (input.kind == InputKind::Whole && settings.has(input.key)) {
            others.push_back(withSetting(layout, input.key, std::nullopt));
        }
    }
    others.emplace_back(layout).preload = !layout.preload;
    if (layout.isInColderClass()) {
        others.emplace_back(layout).bulkRestore = !layout.bulkRestore;
    }
    return others;
}

/// A switch such as RDMA makes a system that is meant for another client.
bool suitsClient(const StorageSystem& store, const Layout& layout) {
    return std::ranges::any_of(store.traits.clients, [&](const ClientOffer& offer) {
        return offer.client == layout.client && offer.searched;
    });
}

class Refiner {
public:
    Refiner(const Context& context, const RankingRules& ranking, ScoredLayout start)
        : context_(&context), ranking_(&ranking), best_(std::move(start)), tried_{best_.layout} {}

    ScoredLayout run() {
        improveBy(switched);
        for (const double factor : {2.0, 1.3, 1.08, 1.02}) {
            improveBy([=](const Layout& layout) {
                std::vector<Layout> others = resized(layout, factor);
                std::ranges::move(resized(layout, 1 / factor), std::back_inserter(others));
                return others;
            });
        }
        improveBy(switched);
        return best_;
    }
    [[nodiscard]] std::size_t evaluated() const { return tried_.size() - 1; }

private:
    void improveBy(const std::function<std::vector<Layout>(const Layout&)>& neighboursOf) {
        for (bool improved = true; improved;) {
            improved = false;
            for (Layout& layout : neighboursOf(best_.layout)) {
                improved = tryOut(std::move(layout)) || improved;
            }
        }
    }

    /// A gain too small to matter would only make the sizes odd.
    [[nodiscard]] bool beatsBest(const Score& score) const {
        constexpr double leastGain = 0.002;
        const Score& best = best_.score;
        if (score.grade != best.grade || score.shortfall != best.shortfall) {
            return std::pair(score.grade, score.shortfall) < std::pair(best.grade, best.shortfall);
        }
        const bool cheaper = score.decision < best.decision -
                                                  ranking_->openPartOf(best.decision) * leastGain -
                                                  Money::fromDollars(1);
        return ranking_->minimizesTime() ? RankingRules::tiesUpTo(score.elapsed) < best.elapsed ||
                                               (cheaper && score.elapsed <= best.elapsed)
                                         : cheaper;
    }

    bool tryOut(Layout layout) {
        const DatasetForm form = formOf(*context_, layout);
        const auto ordered = provision(*context_, sizingRequestFor(*context_, form, layout, {}));
        const auto& store = ordered ? std::optional(*ordered) : ordered.error().nextLegal;
        if (!store || !isWorthTrying(*context_, layout, *store) || !suitsClient(*store, layout)) {
            return false;
        }
        layout.storage.settings = store->settings;
        if (std::ranges::count(tried_, layout) > 0) {
            return false;
        }
        const auto evaluation = evaluate(*context_, tried_.emplace_back(std::move(layout)));
        if (!evaluation) {
            return false;
        }
        Score least = (*evaluation)->score();
        least.decision += CostOfDoubt::leastOf((*evaluation)->inputs(), (*evaluation)->run(), least);
        if (!beatsBest(least)) {
            return false;
        }
        const Score score = ranking_->costOfDoubt().addedTo(**evaluation);
        if (!beatsBest(score)) {
            return false;
        }
        best_ = {(*evaluation)->layout(), score,
                 familyOf(*context_, *store, (*evaluation)->layout(), usesDisks((*evaluation)->layout()))};
        return true;
    }

    const Context* context_;
    const RankingRules* ranking_;
    ScoredLayout best_;
    std::vector<Layout> tried_;
};

std::vector<ScoredLayout> leadersAmong(const RankingRules& ranking,
                                       const std::vector<ScoredLayout>& candidates) {
    const ScoredLayout* leader = select(ranking, candidates).leader;
    std::vector<ScoredLayout> leaders;
    for (const ScoredLayout* each : bestOfEachFamily(ranking, candidates)) {
        const bool near = !ranking.minimizesTime() && leader->score.meetsGoal() &&
                          each->score.grade == leader->score.grade &&
                          each->score.decision <= ranking.withinReachOf(leader->score.decision);
        if (near || each == leader) {
            leaders.push_back(*each);
        }
    }
    std::ranges::stable_sort(leaders, {}, [](const ScoredLayout& each) { return each.score.decision; });
    std::erase_if(leaders, [](const ScoredLayout& each) {
        return !isRefinable(*findService(each.layout.storage.service)) ||
               each.score.grade > Grade::MissesGoal;
    });
    leaders.resize(std::min(leaders.size(), RankingRules::mostRefined));
    return leaders;
}

} // namespace

bool isRefinable(const Service& service) {
    return service.info().kind != ServiceKind::Described;
}

void refineLeaders(const Context& context, const RankingRules& ranking, SearchResult& result) {
    for (const ScoredLayout& leader : leadersAmong(ranking, result.candidates)) {
        Refiner refiner(context, ranking, leader);
        if (ScoredLayout refined = refiner.run(); refined.layout != leader.layout) {
            result.candidates.push_back(std::move(refined));
        }
        result.evaluated += refiner.evaluated();
    }
}

} // namespace stoker::training
