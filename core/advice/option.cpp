#include "core/advice/option.h"

#include "core/advice/findings/findings.h"
#include "core/advice/tiers.h"
#include "core/advice/wording.h"

namespace stoker {
namespace {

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
    const Layout& layout = evaluation.layout();
    return optionOf(evaluation, outlooks, layout.id.empty() ? idOf(layout) : layout.id);
}

Option optionOf(const Evaluation& evaluation, const Outlooks& outlooks, std::string id) {
    const Design& design = evaluation.design();
    const Run& run = evaluation.run();
    const Layout& layout = evaluation.layout();
    Option option{.id = std::move(id),
                  .name = nameOf(design),
                  .shortName = shortNameOf(design),
                  .sentence = sentenceOf(design),
                  .layout = layout,
                  .usersOwn = !layout.id.empty(),
                  .advisable = evaluation.score().grade != Grade::NotAdvised,
                  .calibrated = isCalibrated(design),
                  .placement = placementOf(design),
                  .figures = evaluation.figures(),
                  .ranges = rangesOf(evaluation, outlooks),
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
