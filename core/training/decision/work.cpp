#include "core/training/decision/work.h"

#include "core/storage/service.h"
#include "core/training/bill/node_charges.h"
#include "core/training/simulation/caching.h"
#include "core/training/simulation/existing_storage.h"

namespace stoker::training {
namespace {

void addStep(Work& work, const Usage& usage, WorkStep step, double times) {
    work.hours[step] = usage.hours[step] * times;
}

/// Whether a system has to be created that nobody runs today.
bool addsSystem(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout) {
    const Layout* today = context.job().today();
    const bool rebuiltToday = today != nullptr && today->lifetime == Lifetime::PerRun &&
                              today->storage.service == layout.storage.service;
    return provisioned.role == Role::Copy && !rebuiltToday && !keepsExisting(provisioned, layout) &&
           provisioned.store.service->info().kind != ServiceKind::Described;
}

bool mayNeedTrial(const Layout& layout) {
    return !layout.current && !layout.hasMeasuredReads();
}

const Layout& todayOrNothing(const Job& job) {
    static const Layout nothing;
    return job.today() != nullptr ? *job.today() : nothing;
}

void addAccessWork(Work& work, const Job& job, const StorageSystem& store, const Layout& layout) {
    using enum WorkStep;
    const Layout& today = todayOrNothing(job);
    const bool sameClient = today.client == layout.client;
    const bool straightToGpu = layout.client->straightToGpu || store.traits.straightToGpu;
    const bool newLoader =
        (needsOwnLoader(layout) || straightToGpu) && !(sameClient && needsOwnLoader(today));
    // Reading shards takes a new loader anyway.
    addStep(work, job.usage, Loader, newLoader && (!layout.sharded || today.sharded) ? 1 : 0);
    // On a single node, a copy is one command and needs no script for every node's start.
    const double nvmeShare = job.cluster.nodes == 1 && layout.cache == Cache::NvmeCopy ? 1.0 / 3 : 1;
    addStep(work, job.usage, Nvme,
            usesDisks(layout) && !usesDisks(today) && !layout.client->downloadsFirst ? nvmeShare : 0);
    addStep(work, job.usage, Fabric, layout.client->needsRdma && !sameClient ? 1 : 0);
}

void addSystemWork(Work& work, const Context& context, const ProvisionedStorage& provisioned,
                   const Layout& layout) {
    using enum WorkStep;
    const Usage& usage = context.job().usage;
    const Layout* today = context.job().today();
    if (addsSystem(context, provisioned, layout)) {
        const ExistingStorage* todays =
            today != nullptr ? existingStorage(context, today->storage.service) : nullptr;
        const bool replacesOne = layout.moveHome || (todays != nullptr && !todays->isHome);
        const double effort = provisioned.store.traits.effort;
        addStep(work, usage, Service, effort);
        addStep(work, usage, Copy, provisioned.linked ? 0 : 1);
        const auto isMeasured = [&](const ClientOffer& offer) {
            return context.isMeasured(*provisioned.store.service, *offer.client);
        };
        addStep(work, usage, Trial,
                mayNeedTrial(layout) && std::ranges::none_of(provisioned.store.traits.clients, isMeasured)
                    ? 1
                    : 0);
        addStep(work, usage, Upkeep,
                layout.lifetime == Lifetime::Always && !replacesOne ? usage.months * effort : 0);
    }
    if (layout.lifetime == Lifetime::PerRun) {
        const bool automated = today != nullptr && today->lifetime == Lifetime::PerRun;
        // A few runs are set up by hand.
        addStep(work, usage, Automation, automated ? 0 : std::clamp((usage.runs() - 1) / 3, 0.0, 1.0));
        // Instances that copy need watching too, unlike a link to a bucket.
        const bool copies = provisioned.role == Role::Copy && !provisioned.linked && !provisioned.isPerNode();
        addStep(work, usage, Rebuild, usage.runs() * (copies ? 2 : 1));
    }
    addStep(work, usage, Quota, quotaPassedBy(provisioned, layout) != nullptr ? 1 : 0);
}

} // namespace

double Work::totalHours() const {
    double sum = 0;
    for (std::size_t index = 0; index < workSteps.size(); ++index) {
        sum += hours[static_cast<WorkStep>(index)];
    }
    return sum;
}

bool needsOwnLoader(const Layout& layout) {
    const Client& client = *layout.client;
    return layout.cache == Cache::NvmeCache ? client.changesLoader || !client.ownCache
                                            : layout.cache != Cache::NvmeCopy && client.changesLoader;
}

Per perOf(WorkStep step) {
    if (step == WorkStep::Upkeep) {
        return Per::Month;
    }
    return step == WorkStep::Rebuild || step == WorkStep::Restore ? Per::Run : Per::Once;
}

PricedWork pricedWorkOf(const Work& work, const Usage& usage) {
    PricedWork priced{work.totalHours(), work.cost(usage)};
    for (std::size_t index = 0; index < workSteps.size(); ++index) {
        const auto step = static_cast<WorkStep>(index);
        if (const double hours = work.hours[step]; hours > 0) {
            const Per per = perOf(step);
            const double times = Cost{.runs = usage.runs(), .billedMonths = usage.months}.times(per);
            priced.steps.push_back({std::string(workSteps.at(index).text),
                                    std::string(workSteps.at(index).key), hours / times, per, hours});
        }
    }
    std::ranges::stable_sort(priced.steps, std::greater{}, &WorkItem::totalHours);
    return priced;
}

Work storageWorkOf(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout) {
    using enum WorkStep;
    const Job& job = context.job();
    const Layout* today = job.today();
    const DurableCopies& copies = *provisioned.copies;
    const bool resizes =
        provisioned.existing != nullptr && provisioned.existing->settings != provisioned.store.settings;
    Work work;
    addStep(work, job.usage, Pack, layout.sharded && (today == nullptr || !today->sharded) ? 1 : 0);
    addStep(work, job.usage, Archive, layout.homeClass != job.presentClass() ? 1 : 0);
    // Whatever else needs a file system must do without one between runs.
    const bool leavesNone = job.goal.posix && layout.moveHome && layout.lifetime == Lifetime::PerRun;
    addStep(work, job.usage, Migration, (copies.migration ? 1 : 0) + (leavesNone ? 1 : 0));
    addStep(work, job.usage, Change, (today != nullptr && !layout.current ? 1 : 0) + (resizes ? 1 : 0));
    addSystemWork(work, context, provisioned, layout);
    return work;
}

Work accessWorkOf(const Job& job, const StorageSystem& store, const Layout& layout) {
    Work work;
    addAccessWork(work, job, store, layout);
    return work;
}

Work layoutWorkOf(const EvaluationInputs& inputs) {
    using enum WorkStep;
    const Job& job = inputs.job();
    const Layout& layout = *inputs.layout;
    Work work = storageWorkOf(*inputs.context, inputs.provisioned(), layout);
    if (const auto& archival = inputs.copies().archival;
        archival && archival->restoreTime > Duration{} && inputs.readsHomeEachRun()) {
        addStep(work, job.usage, Restore, job.usage.runs());
    }
    if (layout.current) {
        return work;
    }
    if (addsSystem(*inputs.context, inputs.provisioned(), layout) && mayNeedTrial(layout)) {
        addStep(work, job.usage, Trial,
                inputs.context->isMeasured(*inputs.provisioned().store.service, *layout.client) ? 0 : 1);
    }
    addAccessWork(work, job, inputs.provisioned().store, layout);
    const Layout& today = todayOrNothing(job);
    const bool savesAsync =
        today.checkpointMode == CheckpointMode::Async || (job.checkpoints && job.checkpoints->mode);
    addStep(work, job.usage, AsyncSaves,
            layout.checkpointMode == CheckpointMode::Async && !savesAsync ? 1 : 0);
    addStep(work, job.usage, Drain, layout.savesViaNvme() && !today.savesViaNvme() ? 1 : 0);
    return work;
}

Work workOf(const EvaluationInputs& inputs, const Run& run) {
    const Usage& usage = inputs.job().usage;
    const Duration waiting =
        run.preparation.elapsed() + (run.timeline.elapsed() - run.timeline.rented()) * usage.runs();
    Work work = layoutWorkOf(inputs);
    addStep(work, usage, WorkStep::Waiting, waiting / units::hour);
    return work;
}

Money delayPerHour(const Context& context) {
    const Usage& usage = context.job().usage;
    const Money reserved =
        context.cluster().commitment ? clusterHourPrice(context).value_or(Money{}) : Money{};
    return usage.engineerPerHour * usage.hours[WorkStep::Waiting] + reserved;
}

double hoursOfDelay(const Context& context, Duration rented) {
    return context.job().usage.runs() * std::max(0.0, (rented - context.fastestRun()) / units::hour);
}

} // namespace stoker::training
