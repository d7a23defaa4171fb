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

Duration listingTime(const Design& design) {
    const Layout& layout = *design.layout;
    const double threads = layout.tuned || layout.cache == Cache::NvmeCopy
                               ? design.context->facts().number("staging.listing_threads")
                               : 1;
    return design.plan->path.listing.delay() * (design.site().files().files() / threads);
}

/// Bringing the data to the nodes' drives before training.
struct NodeCopy {
    double files = 0;
    Feed feed;
    Routing routing;
    Readers readers;
};

NodeCopy nodeCopyOf(const Design& design) {
    const Context& context = *design.context;
    const Plan& plan = *design.plan;
    const Site& site = design.site();
    if (design.layout->cache != Cache::NvmeCopy) {
        return {};
    }
    const double passes = context.nodes() * (dataOnEachNode(context, site) / site.files().bytes()) *
                          cachedShare(context, site, *design.layout);
    NodeCopy copy{.files = site.files().files() * passes,
                  .routing = routeCopy(context, site, *design.layout),
                  .readers = {context.nodes(), copyStreams(context, context.node()),
                              design.job().usage.concurrentJobs}};
    copy.feed.legs[Step::Open] = &plan.copyPath.open;
    copy.feed.legs[Step::Remote] = &plan.copyPath.transfer;
    copy.feed.legs[Step::Backend] = &plan.copyPath.backend;
    copy.feed.legs[Step::Cold] = &plan.copyPath.cold;
    copy.feed.legs[Step::Fill] = &site.origin->form.onNode->copyFill;
    return copy;
}

void addStartup(const Design& design, Run& run, CreditBalance& credits) {
    if (design.rebuildsEachRun()) {
        addTransfer(run.timeline, PhaseKind::Copy, design.plan->volumeLoad);
    }
    run.timeline.add(PhaseKind::List, listingTime(design), Limit::Metadata);
    const NodeCopy copy = nodeCopyOf(design);
    if (copy.files <= 0) {
        return;
    }
    for (const Stretch& stretch : credits.work(copy.feed.network(copy.routing), copy.readers, copy.files)) {
        run.timeline.add(PhaseKind::Copy, stretch.duration(), stretch.supply.limit,
                         design.site().files().meanSize() * stretch.supply.rate);
    }
    for (const Step step : Routing::steps) {
        run.copied[step] = copy.files * copy.routing[step];
    }
}

Feed trainingFeed(const Plan& plan) {
    const NodeLegs& onNode = *plan.site->origin->form.onNode;
    Feed feed;
    feed.legs[Step::Loader] = &plan.loader;
    feed.legs[Step::Open] = &plan.path.open;
    feed.legs[Step::Memory] = &onNode.memory;
    feed.legs[Step::Disk] = &onNode.disk;
    feed.legs[Step::Fill] = &onNode.fill;
    feed.legs[Step::Remote] = &plan.path.transfer;
    feed.legs[Step::Backend] = &plan.path.backend;
    feed.legs[Step::Cold] = &plan.path.cold;
    return feed;
}

void addEpochs(const Design& design, Run& run, CreditBalance& credits) {
    const Plan& plan = *design.plan;
    run.feed = trainingFeed(plan);
    std::vector<RoutedEpochs> schedule = routeEpochs(*design.context, plan, *design.layout);
    if (*design.saves && savesInBackground(*design.layout)) {
        run.feed.legs[Step::Drain] = &design.durableSave().load;
        // The last save is drained after the last epoch.
        const double drainsPerRead =
            ((*design.saves)->saves - 1) / (plan.consumer.readsPerEpoch * design.job().training.epochs);
        for (RoutedEpochs& epochs : schedule) {
            epochs.routing[Step::Drain] = drainsPerRead;
        }
    }
    run.trained = train(run.feed, plan.consumer, schedule, credits, run.timeline);
}

/// Everyone waits while a fresh node starts up, and a save that was not yet safe is lost too.
FailureLoss lossOf(const Design& design, Duration work, Duration startup, const Saving& saving) {
    const auto mttf = design.job().cluster.meanTimeToFailure;
    if (!mttf) {
        return {};
    }
    const Duration segment = work / (*design.saves ? (*design.saves)->saves : 1);
    const Duration restart = design.context->facts().time("checkpoint.restart_time") + startup +
                             saving.restoreTime + std::min(saving.unsafeFor, segment);
    return lossToFailures({work, segment, restart, *mttf});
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
    run.loss = lossOf(design, run.timeline.rented() - run.startup(), run.startup(), run.saving);
    run.timeline.add(PhaseKind::Restarts, run.loss.time, Limit::Checkpoint);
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

LeastTimes leastTimesOf(const Design& design, ColdReads cold) {
    NodeCopy copy = nodeCopyOf(design);
    Feed feed = trainingFeed(*design.plan);
    if (cold == ColdReads::Free) {
        copy.feed.legs[Step::Cold] = feed.legs[Step::Cold] = nullptr;
    }
    LeastTimes least{listingTime(design),
                     leastTrainingTime(feed, design.plan->consumer,
                                       routeEpochs(*design.context, *design.plan, *design.layout))};
    if (copy.files > 0) {
        least.startup += leastTimeFor(copy.files, copy.feed.network(copy.routing), copy.readers);
    }
    return least;
}

Duration leastRented(const Design& design, const LeastTimes& least) {
    const auto& common = *design.saves;
    Saving saving;
    if (common) {
        // Until the plan has its save, the storage is taken to write in no time.
        const bool planned = !savesOnStorage(*design.context, *design.layout) || design.plan->save;
        saving = leastSavingOf(*design.context, *common, planned ? &design.durableSave() : nullptr,
                               *design.layout, least.training / common->saves);
    }
    const Duration work = least.training + saving.pause * (common ? common->saves : 0);
    return least.startup + work + lossOf(design, work, least.startup, saving).time;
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
