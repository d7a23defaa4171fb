#include "core/training/search/best_so_far.h"

#include <algorithm>

namespace stoker::training {
namespace {

auto nearnessOf(const Score& score) {
    return std::tie(score.grade, score.shortfall, score.decision);
}

} // namespace

void ParetoFront::note(const Score& score) {
    const auto beats = [&](const Score& a, const Score& b) {
        return a.*amount_ <= b.*amount_ && a.elapsed <= b.elapsed;
    };
    if (std::ranges::any_of(points_, [&](const Score& point) { return beats(point, score); })) {
        return;
    }
    std::erase_if(points_, [&](const Score& point) { return beats(score, point); });
    points_.insert(std::ranges::upper_bound(points_, score.*amount_, {}, amount_), score);
}

bool BestAmong::couldBeBest(const Score& bound, const RankingRules& ranking) const {
    if (!least_ || !ranking.minimizesTime()) {
        return !least_ || nearnessOf(bound) <= nearnessOf(*least_);
    }
    // Among equally near ones, time is judged against the fastest of the grade, which must not be lost.
    if (bound.grade != least_->grade || !least_->meetsGoal()) {
        return bound.grade <= least_->grade;
    }
    const std::vector<Score>& points = ofBestGrade_.points();
    return bound.elapsed <= RankingRules::tiesUpTo(points.back().elapsed) &&
           std::ranges::none_of(points, [&](const Score& point) {
               return point.decision < bound.decision && point.elapsed <= bound.elapsed;
           });
}

void BestAmong::note(const Score& score) {
    if (least_ && score.grade < least_->grade) {
        ofBestGrade_.clear();
    }
    least_ = least_ && nearnessOf(*least_) <= nearnessOf(score) ? *least_ : score;
    if (score.grade == least_->grade) {
        ofBestGrade_.note(score);
    }
}

Family& BestSoFar::family(const std::string& name, bool refinable) {
    const auto [entry, isNew] = families_.try_emplace(name);
    if (isNew) {
        entry->second = {name, refinable};
    }
    return entry->second;
}

bool BestSoFar::couldBeRefined(const Score& bound) const {
    const Score& least = all_.least().value();
    return !ranking_->minimizesTime() && least.meetsGoal() && bound.grade == least.grade &&
           bound.decision <= lastRefined_;
}

void BestSoFar::noteLastRefined() {
    const Score& least = all_.least().value();
    std::vector<Money> decisions;
    for (const auto& [name, family] : families_) {
        if (const auto& best = family.members.least();
            best && family.refinable && best->grade == least.grade) {
            decisions.push_back(best->decision);
        }
    }
    std::ranges::sort(decisions);
    lastRefined_ = ranking_->withinReachOf(least.decision);
    if (decisions.size() >= RankingRules::mostRefined) {
        lastRefined_ = std::min(lastRefined_, decisions[RankingRules::mostRefined - 1]);
    }
}

bool BestSoFar::couldTempt(const Score& bound) const {
    const Score& least = all_.least().value();
    if (ranking_->minimizesTime() || (least.grade == Grade::MeetsGoal && bound.decision > least.decision)) {
        return false;
    }
    return (bound.meetsGoal() && bound.decision <= leastObjected_.value_or(bound.decision)) ||
           ((bound.meetsGoal() || RankingRules::isNearMiss(bound)) &&
            bound.decision <= leastNearMiss_.value_or(bound.decision));
}

bool BestSoFar::couldBeOnFrontier(const Score& bound) const {
    if (!bound.meetsGoal()) {
        return false;
    }
    // The fastest of those that are cheaper decides.
    const std::vector<Score>& front = frontier_.points();
    const auto dearer = std::ranges::lower_bound(front, bound.total, {}, &Score::total);
    return dearer == front.begin() ||
           (bound.elapsed < (dearer - 1)->elapsed &&
            ranking_->timeStep(bound.elapsed) < ranking_->timeStep((dearer - 1)->elapsed));
}

bool BestSoFar::couldWinOnDecision(const Score& bound, const Family& family) const {
    if (all_.couldBeBest(bound, *ranking_)) {
        return true;
    }
    if (keep_ == Keep::Leader) {
        return couldBeRefined(bound) && family.members.couldBeBest(bound, *ranking_);
    }
    return family.members.couldBeBest(bound, *ranking_) ||
           (!bound.repacks && loose_.couldBeBest(bound, *ranking_)) || couldTempt(bound);
}

bool BestSoFar::couldBeChosen(const Score& bound, const Family& family) const {
    return keep_ == Keep::All || couldWinOnDecision(bound, family) ||
           (keep_ == Keep::Shown && couldBeOnFrontier(bound));
}

void BestSoFar::noteBill(const Score& score) {
    if (score.meetsGoal()) {
        frontier_.note(score);
    }
}

void BestSoFar::note(const Score& score, Family* family) {
    all_.note(score);
    if (!score.repacks) {
        loose_.note(score);
    }
    if (family != nullptr) {
        family->members.note(score);
    }
    noteLastRefined();
    noteBill(score);
    if (score.hasObjection() || RankingRules::isNearMiss(score)) {
        std::optional<Money>& least = score.meetsGoal() ? leastObjected_ : leastNearMiss_;
        least = std::min(least.value_or(score.decision), score.decision);
    }
}

} // namespace stoker::training
