#include "core/providers/benchmarks/case_setup.h"

#include "core/providers/aws/terms.h"
#include "core/providers/benchmarks/hardware.h"
#include "core/providers/benchmarks/other_providers.h"
#include "core/providers/benchmarks/settings.h"
#include "core/storage/local.h"

#include <fmt/format.h>

namespace stoker::benchmarks {
namespace {

/// A benchmark has no bill.
const PriceBook& noPrices() {
    static const PriceBook prices;
    return prices;
}

std::string_view regionOf(const Benchmark& benchmark) {
    return benchmark.storage.has("region") ? benchmark.storage.text("region") : "us-east-1";
}

NetworkPath networkOf(const Benchmark& benchmark, const Catalog& catalog) {
    const bool otherZone = benchmark.storage.get<bool>("same_zone") == false;
    return {.extraRoundTrip =
                otherZone ? Facts(catalog.facts, "").time("network.cross_zone_round_trip") : Duration{}};
}

/// The clients that reach a service, the usual one first.
std::vector<const Client*> clientsReaching(const Values& described) {
    const std::string_view service = described.text("service");
    if (isBucket(described)) {
        return {&clients::sdk,       &aws::s3Connector, &aws::mountpoint, &aws::s3fs,  &aws::fastFile,
                &aws::sageMakerFile, &aws::awsCli,      &aws::crt,        &aws::s5cmd, &aws::otherFuse};
    }
    if (isBlockDevice(described)) {
        return {&clients::block};
    }
    if (service == "fsx_lustre" || service == "file_cache") {
        return {&clients::lustre, &aws::lustreEfa, &aws::lustreGds};
    }
    if (service == "efs" || service == "s3_files") {
        return {&clients::nfs, &aws::efsUtils};
    }
    return service == "fsx_windows" ? std::vector{&clients::smb}
                                    : std::vector{&clients::nfs, &clients::pnfs, &clients::smb};
}

Result<const Client*> clientAt(const Values& described, const Benchmark& benchmark, Activity activity) {
    if (isOfOtherProvider(described.text("service"))) {
        return clientOnOtherProvider(described);
    }
    const std::string_view word =
        isBucket(described) ? objectClientOf(benchmark) : benchmark.storage.text("client");
    const std::vector<const Client*> able = clientsReaching(described);
    if (const auto* stated = findTerm(word, able)) {
        return stated;
    }
    if (activity == Activity::Copy || word == aws::sageMakerFile.id) {
        return able.front();
    }
    return badInput("storage.client",
                    fmt::format("Stoker has no model of {} through {}.", described.text("service"), word),
                    fmt::format("Name a client of that service, such as {}.", able.front()->id));
}

bool isWarm(const Values& data) {
    return data.text("cache") == "server_warm" || data.text("cache") == "client_warm";
}

// A case states its caches in words. These give the shares that the words stand for in one pass.

double nodeHitsOf(const CaseSetup& setup, const Values& described, const Load& load) {
    const Values& data = setup.benchmark().data;
    const std::string_view state = data.text("cache");
    const bool ownCache = described.flag("data_cache");
    if (load.operation == Operation::Open && isBlockDevice(described)) {
        return state == "cold" ? 0 : 1;
    }
    if (!ownCache && (!load.io.client->pageCache || load.io.settings.direct)) {
        return 0;
    }
    // A timed run goes through its data again, and a cache on disk outlasts each pass.
    const bool loops = ownCache && data.has("run_seconds") && (state.empty() || state == "unknown");
    // Readers of the same bytes on one node fetch them once between them.
    const double sharers = std::max(1.0, setup.work().readersOfEachByte / load.readers.nodes);
    return state == "client_warm" || loops ? 1 : 1 - 1 / sharers;
}

double serverHitsOf(const CaseSetup& setup, const Load& load) {
    const Values& data = setup.benchmark().data;
    const Workload& work = setup.work();
    const bool fits = work.amountKnown && work.files.bytes() <= load.system->traits.serverCache;
    // Where nobody says otherwise, a benchmark reads what it has just written.
    const bool written = fits && data.text("cache") != "cold" && data.text("cache") != "exceeds_cache";
    return isWarm(data) || written ? 1 : 1 - 1 / std::min(work.readersOfEachByte, load.readers.nodes);
}

double coldShareOf(const CaseSetup& setup, const Values& described, const Load& load) {
    const Values& data = setup.benchmark().data;
    if (described.flag("loaded_from_s3") || isWarm(data)) {
        return 0;
    }
    const Bytes held = load.system->traits.holdsOnly.value_or(Bytes::unlimited());
    const double beyond = std::max(0.0, 1 - held / setup.work().files.bytes());
    return (isUntouched(described, data) ? 1 : beyond) /
           std::min(setup.work().readersOfEachByte, load.readers.nodes);
}

Hits hitsOf(const CaseSetup& setup, const Values& described, const Load& load) {
    const bool onDrives = described.flag("data_cache") && !load.io.client->pageCache;
    return {.node = nodeHitsOf(setup, described, load),
            .inMemory = onDrives ? 0.0 : 1.0,
            .servers = serverHitsOf(setup, load),
            .cold = coldShareOf(setup, described, load),
            .kept = onDrives ? 1.0 : 0.0};
}

} // namespace

CaseSetup::CaseSetup(const Benchmark& benchmark, const Catalog& catalog, Estimate estimate)
    : benchmark_(&benchmark), ownCatalog_(catalogOfBenchmark(benchmark, catalog)),
      environment_(regionOf(benchmark), networkOf(benchmark, catalog), ownCatalog_ ? *ownCatalog_ : catalog,
                   noPrices(), estimate),
      node_(nodeOfBenchmark(benchmark, catalog, environment_.facts())),
      work_(workloadOf(benchmark, node_, environment_.facts())),
      stored_(SizeHistogram::uniform(
          1, benchmark.storage.get<Bytes>("capacity_bytes").value_or(work_.files.bytes()))) {}

Result<StorageSystem> CaseSetup::systemOf(const Values& described, const Client* client) const {
    const Facts& facts = environment_.facts();
    if (described.text("service") == "local_nvme") {
        return nodeDrives(facts);
    }
    Contents contents{
        .holdings = {{described.text("service") == "efs" ? &stored_ : &work_.files}},
        .compressionRatio =
            benchmark_->data.flag("compressible") ? facts.number("benchmark.compression_ratio") : 1,
        .prefixes = std::max(work_.settings.directories.value_or(1), work_.readers.nodes),
        .nodes = work_.readers.nodes,
        .importedFromBucket = described.flag("linked_to_s3") || described.has("loaded_from_s3")};
    return storeOfBenchmark(described, *benchmark_, std::move(contents), client, node_, facts);
}

Result<Load> CaseSetup::loadOn(const Values& described, Operation operation) {
    const auto client = clientAt(described, *benchmark_, work_.activity);
    auto system = client.and_then([&](const Client* each) { return systemOf(described, each); });
    if (!system) {
        return failure(system);
    }
    Load load{.system = &systems_.emplace_back(std::move(*system)),
              .operation = operation,
              .io = {.files = &work_.files,
                     .randomRequest = work_.request,
                     .client = *client,
                     .bulk = isCopyTool((*client)->id),
                     .brief = true,
                     .node = &node_,
                     .workers = work_.workersPerNode,
                     .readsPerWorker = std::max(1.0, work_.readers.inFlightPerNode / work_.workersPerNode),
                     .settings = work_.settings},
              .readers = work_.readers,
              .opensFiles = benchmark_->data.get<bool>("open_timed").value_or(true),
              .corrections = {.credits = statedCredits(described, "burst_credits")}};
    load.hits = hitsOf(*this, described, load);
    return load;
}

bool isUntouched(const Values& described, const Values& data) {
    const auto loaded = described.get<bool>("loaded_from_s3");
    return loaded != true && !isWarm(data) && (loaded == false || data.text("cache") == "cold");
}

} // namespace stoker::benchmarks
