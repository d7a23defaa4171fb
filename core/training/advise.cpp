#include "core/training/advise.h"

#include "core/training/decision/change.h"
#include "core/training/levers.h"
#include "core/training/option.h"
#include "core/training/picks.h"
#include "core/training/plain_layout.h"
#include "core/training/search/search.h"
#include "core/training/words/close_call.h"
#include "core/training/words/option_names.h"
#include "core/training/words/verdict.h"

#include <fmt/format.h>

namespace stoker::training {
namespace {

Result<std::vector<ScoredLayout>> usersCandidates(const Context& context, const RankingRules& ranking) {
    std::vector<ScoredLayout> candidates;
    for (const Layout& layout : context.job().layouts) {
        const auto evaluation = evaluate(context, layout, fmt::format("layouts[{}]", candidates.size()));
        if (!evaluation) {
            return failure(evaluation);
        }
        candidates.push_back({(*evaluation)->layout(), ranking.costOfDoubt().addedTo(**evaluation)});
    }
    return candidates;
}

struct Shown {
    const ScoredLayout* candidate = nullptr;
    std::string id;
};

bool isSameLayout(Layout first, const Layout& second) {
    first.id = second.id;
    return first == second;
}

/// The leader first. What the search found and the user also entered is shown once, as the user's.
std::vector<Shown> withoutRepeats(const Selection& selection) {
    std::vector<Shown> shown;
    std::set<std::string> seen;
    for (const ScoredLayout* candidate : selection.shown) {
        const std::string id = idOf(candidate->layout);
        if (seen.insert(id).second || candidate->family.empty() || candidate == selection.leader) {
            shown.push_back({candidate, candidate->family.empty() ? candidate->layout.id : id});
        }
    }
    std::ranges::stable_partition(shown,
                                  [&](const Shown& each) { return each.candidate == selection.leader; });
    return shown;
}

/// The leader stays first.
void sortOptions(std::vector<Option>& options) {
    std::ranges::sort(std::span(options).subspan(options.empty() ? 0 : 1), {}, [](const Option& each) {
        std::vector<Objection> codes;
        std::ranges::transform(each.objections, std::back_inserter(codes), &StatedObjection::code);
        return std::tuple(!each.cost.totals, !each.advisable,
                          each.meetsGoal() ? gradeByObjections(codes) : Grade::MissesGoal, each.decision(),
                          std::string_view(each.id));
    });
}

void tellNamesApart(std::vector<Option>& options) {
    std::map<std::string, const Layout*> firstNamed;
    for (Option& option : options) {
        if (option.usersOwn) {
            option.shortName = option.layout.current ? "Today" : option.id;
            option.name = fmt::format("{}: {}", option.shortName, option.name);
        } else if (const auto [first, isNew] = firstNamed.emplace(option.name, &option.layout); !isNew) {
            const std::string own = distinctionOf(option.layout, *first->second);
            option.name += own.empty() ? ", without extras" : own;
        }
    }
}

} // namespace

Result<Advice> advise(const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
                      Search search) {
    auto job = resolveJob(scenario, catalog, prices);
    if (!job) {
        return failure(job);
    }
    const Context context(*job, catalog, prices);
    const RankingRules ranking(context);
    SizingMemory memory;
    auto searched = usersCandidates(context, ranking).and_then([&](std::vector<ScoredLayout> own) {
        return searchLayouts(context, ranking, std::move(own),
                             search == Search::Pruned ? Keep::Shown : Keep::All, memory);
    });
    if (!searched) {
        return failure(searched);
    }
    Selection selection = select(ranking, searched->candidates);
    const std::optional<ScoredLayout> plain = job->today() == nullptr ? plainLayoutOf(context) : std::nullopt;
    if (plain) {
        selection.shown.push_back(&*plain);
    }
    const Estimates estimates(context);

    Advice advice{{.priceVersion = prices.version(),
                   .pricesAsOf = prices.asOf(),
                   .ruledOut = std::move(searched->ruledOut),
                   .candidatesEvaluated = searched->evaluated},
                  *job};
    std::vector<std::string_view> keysToRelax;
    for (auto& [candidate, id] : withoutRepeats(selection)) {
        const auto evaluation = evaluate(context, candidate->layout);
        if (!evaluation) {
            return failure(evaluation);
        }
        const Evaluation& each = **evaluation;
        if (each.score().total.isSaturated()) {
            return badInput({}, "The total would pass the limit of $10^25.",
                            "Check the dataset's size, the epochs, the runs and the months.");
        }
        Option& option = advice.options.emplace_back(optionOf(each, estimates, std::move(id)));
        option.onFrontier = std::ranges::find(selection.frontier, candidate) != selection.frontier.end();
        if (candidate == selection.leader && candidate->score.meetsGoal()) {
            advice.recommended = option.id;
        } else if (candidate == selection.leader) {
            std::ranges::transform(missesOf(each.inputs(), each.run(), each.knownCost()),
                                   std::back_inserter(keysToRelax), keyToRelax);
        }
    }
    sortOptions(advice.options);
    tellNamesApart(advice.options);
    priceChanges(advice);
    pickOptions(advice);
    const auto same = std::ranges::find_if(advice.options, [&](const Option& each) {
        return plain && isSameLayout(each.layout, plain->layout);
    });
    writeVerdict(advice, keysToRelax, same != advice.options.end() ? &*same : advice.today());
    noteCloseCall(advice, context, estimates);
    addLevers(advice, scenario, catalog, prices, memory);
    return advice;
}

} // namespace stoker::training
