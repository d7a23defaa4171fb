#include "core/advice/outcome.h"

#include "core/advice/evaluation.h"
#include "core/advice/search.h"
#include "core/advice/wording.h"

namespace stoker {
namespace {

Contender contenderOf(const Evaluation& evaluation) {
    const Design& design = evaluation.design();
    const Layout& layout = evaluation.layout();
    const RunFigures& figures = evaluation.figures();
    const KnownCost& cost = evaluation.knownCost();
    Contender contender{.id = layout.id.empty() ? idOf(layout) : layout.id,
                        .name = nameOf(design),
                        .system = std::string(systemOf(design)),
                        .approach = approachOf(design),
                        .layout = layout,
                        .usersOwn = !layout.id.empty(),
                        .eligible = evaluation.score().grade == Grade::MeetsGoal,
                        .total = cost.complete ? std::optional(cost.totals.total) : std::nullopt,
                        .run = figures.run,
                        .elapsed = figures.elapsed,
                        .gpuUtilization = figures.gpuUtilization,
                        .bottleneck = figures.bottleneck};
    if (contender.usersOwn) {
        contender.approach = layout.current ? "Today" : layout.id;
        contender.name = contender.approach + ": " + contender.name;
    }
    return contender;
}

/// The leader, then the best that the search found on each other service and the user's layouts, best first.
std::vector<const Candidate*> fieldOf(const RankingRules& ranking, const Selection& selection) {
    std::vector<const Candidate*> field;
    std::map<std::string_view, std::vector<const Candidate*>> byService;
    for (const Candidate* each : selection.shown) {
        (each->family.empty() ? field : byService[each->layout.storage.service]).push_back(each);
    }
    if (!selection.leader->family.empty()) {
        byService[selection.leader->layout.storage.service] = {selection.leader};
    }
    for (const auto& [service, members] : byService) {
        field.push_back(ranking.best(members));
    }
    std::ranges::stable_sort(field, {}, [&](const Candidate* each) {
        return std::tuple(each != selection.leader, each->score.grade, each->score.total);
    });
    return field;
}

} // namespace

Result<Outcome> outcomeOf(const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
                          Interest interest) {
    const auto job = resolveJob(scenario, catalog, prices);
    if (!job) {
        return failure(job);
    }
    const Context context(*job, catalog, prices);
    const RankingRules ranking(context);
    Outcome outcome{.instance = job->cluster.instance.type,
                    .nodes = job->cluster.nodes,
                    .gpuWorkingCost = ranking.workingCost()};
    std::vector<Candidate> own;
    for (const Layout& layout : job->layouts) {
        if (const auto evaluation = evaluate(context, layout)) {
            own.push_back({(*evaluation)->layout(), (*evaluation)->score()});
        } else {
            outcome.unfit.push_back(layout.id);
        }
    }
    const auto searched = searchLayouts(context, ranking, std::move(own),
                                        interest == Interest::Leader ? Keep::Leader : Keep::Shown);
    if (!searched) {
        return failure(searched);
    }
    const Selection selection = select(ranking, searched->candidates);
    if (selection.leader == nullptr) {
        return outcome;
    }
    for (const Candidate* candidate :
         interest == Interest::Leader ? std::vector{selection.leader} : fieldOf(ranking, selection)) {
        const auto evaluation = evaluate(context, candidate->layout);
        if (!evaluation) {
            return failure(evaluation);
        }
        outcome.contenders.push_back(contenderOf(**evaluation));
    }
    return outcome;
}

} // namespace stoker
