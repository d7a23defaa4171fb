#include "core/training/option.h"

#include "core/training/decision/change.h"
#include "core/training/decision/loss.h"
#include "core/training/decision/objections.h"
#include "core/training/decision/work.h"
#include "core/training/findings/findings.h"
#include "core/training/tiers.h"
#include "core/training/words/option_names.h"

namespace stoker::training {
namespace {

Placement placementOf(const EvaluationInputs& inputs) {
    const ProvisionedStorage& provisioned = inputs.provisioned();
    const DurableCopies& copies = inputs.copies();
    return {.storageIsHome = provisioned.role == Role::Home,
            .migrates = copies.migration.has_value(),
            .deletesOriginals = copies.deletesOriginals,
            .alreadyPacked = copies.alreadyPacked,
            .loadedFrom = provisioned.role == Role::Copy ? std::string(copies.source().service->id()) : "",
            .linked = provisioned.linked,
            .movesEarlierRuns =
                !inputs.rebuildsEachRun() && movesEarlierRuns(*inputs.context, provisioned.store),
            .files = provisioned.files().files(),
            .bytes = provisioned.files().bytes(),
            .stagingInstance =
                copierBetween(*inputs.context, inputs.job().cluster, copies.home, provisioned.store).type,
            .packingInstances = copies.packing ? copies.packing->instances : 0,
            .indexingInstances = copies.indexing ? copies.indexing->instances : 0,
            .loadingInstances = provisioned.load ? provisioned.load->instances : 0,
            .traits = provisioned.store.traits,
            .system = std::string(systemOf(inputs))};
}

} // namespace

Option optionOf(const Evaluation& evaluation, const Estimates& estimates) {
    const Layout& layout = evaluation.layout();
    return optionOf(evaluation, estimates, layout.id.empty() ? idOf(layout) : layout.id);
}

Option optionOf(const Evaluation& evaluation, const Estimates& estimates, std::string id) {
    const EvaluationInputs& inputs = evaluation.inputs();
    const Run& run = evaluation.run();
    const Layout& layout = evaluation.layout();
    const ExpectedLosses losses = expectedLossesOf(inputs, run);
    const Spread spread = spreadOf(evaluation, estimates);
    Option option{{.id = std::move(id),
                   .name = fullNameOf(inputs),
                   .shortName = shortNameOf(inputs),
                   .sentence = sentenceOf(inputs),
                   .service = layout.storage.service,
                   .usersOwn = !layout.id.empty(),
                   .isToday = layout.current,
                   .advisable = evaluation.score().grade != Grade::NotAdvised,
                   .calibrated = !unmeasuredPathOf(inputs),
                   .preparation = run.preparation.phases(),
                   .phases = run.timeline.phases(),
                   .resources = resourcesOf(inputs, run),
                   .tiers = tiersOf(inputs, run),
                   .cost = evaluation.cost(),
                   .work = pricedWorkOf(workOf(inputs, run), inputs.job().usage),
                   .risk = losses.total(),
                   .doubt = spread.doubt,
                   .delay = delayOf(*inputs.context, run.timeline.rented()),
                   .change = changeOf(inputs, run)},
                  layout,
                  placementOf(inputs),
                  evaluation.figures(),
                  spread.ranges,
                  losses,
                  approachOf(inputs)};
    for (const Miss& miss : missesOf(inputs, run, evaluation.knownCost())) {
        option.unmet.push_back(describe(miss, inputs, run, evaluation.knownCost()));
    }
    for (const Objection objection : objectionsTo(inputs, run)) {
        option.objections.push_back({objection, describe(objection, inputs, run)});
    }
    option.findings = findingsOf(evaluation, option);
    return option;
}

} // namespace stoker::training
