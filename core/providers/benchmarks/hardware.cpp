#include "core/providers/benchmarks/hardware.h"

#include "core/base/text.h"
#include "core/providers/aws/provider.h"
#include "core/providers/benchmarks/other_providers.h"
#include "core/scenario/layout.h"

#include <fmt/format.h>

namespace stoker::benchmarks {
namespace {

/// Each fact that had another value in the case's year or place, and the fact that holds that value.
std::vector<std::pair<const char*, const char*>> replacedFacts(const Benchmark& benchmark,
                                                               const Facts& facts) {
    const auto before = [&](std::string_view key) {
        return benchmark.year && *benchmark.year <= facts.number(key);
    };
    std::vector<std::pair<const char*, const char*>> replaced;
    if (before("benchmark.efs_slower_until")) {
        replaced.emplace_back("efs.read_latency", "benchmark.efs_slower_latency");
    }
    if (before("benchmark.efs_smaller_client_until")) {
        replaced.emplace_back("efs.client_rate", "benchmark.efs_smaller_client_rate");
    }
    if (before("benchmark.s3_cached_until") && benchmark.data.text("cache") == "server_warm") {
        replaced.emplace_back("s3.first_byte", "benchmark.s3_cached_first_byte");
    }
    // A managed service's servers are in no placement group of the user's.
    if (benchmark.clients.flag("cluster_placement_group") && benchmark.storage.text("service") == "ontap") {
        replaced.emplace_back("network.flow_rate", "benchmark.placement_flow_rate");
    }
    return replaced;
}

/// Of the drives in use, where the case rates none of them: the instance type's, or typical ones.
LocalDisks usualDrives(std::optional<double> drives, const Instance* known, Bytes perOperation,
                       const Facts& facts) {
    if (known != nullptr && known->disks.drives > 0) {
        const LocalDisks& all = known->disks;
        const double inUse = std::min(1.0, drives.value_or(all.drives) / all.drives);
        const ByteRate rate =
            all.rateConfidence == Confidence::Estimate ? all.readIops * perOperation : all.readRate;
        return {
            .readRate = rate * inUse, .readIops = all.readIops * inUse, .writeIops = all.writeIops * inUse};
    }
    const ByteRate rate = facts.rate("benchmark.drive_rate") * std::max(1.0, drives.value_or(1));
    return {.readRate = rate,
            .readIops = rate / perOperation,
            .writeIops = rate / perOperation * facts.number("job.nvme_write_share")};
}

/// Each figure that the case leaves out keeps its usual proportion to those that it gives.
LocalDisks drivesOfBenchmark(const Benchmark& benchmark, const Instance* known, const Facts& facts) {
    const Values storage = benchmark.storage.text("service") == "local_nvme" ? benchmark.storage : Values{};
    const double nodes = benchmark.clients.get<double>("nodes").value_or(1);
    const auto onEachNode = [&]<typename T>(std::string_view key, T otherwise) {
        return storage.get<T>(key).value_or(otherwise * nodes) / nodes;
    };
    const Bytes perOperation = facts.bytes("node.nvme_block") * facts.number("benchmark.drive_above_floor");
    const auto drives = storage.has("drives") ? std::optional(onEachNode("drives", 1.0)) : std::nullopt;
    const LocalDisks usual = usualDrives(drives, known, perOperation, facts);
    const Bytes usualPerOperation = usual.readRate / usual.readIops;

    LocalDisks disks{.size = Bytes::unlimited(), .rateConfidence = Confidence::Sourced};
    const Frequency byRate = onEachNode("rated_read_bytes_per_second", usual.readRate) / usualPerOperation;
    disks.readIops = onEachNode("rated_read_iops", byRate / units::perSecond) * units::perSecond;
    disks.readRate = onEachNode("rated_read_bytes_per_second", disks.readIops * usualPerOperation);
    disks.writeIops = onEachNode("rated_write_iops",
                                 disks.readIops * (usual.writeIops / usual.readIops) / units::perSecond) *
                      units::perSecond;
    disks.writeRate = onEachNode("rated_write_bytes_per_second",
                                 disks.readRate * std::min(1.0, disks.writeIops / disks.readIops));
    return disks;
}

/// A baseline and its peak, of which a case may give either, both or none.
template <typename T>
std::pair<T, T> baselineAndPeak(const Values& clients, std::string_view baseline, std::string_view peak,
                                std::pair<T, T> usual) {
    if (!clients.has(baseline) && !clients.has(peak)) {
        return {usual.first, std::max(usual.first, usual.second)};
    }
    const T steady = clients.has(baseline) ? clients.at<T>(baseline) : clients.at<T>(peak);
    return {steady, std::max(steady, clients.get<T>(peak).value_or(steady))};
}

void describeNetwork(Instance& node, const Values& clients) {
    const ByteRate oneInterface = node.ipNetwork < node.network ? node.ipNetwork : ByteRate::unlimited();
    const auto [baseline, peak] = baselineAndPeak<ByteRate>(
        clients, "nic_bytes_per_second", "nic_burst_bytes_per_second", {node.network, node.networkBurst});
    const auto credits = statedCredits(clients, "nic_burst_credits");
    node.network = credits == Credits::Available ? peak : baseline;
    node.ipNetwork =
        std::min(node.network, clients.get<ByteRate>("nic_ip_bytes_per_second").value_or(oneInterface));
    node.networkBurst = credits || node.ipNetwork < node.network ? node.network : peak;
}

void describeVolumeLimits(Instance& node, const Values& clients) {
    const auto [rate, peakRate] = baselineAndPeak<ByteRate>(
        clients, "ebs_bytes_per_second", "ebs_burst_bytes_per_second", {node.volumeRate, {}});
    const auto [iops, peakIops] = baselineAndPeak<double>(clients, "ebs_iops", "ebs_burst_iops",
                                                          {node.volumeIops / units::perSecond, 0});
    node.volumeRate = rate;
    node.volumeRateBurst = peakRate > rate ? peakRate / rate : 1;
    node.volumeIops = iops * units::perSecond;
    node.volumeIopsBurst = peakIops > iops ? peakIops / iops : 1;
}

} // namespace

bool isCopyTool(std::string_view client) {
    return client == "aws_cli" || client == "crt" || client == "s5cmd";
}

bool isBucket(const Values& storage) {
    const auto* service = findTerm<ServiceInfo>(storage.text("service"));
    return service != nullptr && service->kind == ServiceKind::ObjectStore;
}

bool isBlockDevice(const Values& storage) {
    return isAnyOf(storage.text("service"), {"ebs", "local_nvme", "hyperdisk", "managed_disk"});
}

std::optional<Credits> statedCredits(const Values& values, std::string_view key) {
    if (!values.has(key)) {
        return std::nullopt;
    }
    return values.text(key) == "available" ? Credits::Available : Credits::Spent;
}

std::string_view objectClientOf(const Benchmark& benchmark) {
    const std::string_view client = benchmark.storage.text("client");
    const auto* known = findTerm<Client>(client);
    const bool mountsFiles = known != nullptr && !known->readsObjects;
    return mountsFiles && (isBucket(benchmark.origin) || isBucket(benchmark.destination)) ? "aws_cli"
                                                                                          : client;
}

std::optional<Catalog> catalogOfBenchmark(const Benchmark& benchmark, const Catalog& catalog) {
    std::vector<Fact> changed;
    for (const auto& [key, other] : replacedFacts(benchmark, Facts(catalog.facts, ""))) {
        changed.emplace_back(*catalog.facts.find(other)).key = key;
    }
    const auto state = [&](const char* key, const auto& value) {
        if (value) {
            changed.push_back({.key = key, .value = *value, .low = *value, .high = *value});
        }
    };
    state("efs.read_metering", benchmark.storage.get<double>("read_metering_ratio"));
    state("fsx_lustre.stripe_size", benchmark.storage.get<Bytes>("stripe_size_bytes"));
    state("azure.receiving",
          benchmark.clients.text("nic_limit") == "both" ? std::optional(1.0) : std::nullopt);
    if (changed.empty()) {
        return std::nullopt;
    }
    Catalog own = catalog;
    for (Fact& fact : changed) {
        own.facts.set(std::move(fact));
    }
    return own;
}

Instance nodeOfBenchmark(const Benchmark& benchmark, const Catalog& catalog, const Facts& facts) {
    const Values& clients = benchmark.clients;
    const Instance* known = catalog.instance(clients.text("instance_type"));
    const bool inCloud = cloudOf(benchmark) != nullptr;
    const ByteRate usual = facts.rate(inCloud ? "benchmark.network" : "benchmark.own_network");
    Instance node = known != nullptr ? *known
                                     : Instance{.vcpus = static_cast<int>(facts.number("benchmark.vcpus")),
                                                .memory = facts.bytes("benchmark.memory"),
                                                .network = usual,
                                                .ipNetwork = ByteRate::unlimited(),
                                                .hostToGpu = ByteRate::unlimited()};
    constexpr double mostThreads = 1e6;
    node.provider = cloudOf(benchmark);
    node.vcpus = static_cast<int>(
        std::clamp(clients.get<double>("cpu_threads").value_or(node.vcpus), 1.0, mostThreads));
    node.memory = clients.get<Bytes>("memory_bytes").value_or(node.memory);

    describeNetwork(node, clients);
    describeVolumeLimits(node, clients);
    // The case shows that the node can use its client.
    node.storageOverRdma = true;
    node.gpuDirectStorage = true;
    node.disks = drivesOfBenchmark(benchmark, known, facts);
    return node;
}

} // namespace stoker::benchmarks
