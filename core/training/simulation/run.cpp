#include "core/training/simulation/run.h"

#include "core/training/simulation/caching.h"

namespace stoker::training {
namespace {

void addTransfer(Timeline& timeline, PhaseKind kind, const std::optional<Transfer>& transfer) {
    if (transfer) {
        timeline.add(kind, transfer->duration, transfer->limit, transfer->rate, transfer->basis);
    }
}

Duration durationOf(const std::optional<Transfer>& transfer) {
    return transfer ? transfer->duration : Duration{};
}

/// Creating and loading the storage, which needs no GPUs. A measured set-up time stands for all the work
/// around a run, but cannot be shorter than moving the data takes.
void addSetUp(const EvaluationInputs& inputs, Timeline& timeline, Duration afterRun) {
    const ProvisionedStorage& provisioned = inputs.provisioned();
    const Traits& traits = provisioned.store.traits;
    const bool loadsNow = inputs.layout->preload && !(provisioned.isPerNode() && inputs.rebuildsEachRun());
    const Duration moving = (loadsNow ? durationOf(provisioned.load) : Duration{}) + afterRun;
    const auto& measured = inputs.layout->setupTime;
    timeline.add(PhaseKind::Create,
                 measured ? *measured - moving
                          : traits.createTime + (provisioned.linked ? traits.linkTime : Duration{}));
    if (loadsNow) {
        addTransfer(timeline, PhaseKind::Preload, provisioned.load);
    }
}

void addBeforeRenting(const EvaluationInputs& inputs, Run& run) {
    const DurableCopies& copies = inputs.copies();
    const bool needsNoOriginals =
        copies.alreadyPacked || isAlreadyLoaded(*inputs.context, inputs.provisioned(), *inputs.layout);
    if (copies.archival && (inputs.readsHomeEachRun() || !needsNoOriginals)) {
        (inputs.readsHomeEachRun() ? run.timeline : run.preparation)
            .add(PhaseKind::Restore, copies.archival->restoreTime);
    }
    if (copies.migration) {
        addTransfer(run.preparation, PhaseKind::Migrate, copies.migration->copy);
    }
    if (!copies.alreadyPacked) {
        addTransfer(run.preparation, PhaseKind::Pack, copies.packing);
    }
    addTransfer(run.preparation, PhaseKind::Index, copies.indexing);
    if (inputs.rebuildsEachRun()) {
        addSetUp(inputs, run.timeline, durationOf(inputs.plan->exportSaves));
    } else if (inputs.provisioned().role == Role::Copy &&
               !isAlreadyLoaded(*inputs.context, inputs.provisioned(), *inputs.layout)) {
        addSetUp(inputs, run.preparation, {});
    }
}

Duration listingTime(const EvaluationInputs& inputs) {
    const Layout& layout = *inputs.layout;
    const double threads = layout.tuned || layout.cache == Cache::NvmeCopy
                               ? inputs.context->facts().number("staging.listing_threads")
                               : 1;
    return inputs.plan->path.listing.delay() * (inputs.provisioned().files().files() / threads);
}

/// Bringing the data to the nodes' drives before training.
struct NodeCopy {
    double files = 0;
    Feed feed;
    Routing routing;
    Readers readers;
};

NodeCopy nodeCopyOf(const EvaluationInputs& inputs) {
    const Context& context = *inputs.context;
    const IoPlan& plan = *inputs.plan;
    const ProvisionedStorage& provisioned = inputs.provisioned();
    if (inputs.layout->cache != Cache::NvmeCopy) {
        return {};
    }
    const double passes = context.nodes() *
                          (dataOnEachNode(context, provisioned) / provisioned.files().bytes()) *
                          cachedShare(context, provisioned, *inputs.layout);
    NodeCopy copy{.files = provisioned.files().files() * passes,
                  .routing = routeCopy(context, provisioned, *inputs.layout),
                  .readers = {context.nodes(), copyStreams(context, context.node()),
                              inputs.job().usage.concurrentJobs}};
    copy.feed.legs[Step::Open] = &plan.copyPath.open;
    copy.feed.legs[Step::Remote] = &plan.copyPath.transfer;
    copy.feed.legs[Step::Backend] = &plan.copyPath.backend;
    copy.feed.legs[Step::Cold] = &plan.copyPath.cold;
    copy.feed.legs[Step::Fill] = provisioned.copies->form.copyToDrives.get();
    return copy;
}

void addStartup(const EvaluationInputs& inputs, Run& run, CreditBalance& credits) {
    run.timeline.add(PhaseKind::Boot, inputs.job().cluster.billedSetup);
    if (inputs.rebuildsEachRun()) {
        addTransfer(run.timeline, PhaseKind::Copy, inputs.plan->volumeLoad);
    }
    run.timeline.add(PhaseKind::List, listingTime(inputs), Limit::Metadata);
    const NodeCopy copy = nodeCopyOf(inputs);
    if (copy.files <= 0) {
        return;
    }
    for (const Stretch& stretch : credits.work(copy.feed.network(copy.routing), copy.readers, {copy.files})) {
        run.timeline.add(PhaseKind::Copy, stretch.duration(), stretch.supply.limit,
                         inputs.provisioned().files().meanSize() * stretch.supply.rate, stretch.supply.basis);
    }
    for (const Step step : Routing::steps) {
        run.copied[step] = copy.files * copy.routing[step];
    }
}

Feed trainingFeed(const IoPlan& plan) {
    return feedOf(plan.path, *plan.onNode, plan.reading.ownWork);
}

void addEpochs(const EvaluationInputs& inputs, Run& run, CreditBalance& credits) {
    const IoPlan& plan = *inputs.plan;
    run.feed = trainingFeed(plan);
    std::vector<RoutedEpochs> schedule = routeEpochs(*inputs.context, plan, *inputs.layout);
    if (*inputs.saves && savesInBackground(*inputs.layout)) {
        run.feed.legs[Step::Drain] = &inputs.durableSave().load;
        // The last save is drained after the last epoch.
        const double drainsPerRead =
            ((*inputs.saves)->saves - 1) / (plan.consumer.readsPerEpoch * inputs.job().training.epochs);
        for (RoutedEpochs& epochs : schedule) {
            epochs.routing[Step::Drain] = drainsPerRead;
        }
    }
    run.trained = train(run.feed, plan.consumer, schedule, credits, run.timeline);
}

/// Everyone waits while a fresh node starts up, and a save that was not yet safe is lost too.
FailureLoss lossOf(const EvaluationInputs& inputs, Duration work, Duration startup,
                   const CheckpointOverhead& checkpointOverhead) {
    const auto mttf = inputs.job().cluster.meanTimeToFailure;
    if (!mttf) {
        return {};
    }
    const Duration segment = work / (*inputs.saves ? (*inputs.saves)->saves : 1);
    const Duration restart = inputs.context->facts().time("checkpoint.restart_time") + startup +
                             checkpointOverhead.restoreTime + std::min(checkpointOverhead.unsafeFor, segment);
    return lossToFailures({work, segment, restart, *mttf});
}

/// A node's cache is lost with it, and warms again as it did at the start. All nodes keep its pace meanwhile.
void refillLostCaches(const EvaluationInputs& inputs, Run& run) {
    PerStep<double>& reads = run.trained.reads;
    const double all = reads[Step::Loader];
    const double whileWarming = reads[Step::Remote] - all * run.trained.lastRouting[Step::Remote];
    constexpr double rounding = 1e-9;
    if (run.loss.failures <= 0 || whileWarming <= all * rounding) {
        return;
    }
    // No more than every read can miss.
    const double most = (all - reads[Step::Remote]) / whileWarming;
    const double ofAllNodes = std::min(most, run.loss.failures / inputs.context->nodes());
    for (const Step step : {Step::Open, Step::Remote, Step::Backend}) {
        reads[step] += std::max(0.0, reads[step] - all * run.trained.lastRouting[step]) * ofAllNodes;
    }
    const Duration warmEpoch = run.timeline.lastEpoch();
    for (const Phase& phase : run.timeline.phases()) {
        if (phase.kind == PhaseKind::FirstEpoch || phase.kind == PhaseKind::Warming) {
            // One cold node has a shared limit to itself.
            const bool shared = phase.limit >= Limit::Throughput && phase.limit <= Limit::BurstCredits;
            run.loss.time += std::max(Duration{}, phase.duration - warmEpoch * phase.epochs) *
                             (shared ? ofAllNodes : std::min(most, run.loss.failures));
        }
    }
}

void addSavesAndRestarts(const EvaluationInputs& inputs, Run& run) {
    const Context& context = *inputs.context;
    const auto& common = *inputs.saves;
    const double segments = common ? common->saves : 1;
    if (common) {
        const Duration interval = (run.timeline.rented() - run.startup()) / segments;
        run.checkpointOverhead =
            checkpointOverheadOf(context, *common, inputs.saveSteps(), *inputs.layout, interval);
        run.timeline.add(PhaseKind::Checkpoints, run.checkpointOverhead.cost * segments, Limit::Checkpoint,
                         {}, run.checkpointOverhead.basis);
    }
    run.loss = lossOf(inputs, run.timeline.rented() - run.startup(), run.startup(), run.checkpointOverhead);
    refillLostCaches(inputs, run);
    run.timeline.add(PhaseKind::Restarts, run.loss.time, Limit::Checkpoint);
}

Run simulateFrom(const EvaluationInputs& inputs, CreditBalance credits) {
    Run run;
    addBeforeRenting(inputs, run);
    addStartup(inputs, run, credits);
    addEpochs(inputs, run, credits);
    addSavesAndRestarts(inputs, run);
    if (inputs.rebuildsEachRun()) {
        addTransfer(run.timeline, PhaseKind::Export, inputs.plan->exportSaves);
        run.timeline.add(PhaseKind::Delete, inputs.layout->setupTime
                                                ? Duration{}
                                                : inputs.provisioned().store.traits.deleteTime);
    }
    run.creditCeiling = credits.ceiling();
    return run;
}

} // namespace

bool EvaluationInputs::readsHomeEachRun() const {
    return !layout->sharded && (provisioned().role == Role::Home || rebuildsEachRun() ||
                                (provisioned().linked && provisioned().heldShare < 1));
}

const CheckpointWrite& EvaluationInputs::durableSave() const {
    return plan->save ? *plan->save : (*saves)->toBucket;
}

SaveSteps EvaluationInputs::saveSteps() const {
    const Transfer& local = plan->localSave ? *plan->localSave : (*saves)->toLocalDisks;
    return {&durableSave(), layout->savesViaNvme() ? &local : nullptr};
}

Run simulate(const EvaluationInputs& inputs) {
    if (inputs.rebuildsEachRun()) {
        return simulateFrom(inputs, inputs.provisioned().load ? inputs.provisioned().load->credits
                                                              : CreditBalance::ofNewSystem());
    }
    Run run = simulateFrom(inputs, CreditBalance::full());
    const Duration idle = std::max(Duration{}, inputs.context->runInterval() - run.timeline.elapsed());
    const Duration balance = meanStartingBalance(run.creditCeiling, inputs.job().usage.runs(), idle);
    return balance < run.creditCeiling ? simulateFrom(inputs, CreditBalance::of(balance)) : run;
}

LeastTimes leastTimesOf(const EvaluationInputs& inputs, Closeness closeness) {
    NodeCopy copy = nodeCopyOf(inputs);
    Feed feed = trainingFeed(*inputs.plan);
    if (closeness == Closeness::Rough) {
        copy.feed.legs[Step::Cold] = feed.legs[Step::Cold] = nullptr;
    }
    LeastTimes least{inputs.job().cluster.billedSetup + listingTime(inputs)};
    if (copy.files > 0) {
        least.startup += leastTimeFor(copy.files, copy.feed.network(copy.routing), copy.readers);
    }
    const Consumer& consumer = inputs.plan->consumer;
    const std::vector<RoutedEpochs> schedule = routeEpochs(*inputs.context, *inputs.plan, *inputs.layout);
    // Caches only get warmer, so once the GPUs are fed, taking the rest apart would add nothing.
    std::span rest(schedule);
    for (bool waits = true; waits && !rest.empty(); rest = rest.subspan(1)) {
        const Duration time = leastTrainingTime(feed, consumer, rest.first(1));
        least.training += time;
        waits = closeness == Closeness::Close && time > consumer.stepsPerEpoch() * rest.front().epochs;
    }
    least.training += leastTrainingTime(feed, consumer, rest);
    return least;
}

Duration leastRented(const EvaluationInputs& inputs, const LeastTimes& least) {
    const auto& common = *inputs.saves;
    CheckpointOverhead checkpointOverhead;
    if (common) {
        checkpointOverhead = leastCheckpointOverheadOf(*inputs.context, *common, inputs.saveSteps(),
                                                       *inputs.layout, least.training / common->saves);
    }
    const Duration startup =
        least.startup + (inputs.rebuildsEachRun() ? durationOf(inputs.plan->volumeLoad) : Duration{});
    const Duration work = least.training + checkpointOverhead.cost * (common ? common->saves : 0);
    return startup + work + lossOf(inputs, work, startup, checkpointOverhead).time;
}

Latency latencyOf(const EvaluationInputs& inputs, const Run& run) {
    const Io& io = inputs.plan->reading.io;
    const double firstPart =
        io.isRandom()
            ? 1
            : std::min(1.0, inputs.context->facts().bytes("staging.latency_first_part") / io.bytes());
    return latencyUnderLoad(run.feed, run.trained.lastRouting, inputs.plan->consumer.readers,
                            run.trained.last, firstPart);
}

} // namespace stoker::training
