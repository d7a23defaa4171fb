#include "core/advice/option.h"

#include "core/advice/findings/findings.h"
#include "core/advice/tiers.h"
#include "core/advice/wording.h"

namespace stoker {
namespace {

/// From this utilisation on, storage is not worth naming as a bottleneck.
constexpr double keepsUpFrom = 0.95;

Range<Duration> runRangeOf(const Evaluation& evaluation, const Outlooks& outlooks) {
    const Duration likely = evaluation.run().timeline.rented();
    const auto under = [&](const Context& outlook) {
        const auto other = evaluate(outlook, evaluation.layout());
        return other ? (*other)->run().timeline.rented() : likely;
    };
    return {std::min(likely, under(outlooks.fast)), std::max(likely, under(outlooks.slow))};
}

RunFigures figuresOf(const Evaluation& evaluation, const Outlooks& outlooks) {
    const Design& design = evaluation.design();
    const Run& run = evaluation.run();
    const Timeline& timeline = run.timeline;
    const Latency latency = latencyOf(design, run);
    const double utilization = std::min(1.0, design.context->computeTime() / timeline.rented());
    const Bytes lastEpochBytes =
        design.job().dataset.files.bytes() * std::min(1.0, design.job().training.epochs);
    return {.run = timeline.rented(),
            .runRange = runRangeOf(evaluation, outlooks),
            .elapsed = timeline.elapsed(),
            .preparation = run.preparation.elapsed(),
            .startup = run.startup(),
            .firstEpoch = timeline.timeIn(PhaseKind::FirstEpoch),
            .lastEpoch = timeline.lastEpoch(),
            .gpuUtilization = utilization,
            .readRate = lastEpochBytes / timeline.lastEpoch(),
            .latencyP50 = latency.p50,
            .latencyP99 = latency.p99,
            .bottleneck = utilization >= keepsUpFrom ? Limit::Gpu : timeline.largestWait(),
            .readFromStorage = design.plan->io.bytes() * run.trained.reads[Step::Remote] +
                               design.site().files().meanSize() * run.copied[Step::Remote],
            .hitRatio = 1 - run.trained.lastRouting[Step::Remote],
            .checkpointPause = run.saving.pause,
            .readsInFlightPerWorker =
                design.plan->consumer.readers.inFlightPerNode / design.context->workersPerNode()};
}

Placement placementOf(const Design& design) {
    const Site& site = design.site();
    const Origin& origin = design.origin();
    return {.storageIsHome = site.role == Role::Home,
            .loadedFrom = site.role == Role::Copy ? std::string(origin.source().service->id()) : "",
            .linked = site.linked,
            .files = site.files().files(),
            .bytes = site.files().bytes(),
            .stagingInstance = copierBetween(*design.context, origin.home, site.store).type,
            .packingInstances = origin.packing ? origin.packing->instances : 0,
            .loadingInstances = site.load ? site.load->instances : 0};
}

} // namespace

Option optionOf(const Evaluation& evaluation, const Outlooks& outlooks) {
    const Design& design = evaluation.design();
    const Run& run = evaluation.run();
    const Layout& layout = evaluation.layout();
    Option option{.id = layout.id.empty() ? idOf(layout) : layout.id,
                  .name = nameOf(design),
                  .shortName = shortNameOf(design),
                  .sentence = sentenceOf(design),
                  .layout = layout,
                  .usersOwn = !layout.id.empty(),
                  .advisable = evaluation.score().grade != Grade::NotAdvised,
                  .placement = placementOf(design),
                  .figures = figuresOf(evaluation, outlooks),
                  .preparation = run.preparation.phases(),
                  .phases = run.timeline.phases(),
                  .resources = resourcesOf(design, run),
                  .tiers = tiersOf(design, run),
                  .cost = evaluation.cost()};
    for (const Miss& miss : missesOf(design, run, evaluation.knownCost())) {
        option.unmet.push_back(describe(miss, design, run, evaluation.knownCost()));
    }
    option.findings = findingsOf(evaluation, option);
    return option;
}

} // namespace stoker
