#include "core/providers/benchmarks/case_run.h"

#include "core/evaluation/checkpoint_load.h"
#include "core/providers/benchmarks/case_training.h"
#include "core/providers/benchmarks/hardware.h"

#include <cmath>
#include <limits>

namespace stoker::benchmarks {
namespace {

/// A case that gives neither a length nor an amount is over before any credits are.
Amount amountOf(const CaseSetup& setup) {
    const auto timed = setup.benchmark().data.get<Duration>("run_seconds");
    if (!timed && setup.work().amountKnown) {
        return {setup.work().operationsPerPass()};
    }
    return {std::numeric_limits<double>::infinity(), timed.value_or(units::minute)};
}

CaseRun caseRunOf(const CaseSetup& setup, const Transfer& transfer, const Readers& readers,
                  const Leg& operation) {
    const Workload& work = setup.work();
    const Frequency rate = transfer.rate / work.operationSize();
    const bool startsCommand =
        objectClientOf(setup.benchmark()) == "aws_cli" && amountOf(setup).longest == Duration::unlimited();
    const Duration start =
        startsCommand ? setup.environment().facts().time("s3_tools.aws_cli_start") : Duration{};
    return {.rate = rate * (transfer.duration / (transfer.duration + start)),
            .latency = readers.inFlight() / rate,
            .skew = operation.roundTrips * -std::expm1(-operation.spread * operation.spread / 2),
            .limit = transfer.limit,
            .basis = transfer.basis,
            .sampleSize =
                setup.benchmark().data.get<Bytes>("sample_size_bytes").value_or(work.operationSize())};
}

CaseRun runOneLoad(const CaseSetup& setup, Load load) {
    const Benchmark& benchmark = setup.benchmark();
    const Environment& environment = setup.environment();
    const bool movesData = load.operation == Operation::Read || load.operation == Operation::Write;
    if (load.operation == Operation::List) {
        load.readers = {1, std::min(load.readers.inFlight(),
                                    load.io.settings.directories.value_or(load.readers.inFlight()))};
    }
    if (movesData && benchmark.data.text("target") == "gpu_memory" && !load.io.client->straightToGpu &&
        !benchmark.storage.flag("rdma")) {
        load.ownWork.streaming = load.io.bytes() / environment.facts().rate("benchmark.host_copy_rate");
    }
    const bool checkpoint = movesData && benchmark.kind == "checkpoint";
    if (checkpoint) {
        load = asCheckpoint(load, environment.facts(), load.readers.inFlight() == 1);
    }
    const auto run = checkpoint ? runCheckpoint : runLoad;
    return caseRunOf(setup, run(environment, load, amountOf(setup), CreditBalance::ofNewSystem()),
                     load.readers, operationOf(environment, load));
}

Result<CaseRun> runCopyCase(CaseSetup& setup) {
    const Benchmark& benchmark = setup.benchmark();
    const Environment& environment = setup.environment();
    const bool inward = benchmark.origin.has("service");
    const auto reading = setup.loadOn(inward ? benchmark.origin : benchmark.storage, Operation::Read);
    const auto writing = setup.loadOn(inward ? benchmark.storage : benchmark.destination, Operation::Write);
    if (!reading || !writing) {
        return failure(reading ? writing : reading);
    }
    // With no tool of its own named, a linked file system fetches from its bucket itself.
    if (inward && isBucket(benchmark.origin) &&
        objectClientOf(benchmark) != benchmark.storage.text("client")) {
        if (const ReadPath path = readPathOf(environment, *writing); path.restoresInFlight > 0) {
            const Readers asking{1, benchmark.clients.has("concurrency_per_node")
                                        ? reading->readers.inFlight()
                                        : path.restoresInFlight};
            return caseRunOf(setup,
                             transferAlong(path.cold, reading->io.bytes(), asking, amountOf(setup),
                                           CreditBalance::ofNewSystem()),
                             asking, path.cold);
        }
    }
    return caseRunOf(setup,
                     runCopy(environment, *reading, *writing, amountOf(setup), CreditBalance::ofNewSystem()),
                     reading->readers, copyOperationOf(environment, *reading, *writing));
}

} // namespace

Result<CaseRun> runCase(CaseSetup& setup) {
    const Benchmark& benchmark = setup.benchmark();
    const Activity activity = setup.work().activity;
    if (activity == Activity::Copy) {
        return runCopyCase(setup);
    }
    if (benchmark.kind == "training" && activity == Activity::Read) {
        return runTrainingCase(setup);
    }
    constexpr std::array operations{Operation::Read, Operation::Write, Operation::Read, Operation::List,
                                    Operation::Open};
    return setup.loadOn(benchmark.storage, operations.at(static_cast<std::size_t>(activity)))
        .map([&](Load load) { return runOneLoad(setup, std::move(load)); });
}

} // namespace stoker::benchmarks
