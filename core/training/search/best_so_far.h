#pragma once

#include "core/training/search/ranking.h"

#include <map>

namespace stoker::training {

/// Which candidates a search must not lose.
enum class Keep : std::uint8_t { All, Shown, Leader };

/// The scores that no other beats on both time and one amount, the least amount first.
class ParetoFront {
public:
    explicit ParetoFront(Money Score::* amount) : amount_(amount) {}

    void note(const Score& score);
    void clear() { points_.clear(); }
    [[nodiscard]] const std::vector<Score>& points() const { return points_; }

private:
    Money Score::* amount_;
    std::vector<Score> points_;
};

/// Enough of some candidates to tell whether another could be the best of them.
class BestAmong {
public:
    [[nodiscard]] bool couldBeBest(const Score& bound, const RankingRules& ranking) const;
    void note(const Score& score);
    /// Of the best grade, the nearest to the goal with the least decision. Empty before the first.
    [[nodiscard]] const std::optional<Score>& least() const { return least_; }

private:
    std::optional<Score> least_;
    ParetoFront ofBestGrade_{&Score::decision};
};

/// Layouts of which the best is always shown.
struct Family {
    std::string name;
    bool refinable = true;
    BestAmong members;
};

/// Remembers enough of the candidates seen to tell which further ones `select` could never choose.
class BestSoFar {
public:
    BestSoFar(const RankingRules& ranking, Keep keep) : ranking_(&ranking), keep_(keep) {}

    /// It stays where it is while this lives.
    Family& family(const std::string& name, bool refinable);

    /// `bound` may flatter any part of the score.
    [[nodiscard]] bool couldBeChosen(const Score& bound, const Family& family) const;
    /// The same, for its decision alone. The frontier goes by the bill.
    [[nodiscard]] bool couldWinOnDecision(const Score& bound, const Family& family) const;
    /// For a score whose decision is not final.
    void noteBill(const Score& score);
    /// The user's own layouts have no family.
    void note(const Score& score, Family* family);

private:
    void noteLastRefined();
    [[nodiscard]] bool couldBeRefined(const Score& bound) const;
    [[nodiscard]] bool couldTempt(const Score& bound) const;
    [[nodiscard]] bool couldBeOnFrontier(const Score& bound) const;

    const RankingRules* ranking_;
    Keep keep_;
    BestAmong all_;
    BestAmong loose_;
    Money lastRefined_; ///< The decision that a family must match to be refined.
    std::optional<Money> leastObjected_;
    std::optional<Money> leastNearMiss_;
    ParetoFront frontier_{&Score::total};
    std::map<std::string, Family, std::less<>> families_;
};

} // namespace stoker::training
