#pragma once

#include "core/training/decision/doubt.h"
#include "core/training/decision/score.h"

#include <span>
#include <string>

namespace stoker::training {

struct ScoredLayout {
    Layout layout;
    Score score;
    std::string family; ///< Empty for the user's own layouts, which are always shown.
};

/// The rules by which candidates are compared.
class RankingRules {
public:
    /// So many families have the sizes of their best layout refined.
    static constexpr std::size_t mostRefined = 3;

    explicit RankingRules(const Context& context);

    [[nodiscard]] bool minimizesTime() const { return minimizeTime_; }
    [[nodiscard]] Money workingCost() const { return workingCost_; }
    [[nodiscard]] const CostOfDoubt& costOfDoubt() const { return costOfDoubt_; }
    /// The part of a decision that storage can change.
    [[nodiscard]] Money openPartOf(Money decision) const;
    /// The highest decision that finer sizes might still bring under `least`.
    [[nodiscard]] Money withinReachOf(Money least) const;
    /// The longest time that still ties with `fastest`.
    [[nodiscard]] static Duration tiesUpTo(Duration fastest);
    /// Whether it misses the goal so narrowly that the user may want it all the same.
    [[nodiscard]] static bool isNearMiss(const Score& score);
    /// On the frontier, times within the same step of 2 % count as equal.
    [[nodiscard]] int timeStep(Duration elapsed) const;

    /// Ties go to the earlier candidate. Null if there is none.
    [[nodiscard]] const ScoredLayout* best(std::span<const ScoredLayout* const> candidates) const;
    /// Those that meet the goal and for which no lower bill is as fast.
    [[nodiscard]] std::vector<const ScoredLayout*>
    frontier(std::span<const ScoredLayout* const> candidates) const;

private:
    bool minimizeTime_;
    Money workingCost_;
    Money commitment_; ///< What every layout pays for the GPUs.
    Duration fastestRun_;
    CostOfDoubt costOfDoubt_;
};

/// The options to show.
struct Selection {
    const ScoredLayout* leader = nullptr; ///< The nearest to the goal, if nothing meets it.
    std::vector<const ScoredLayout*> shown;
    std::vector<const ScoredLayout*> frontier;
};

std::vector<const ScoredLayout*> bestOfEachFamily(const RankingRules& ranking,
                                                  std::span<const ScoredLayout> candidates);

/// The user's layouts, the leader, the best of each family, the best without repacking, the frontier, and the
/// best that would lead but for an objection or a near miss.
Selection select(const RankingRules& ranking, std::span<const ScoredLayout> candidates);

} // namespace stoker::training
