#include "core/training/quick_advice.h"

#include "core/training/search/search.h"
#include "core/training/simulation/evaluation.h"
#include "core/training/words/option_names.h"

namespace stoker::training {
namespace {

OptionSummary optionSummaryOf(const Evaluation& evaluation, const Score& score) {
    const EvaluationInputs& inputs = evaluation.inputs();
    const Layout& layout = evaluation.layout();
    const RunFigures& figures = evaluation.figures();
    const KnownCost& cost = evaluation.knownCost();
    OptionSummary option{.id = layout.id.empty() ? idOf(layout) : layout.id,
                         .name = fullNameOf(inputs),
                         .system = std::string(systemOf(inputs)),
                         .approach = approachOf(inputs),
                         .layout = layout,
                         .usersOwn = !layout.id.empty(),
                         .eligible = score.meetsGoal(),
                         .total = cost.complete ? std::optional(cost.totals.total) : std::nullopt,
                         .decision = cost.complete ? std::optional(score.decision) : std::nullopt,
                         .run = figures.run,
                         .elapsed = figures.elapsed,
                         .gpuUtilization = figures.gpuUtilization,
                         .bottleneck = figures.bottleneck};
    if (option.usersOwn) {
        option.approach = layout.current ? "Today" : layout.id;
        option.name = option.approach + ": " + option.name;
    }
    return option;
}

/// The leader, then the best that the search found on each other service and the user's layouts, best first.
std::vector<const ScoredLayout*> fieldOf(const RankingRules& ranking, const Selection& selection) {
    std::vector<const ScoredLayout*> field;
    std::map<std::string_view, std::vector<const ScoredLayout*>> byService;
    for (const ScoredLayout* each : selection.shown) {
        (each->family.empty() ? field : byService[each->layout.storage.service]).push_back(each);
    }
    if (!selection.leader->family.empty()) {
        byService[selection.leader->layout.storage.service] = {selection.leader};
    }
    for (const auto& [service, members] : byService) {
        field.push_back(ranking.best(members));
    }
    std::ranges::stable_sort(field, {}, [&](const ScoredLayout* each) {
        return std::tuple(each != selection.leader, each->score.grade, each->score.decision);
    });
    return field;
}

} // namespace

Result<QuickAdvice> quickAdviceFor(const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
                                   Interest interest, SizingMemory* memory) {
    const auto job = resolveJob(scenario, catalog, prices);
    if (!job) {
        return failure(job);
    }
    const Context context(*job, catalog, prices);
    const RankingRules ranking(context);
    QuickAdvice outcome{.instance = job->cluster.instance.type,
                        .nodes = job->cluster.nodes,
                        .gpuWorkingCost = ranking.workingCost()};
    std::vector<ScoredLayout> own;
    for (const Layout& layout : job->layouts) {
        if (const auto evaluation = evaluate(context, layout)) {
            own.push_back({(*evaluation)->layout(), ranking.costOfDoubt().addedTo(**evaluation)});
        } else {
            outcome.unfit.push_back(layout.id);
        }
    }
    SizingMemory ownMemory;
    const auto searched = searchLayouts(context, ranking, std::move(own),
                                        interest == Interest::Leader ? Keep::Leader : Keep::Shown,
                                        memory != nullptr ? *memory : ownMemory);
    if (!searched) {
        return failure(searched);
    }
    const Selection selection = select(ranking, searched->candidates);
    if (selection.leader == nullptr) {
        return outcome;
    }
    for (const ScoredLayout* candidate :
         interest == Interest::Leader ? std::vector{selection.leader} : fieldOf(ranking, selection)) {
        const auto evaluation = evaluate(context, candidate->layout);
        if (!evaluation) {
            return failure(evaluation);
        }
        outcome.options.push_back(optionSummaryOf(**evaluation, candidate->score));
    }
    return outcome;
}

} // namespace stoker::training
