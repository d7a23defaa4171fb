#include "core/advice/costing.h"

namespace stoker {
namespace {

Bill emptyBill(const Context& context) {
    return {context.prices(), context.job().region, context.job().usage.runsPerMonth};
}

void billGpus(Bill& bill, const Context& context, Duration rented) {
    const Cluster& cluster = context.job().cluster;
    const auto addHours = [&](std::string_view item, Duration time, const Heading& heading) {
        Meter meter{"ec2", item, cluster.nodes * std::max(0.0, time / units::hour)};
        if (cluster.pricePerHour) {
            meter.ownUnit = "hour";
            meter.ownPrice = cluster.pricePerHour;
        }
        bill.add(meter, 1, heading, cluster.priceItem);
    };
    addHours("working", context.computeTime(), {purposes::working, CostKind::GpuWorking});
    addHours("waiting", rented - context.computeTime(), {purposes::waiting, CostKind::GpuWaiting});
    if (cluster.purchase == Purchase::CapacityBlock) {
        const Duration step = context.facts().time("checkpoint.capacity_block_step");
        addHours("unused", step * std::ceil(rented / step) - rented,
                 {purposes::unusedBlock, CostKind::GpuWaiting});
    }
    if (cluster.licencePerHour) {
        bill.add({.service = "ec2",
                  .item = "os_fee",
                  .quantity = cluster.nodes * (rented / units::hour),
                  .ownUnit = "hour",
                  .ownPrice = cluster.licencePerHour},
                 1, {purposes::licence, CostKind::GpuWorking});
    }
}

void billStanding(Bill& bill, const Standing& standing, std::string_view purpose) {
    bill.add(standing.storage, 1, {purpose, CostKind::Storage, Per::Month});
    bill.add(standing.throughput, 1, {purpose, CostKind::Storage, Per::Month});
}

void billOriginStorage(Bill& bill, const Origin& origin) {
    billStanding(bill, origin.homeStanding, purposes::home);
    billStanding(bill, origin.shardStanding, purposes::shards);
}

/// The home stays; only its throughput is bought for the run, and kept if the next comes sooner.
void billHomeForRun(Bill& bill, const Context& context, const Site& site, Duration storageTime) {
    const Standing& standing = site.origin->homeStanding;
    const Duration shortest = std::min(site.store.traits.shortestThroughputRental, context.runInterval());
    bill.add(standing.storage, 1, {purposes::home, CostKind::Storage, Per::Month});
    bill.add(standing.throughput, std::max(storageTime, shortest) / units::month,
             {purposes::storage, CostKind::Storage});
}

void billSiteStorage(Bill& bill, const Site& site, const Layout& layout, Duration storageTime) {
    const Duration shortest = site.store.traits.shortestThroughputRental;
    if (layout.lifetime == Lifetime::PerRun) {
        bill.add(site.standing.storage, storageTime / units::month, {purposes::storage, CostKind::Storage});
        bill.add(site.standing.throughput, std::max(storageTime, shortest) / units::month,
                 {purposes::storage, CostKind::Storage});
    } else {
        billStanding(bill, site.standing, purposes::storage);
    }
}

/// Done once, and again before each run for the data that has changed.
void billRefreshed(Bill& bill, const Context& context, std::span<const Meter> meters,
                   std::string_view purpose) {
    bill.add(meters, 1, {purpose, CostKind::Access, Per::Once});
    bill.add(meters, context.changedPerRun(), {purpose});
}

void billOriginPreparation(Bill& bill, const Context& context, const Origin& origin) {
    bill.add(origin.upload, 1, {purposes::upload, CostKind::Access, Per::Once});
    if (origin.packing) {
        billRefreshed(bill, context, origin.packing->meters, purposes::packing);
    }
}

void billLoading(Bill& bill, const Context& context, const Site& site, const Layout& layout) {
    const std::span<const Meter> load =
        site.load && layout.preload ? std::span<const Meter>(site.load->meters) : std::span<const Meter>();
    if (layout.lifetime == Lifetime::Always) {
        billRefreshed(bill, context, load, purposes::loading);
        bill.add(site.linkCharges, 1, {purposes::loading, CostKind::Access, Per::Once});
        // Without automatic import, the bucket is listed again to find what changed.
        const bool relists = context.changedPerRun() > 0 && !site.store.traits.followsChanges;
        bill.add(site.linkCharges, relists ? 1 : 0, {purposes::loading});
    } else if (!site.isPerNode()) {
        bill.add(load, 1, {purposes::loading});
        bill.add(site.linkCharges, 1, {purposes::loading});
    }
}

void billPath(Bill& bill, const ReadPath& path, const PerStep<double>& reads, double times,
              std::string_view purpose) {
    bill.add(path.open.meters, reads[Step::Open] * times, {purpose});
    bill.add(path.transfer.meters, reads[Step::Remote] * times, {purpose});
    bill.add(path.backend.meters, reads[Step::Backend] * times, {purpose});
    bill.add(path.cold.meters, reads[Step::Cold] * times, {purpose});
}

void billUse(Bill& bill, const Design& design, const Run& run) {
    const Plan& plan = *design.plan;
    const double nodes = design.context->nodes();
    const double withRedone = 1 + run.loss.redoneShare;
    billPath(bill, plan.path, run.trained.reads, withRedone, purposes::reads);
    bill.add(plan.epochWrites, design.job().training.epochs * withRedone, {purposes::writes});
    bill.add(plan.exportedWrites, 1, {purposes::writes, CostKind::Storage, Per::Month});
    const double listings = design.layout->cache == Cache::NvmeCopy ? 1 : plan.path.listingsPerNode;
    bill.add(plan.path.listing.meters, design.site().files().files() * nodes * listings, {purposes::listing});
    // A failure replaces one node, which copies again. Spot takes back a node, too, not the cluster.
    const double withReplacements = 1 + run.loss.failures / nodes;
    billPath(bill, plan.copyPath, run.copied, withReplacements, purposes::copy);
    if (plan.volumeLoad && design.rebuildsEachRun()) {
        bill.add(plan.volumeLoad->meters, withReplacements, {purposes::copy});
    }
}

void billCheckpoints(Bill& bill, const Design& design, const Run& run) {
    const CommonSaves& common = **design.saves;
    const bool onStorage = savesOnStorage(*design.context, *design.layout);
    const bool exported = onStorage && design.site().store.traits.exportsToS3;
    bill.add(design.durableSave().write.meters, common.saves, {purposes::checkpoints});
    bill.add(common.exportCharges, exported ? common.saves : 0, {purposes::checkpoints});
    bill.add(design.durableSave().restore.meters, run.loss.failures, {purposes::restarts});
    if (onStorage && design.rebuildsEachRun()) {
        bill.add(design.plan->exportSaves->meters, 1, {purposes::exporting});
    }
    if (!onStorage || exported || design.rebuildsEachRun()) {
        billStanding(bill, common.bucketStanding, purposes::checkpoints);
    }
}

void billArchive(Bill& bill, const Design& design, const Run& run) {
    const Archival& archival = *design.origin().archival;
    const Duration elapsed = run.timeline.elapsed();
    bill.add(archival.transition, 1, {purposes::archiving, CostKind::Access, Per::Once});
    bill.add(archival.monthly, archival.minimumStay / units::month - billedMonths(design.job(), elapsed),
             {purposes::minimumStay, CostKind::Storage, Per::Once});
    const bool eachRun = design.readsHomeEachRun();
    const Per per = eachRun ? Per::Run : Per::Once;
    // A restored copy is asked for in whole days.
    const Duration needed = (eachRun ? elapsed : run.preparation.elapsed()) - archival.restoreTime;
    bill.add(archival.restore, 1, {purposes::restore, CostKind::Access, per});
    bill.add(archival.restoredCopy, units::day * std::ceil(needed / units::day) / units::month,
             {purposes::restore, CostKind::Storage, per});
}

} // namespace

double billedMonths(const Job& job, Duration elapsed) {
    return std::max(job.usage.months, job.usage.runs() * (elapsed / units::month));
}

Bill fixedCharges(const Context& context, const Site& site, const Layout& layout, Duration rented,
                  Duration storageTime) {
    Bill bill = emptyBill(context);
    billGpus(bill, context, rented);
    if (layout.lifetime == Lifetime::PerRun && site.role == Role::Home) {
        billHomeForRun(bill, context, site, storageTime);
    } else {
        billOriginStorage(bill, *site.origin);
        billSiteStorage(bill, site, layout, storageTime);
    }
    billOriginPreparation(bill, context, *site.origin);
    billLoading(bill, context, site, layout);
    return bill;
}

Bill originCharges(const Context& context, const Origin& origin, Duration rented) {
    Bill bill = emptyBill(context);
    billGpus(bill, context, rented);
    billOriginStorage(bill, origin);
    billOriginPreparation(bill, context, origin);
    return bill;
}

Bill copyCharges(const Context& context, const Site& site, const Layout& layout, Duration storageTime) {
    Bill bill = emptyBill(context);
    billSiteStorage(bill, site, layout, storageTime);
    billLoading(bill, context, site, layout);
    return bill;
}

Bill billOf(const Design& design, const Run& run) {
    const Timeline& timeline = run.timeline;
    Bill bill = fixedCharges(*design.context, design.site(), *design.layout, timeline.rented(),
                             timeline.elapsed() - timeline.timeIn(PhaseKind::Restore));
    billUse(bill, design, run);
    if (*design.saves) {
        billCheckpoints(bill, design, run);
    }
    if (design.origin().archival) {
        billArchive(bill, design, run);
    }
    if (bill.has("nat_gateway_data", Per::Run)) {
        bill.add({"network", "nat_gateway_hour", std::ceil(timeline.elapsed() / units::hour)}, 1,
                 {purposes::gateway});
    }
    return bill;
}

} // namespace stoker
