#include "core/advice/findings/prescriptions.h"

#include "core/advice/findings/cure.h"
#include "core/base/format.h"

namespace stoker {
namespace {

Cure setting(std::string label, std::string key, Value value) {
    return {std::move(label), {{std::move(key), std::move(value)}}};
}

Cure choosing(std::string label, std::string key, std::string choice) {
    return setting(std::move(label), std::move(key), std::move(choice));
}

std::vector<Cure> forSlowReads(const Finding& finding) {
    const Cure pack = setting("Pack into shards", "layout.sharded", true);
    const Cure copy = choosing("Copy to NVMe", "layout.cache", "nvme_copy");
    const Cure cache = choosing("Cache on NVMe", "layout.cache", "nvme_cache");
    const Cure ownParts = choosing("Shuffle within each node", "training.shuffle", "per_node");
    const std::string& code = finding.code;
    if (code == "latency_bound") {
        return {setting("Tune the client", "layout.tuned", true), pack, copy};
    }
    if (code == "request_rate_bound" || code == "iops_bound" || code == "metadata_bound" ||
        code == "listing") {
        return {pack, copy};
    }
    if (code == "throughput_bound" || code == "client_limit_bound" || code == "instance_network_bound" ||
        code == "burst_credits") {
        return {copy, cache};
    }
    if (code == "read_charges") {
        return {pack, copy, ownParts};
    }
    if (code == "slow_warmup" || code == "cache_too_small") {
        return {ownParts};
    }
    return code == "staging" ? std::vector{cache} : std::vector<Cure>{};
}

std::vector<Cure> forStalls(const Checkpoints& checkpoints) {
    Cure background = choosing("Save asynchronously", "layout.checkpoint_mode", "async");
    if (checkpoints.mode) {
        background.inputs.set("checkpoint.mode", std::string("any"));
    }
    return {choosing("Let every node write", "checkpoint.writers", "all"), background,
            setting("Save every " + formatDuration(checkpoints.every * 2), "checkpoint.every",
                    checkpoints.every * 2)};
}

std::vector<Cure> standardCures(const Job& job, const Finding& finding) {
    if (finding.code == "checkpoint_stalls") {
        return forStalls(*job.checkpoints);
    }
    if (finding.code == "cross_region") {
        return {setting("Read a copy in " + job.region, "layout.copy_to_region", true),
                choosing("Run in " + job.dataset.region, "region", job.dataset.region)};
    }
    static const std::vector<std::pair<std::string_view, Cure>> byCode{
        {"nat_charges", choosing("Use a gateway endpoint", "network.s3_path", "gateway_endpoint")},
        {"cross_zone", setting("Keep the nodes in one zone", "network.other_zone_share", 0.0)},
        {"unused_block", choosing("Rent on demand", "compute.purchase", "on_demand")},
        {"only_copy", choosing("Keep the data in S3", "dataset.home", "s3")},
        {"checkpoint_not_durable", choosing("Save to S3", "layout.checkpoint_to", "s3")},
        {"idle_storage", choosing("Pay only for each run", "layout.lifetime", "per_run")},
        {"archive_fees", choosing("Keep it in Standard", "layout.home_class", "standard")},
        {"archive_idle_data", choosing("Use Infrequent Access", "layout.home_class", "infrequent_access")},
        {"lazy_load", setting("Preload", "layout.preload", true)},
        {"stock_client", setting("Tune the client", "layout.tuned", true)},
        {"stock_client", choosing("Mount with efs-utils", "layout.client", "efs_utils")},
        {"read_amplification", choosing("Read with the SDK", "layout.client", "sdk")},
        {"stale_files", choosing("Import changes", "storage.auto_import", "NEW_CHANGED_DELETED")}};
    std::vector<Cure> cures = forSlowReads(finding);
    for (const auto& [code, cure] : byCode) {
        if (code == finding.code) {
            cures.push_back(cure);
        }
    }
    return cures;
}

template <typename T>
void take(const Values& inputs, std::string_view key, T& member) {
    member = inputs.get<T>(key).value_or(member);
}

void changeCluster(Cluster& cluster, const Values& inputs, const Catalog& catalog) {
    if (inputs.has("compute.instance")) {
        cluster.instance = *catalog.instance(inputs.text("compute.instance"));
        cluster.nodes = std::ceil(cluster.gpus / cluster.instance.gpus);
    }
    if (inputs.has("compute.instance") || inputs.has("compute.purchase")) {
        cluster.purchase = Purchase::OnDemand;
        cluster.priceItem = cluster.instance.type;
    }
    take(inputs, "compute.usable_vcpus", cluster.usableVcpus);
}

} // namespace

std::vector<Cure> prescriptionsFor(const Inquiry& inquiry, const Finding& finding) {
    std::vector<Cure> cures = standardCures(inquiry.job(), finding);
    if (finding.cure) {
        cures.push_back(*finding.cure);
    }
    // The search has tried every other layout already.
    std::erase_if(cures, [&](const Cure& cure) {
        return (changesLayout(cure) && !inquiry.option().usersOwn) ||
               (cure.inputs.flag("layout.sharded") && !inquiry.job().goal.mayRepack);
    });
    return cures;
}

Job jobAfter(const Cure& cure, const Context& context) {
    const Values& inputs = cure.inputs;
    Job job = context.job();
    changeCluster(job.cluster, inputs, context.catalog());
    take(inputs, "region", job.region);
    take(inputs, "dataset.home", job.dataset.home);
    take(inputs, "network.other_zone_share", job.network.otherZoneShare);
    take(inputs, "training.workers_per_gpu", job.training.workersPerGpu);
    job.network.s3ThroughNat = job.network.s3ThroughNat && !inputs.has("network.s3_path");
    job.training.shuffle = named<Shuffle>(inputs.text("training.shuffle")).value_or(job.training.shuffle);
    if (const auto inFlight = inputs.get<double>("training.reads_in_flight_per_worker")) {
        job.training.readsInFlightPerWorker = inFlight;
    }
    if (job.checkpoints) {
        take(inputs, "checkpoint.every", job.checkpoints->every);
        job.checkpoints->oneWriter = job.checkpoints->oneWriter && !inputs.has("checkpoint.writers");
        if (inputs.has("checkpoint.mode")) {
            job.checkpoints->mode = named<CheckpointMode>(inputs.text("checkpoint.mode"));
        }
    }
    return job;
}

} // namespace stoker
