#pragma once

#include "core/evaluation/common_option.h"

namespace stoker::inline evaluation {

/// A change of one input, and what the recommendation then saves.
struct Lever {
    std::string key;
    Value value;
    Money saves;       ///< On the cloud's bill, over all runs.
    std::string label; ///< A few words for a button.
    std::string text;
};

/// An assumed value that decides which option wins.
struct Question {
    std::string key;
    std::string text;
};

/// One of the few options that are shown first.
struct Pick {
    std::string optionId;
    std::string label; ///< "Recommended", "Cheapest", "Today"
};

inline constexpr std::size_t mostChoices = 3;

/// What an advice has beside its options, whatever kind of document it answers.
struct CommonAdvice {
    std::string priceVersion;
    std::string pricesAsOf;
    std::optional<std::string> recommended; ///< An option's id; empty if nothing meets the goal.
    std::string headline;                   ///< The answer in a sentence.
    std::string reason;                     ///< Its cause in a sentence; empty if nothing is recommended.
    std::string subline;                    ///< The reason and what qualifies it, or what to relax.
    std::optional<std::string>
        cheapest;              ///< The id of the option with the least total, whatever speaks against it.
    std::vector<Pick> choices; ///< At most three that really differ, the leader first.
    std::vector<Lever> levers; ///< The greatest saving first.
    std::vector<Question> questions;
    std::vector<RuledOut> ruledOut;
    std::size_t candidatesEvaluated = 0;

    /// Adds a choice, unless there are three already or the option is one of them. Returns whether it did.
    bool addChoice(const CommonOption* option, std::string label);
    /// "Next best", or "After that" once a choice has that label.
    [[nodiscard]] std::string nextBestLabel() const;
};

enum class Search : std::uint8_t { Pruned, Exhaustive };

} // namespace stoker::inline evaluation
