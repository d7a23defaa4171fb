#include "core/advice/run.h"

#include "core/advice/caching.h"

namespace stoker {
namespace {

void addTransfer(Timeline& timeline, PhaseKind kind, const std::optional<Transfer>& transfer) {
    if (transfer) {
        timeline.add(kind, transfer->duration, transfer->limit, transfer->rate);
    }
}

Duration durationOf(const std::optional<Transfer>& transfer) {
    return transfer ? transfer->duration : Duration{};
}

/// Creating and loading the storage, which needs no GPUs. A measured set-up time stands for all the work
/// around a run, but cannot be shorter than moving the data takes.
void addSetUp(const Design& design, Timeline& timeline, Duration afterRun) {
    const Site& site = design.site();
    const Traits& traits = site.store.traits;
    const bool loadsNow = design.layout->preload && !(site.isPerNode() && design.rebuildsEachRun());
    const Duration moving = (loadsNow ? durationOf(site.load) : Duration{}) + afterRun;
    const auto& measured = design.layout->setupTime;
    timeline.add(PhaseKind::Create, measured
                                        ? *measured - moving
                                        : traits.createTime + (site.linked ? traits.linkTime : Duration{}));
    if (loadsNow) {
        addTransfer(timeline, PhaseKind::Preload, site.load);
    }
}

void addBeforeRenting(const Design& design, Run& run) {
    const Origin& origin = design.origin();
    if (origin.archival) {
        (design.readsHomeEachRun() ? run.timeline : run.preparation)
            .add(PhaseKind::Restore, origin.archival->restoreTime);
    }
    addTransfer(run.preparation, PhaseKind::Pack, origin.packing);
    if (design.rebuildsEachRun()) {
        addSetUp(design, run.timeline, durationOf(design.plan->exportSaves));
    } else if (design.site().role == Role::Copy) {
        addSetUp(design, run.preparation, {});
    }
}

void addStartup(const Design& design, Run& run, CreditBalance& credits) {
    const Context& context = *design.context;
    const Plan& plan = *design.plan;
    const Layout& layout = *design.layout;
    const Site& site = design.site();
    if (design.rebuildsEachRun()) {
        addTransfer(run.timeline, PhaseKind::Copy, plan.volumeLoad);
    }
    const bool copies = layout.cache == Cache::NvmeCopy;
    const double threads = layout.tuned || copies ? context.facts().number("staging.listing_threads") : 1;
    run.timeline.add(PhaseKind::List, plan.path.listing.delay() * (site.files().files() / threads),
                     Limit::Metadata);
    const double passes = context.nodes() * (dataOnEachNode(context, site) / site.files().bytes()) *
                          cachedShare(context, site, layout);
    if (!copies || passes <= 0) {
        return;
    }
    Feed feed;
    feed.legs[Step::Open] = &plan.copyPath.open;
    feed.legs[Step::Remote] = &plan.copyPath.transfer;
    feed.legs[Step::Backend] = &plan.copyPath.backend;
    feed.legs[Step::Cold] = &plan.copyPath.cold;
    feed.legs[Step::Fill] = &plan.copyFill;
    const Routing routing = routeCopy(context, site, layout);
    const Readers readers{context.nodes(), copyStreams(context, context.node()),
                          design.job().usage.concurrentJobs};
    const double files = site.files().files() * passes;
    for (const Stretch& stretch : credits.work(feed.network(routing), readers, files)) {
        run.timeline.add(PhaseKind::Copy, stretch.duration(), stretch.supply.limit,
                         site.files().meanSize() * stretch.supply.rate);
    }
    for (const Step step : Routing::steps) {
        run.copied[step] = files * routing[step];
    }
}

void addEpochs(const Design& design, Run& run, CreditBalance& credits) {
    const Plan& plan = *design.plan;
    PerStep<const Leg*>& legs = run.feed.legs;
    legs[Step::Loader] = &plan.loader;
    legs[Step::Open] = &plan.path.open;
    legs[Step::Memory] = &plan.memory;
    legs[Step::Disk] = &plan.disk;
    legs[Step::Fill] = &plan.fill;
    legs[Step::Remote] = &plan.path.transfer;
    legs[Step::Backend] = &plan.path.backend;
    legs[Step::Cold] = &plan.path.cold;
    std::vector<RoutedEpochs> schedule = routeEpochs(*design.context, plan, *design.layout);
    if (*design.saves && savesInBackground(*design.layout)) {
        legs[Step::Drain] = &design.durableSave().load;
        // The last save is drained after the last epoch.
        const double drainsPerRead =
            ((*design.saves)->saves - 1) / (plan.consumer.readsPerEpoch * design.job().training.epochs);
        for (RoutedEpochs& epochs : schedule) {
            epochs.routing[Step::Drain] = drainsPerRead;
        }
    }
    run.trained = train(run.feed, plan.consumer, schedule, credits, run.timeline);
}

void addSavesAndRestarts(const Design& design, Run& run) {
    const Context& context = *design.context;
    const auto& common = *design.saves;
    const double segments = common ? common->saves : 1;
    if (common) {
        const Duration interval = (run.timeline.rented() - run.startup()) / segments;
        run.saving = savingOf(context, *common, design.durableSave(), *design.layout, interval);
        run.timeline.add(PhaseKind::Checkpoints, run.saving.pause * segments, Limit::Checkpoint);
    }
    if (const auto mttf = design.job().cluster.meanTimeToFailure) {
        const Duration work = run.timeline.rented() - run.startup();
        // Everyone waits while a fresh node starts up, and a save that was not yet safe is lost too.
        const Duration restart = context.facts().time("checkpoint.restart_time") + run.startup() +
                                 run.saving.restoreTime + std::min(run.saving.unsafeFor, work / segments);
        run.loss = lossToFailures({work, work / segments, restart, *mttf});
        run.timeline.add(PhaseKind::Restarts, run.loss.time, Limit::Checkpoint);
    }
}

Run simulateFrom(const Design& design, CreditBalance credits) {
    Run run;
    addBeforeRenting(design, run);
    addStartup(design, run, credits);
    addEpochs(design, run, credits);
    addSavesAndRestarts(design, run);
    if (design.rebuildsEachRun()) {
        addTransfer(run.timeline, PhaseKind::Export, design.plan->exportSaves);
        run.timeline.add(PhaseKind::Delete,
                         design.layout->setupTime ? Duration{} : design.site().store.traits.deleteTime);
    }
    run.creditCeiling = credits.ceiling();
    return run;
}

} // namespace

bool Design::readsHomeEachRun() const {
    return !layout->sharded &&
           (site().role == Role::Home || rebuildsEachRun() || (site().linked && site().heldShare < 1));
}

const Save& Design::durableSave() const {
    return savesOnStorage(*context, *layout) ? *plan->save : (*saves)->toBucket;
}

Run simulate(const Design& design) {
    if (design.rebuildsEachRun()) {
        return simulateFrom(design,
                            design.site().load ? design.site().load->credits : CreditBalance::ofNewSystem());
    }
    Run run = simulateFrom(design, CreditBalance::full());
    const Duration idle = std::max(Duration{}, design.context->runInterval() - run.timeline.elapsed());
    const Duration balance = meanStartingBalance(run.creditCeiling, design.job().usage.runs(), idle);
    return balance < run.creditCeiling ? simulateFrom(design, CreditBalance::of(balance)) : run;
}

Latency latencyOf(const Design& design, const Run& run) {
    const Io& io = design.plan->io;
    const double firstPart =
        io.isRandom()
            ? 1
            : std::min(1.0, design.context->facts().bytes("staging.latency_first_part") / io.bytes());
    return latencyUnderLoad(run.feed, run.trained.lastRouting, design.plan->consumer.readers,
                            run.trained.last, firstPart);
}

} // namespace stoker
