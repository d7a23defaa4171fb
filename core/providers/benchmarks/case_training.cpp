#include "core/providers/benchmarks/case_training.h"

#include "core/providers/benchmarks/hardware.h"
#include "core/training/simulation/evaluation.h"

namespace stoker::benchmarks {
namespace {

const Profile* profileOfModel(const Benchmark& benchmark, const Environment& environment) {
    const auto rows =
        environment.facts().table("benchmark.profiles", "model", benchmark.compute.text("model"));
    return rows.empty() ? nullptr : environment.catalog().profile(rows.front().get<std::string>("profile"));
}

/// Of one accelerator. One of which nothing is known never holds the storage back.
Frequency cataloguedRate(const Profile* profile, const Accelerator* gpu, const Catalog& catalog) {
    constexpr Frequency boundless = 1e12 * units::perSecond;
    if (profile == nullptr || gpu == nullptr) {
        return boundless;
    }
    if (const auto& model = profile->languageModel) {
        return model->tokensOn(*gpu) / model->tokensPerSample;
    }
    const auto rate = catalog.rateOf(*profile, *gpu);
    return rate ? rate->samples() : boundless;
}

Bytes sampleSizeOf(const Benchmark& benchmark, const Workload& work, const Profile* profile) {
    if (const auto size = benchmark.data.get<Bytes>("sample_size_bytes")) {
        return *size;
    }
    if (const auto samples = benchmark.compute.get<double>("samples_per_epoch");
        samples && work.amountKnown) {
        return work.files.bytes() / *samples;
    }
    const bool packed = profile != nullptr && benchmark.data.text("pattern") == "sequential";
    return packed ? std::min(profile->sampleSize, work.operationSize()) : work.operationSize();
}

Training trainingOfCase(const CaseSetup& setup, const Load& load, const Profile* profile, double gpus) {
    const Values& compute = setup.benchmark().compute;
    const Catalog& catalog = setup.environment().catalog();
    const auto stated = compute.get<double>("unstarved_samples_per_second");
    const std::string_view origin = compute.text("unstarved_rate_origin");
    Training loop{
        .epochs = std::max(1.0, compute.get<double>("epochs").value_or(1)),
        .samplesPerGpu = stated ? *stated / gpus * units::perSecond
                                : cataloguedRate(profile,
                                                 catalog.accelerator(compute.has("gpu") ? compute.text("gpu")
                                                                                        : setup.node().gpu),
                                                 catalog),
        .batchSize = compute.get<double>("batch_size").value_or(profile != nullptr ? profile->batchSize : 1),
        .stepHandover = origin == "declared_step_time" ? std::nullopt : std::optional(Duration{}),
        .workersPerGpu = load.io.workers * load.readers.nodes / gpus,
        .readsInFlightPerWorker = load.readers.inFlightPerNode / load.io.workers,
        .shuffle =
            setup.benchmark().data.text("sharing") == "same_data" ? Shuffle::Global : Shuffle::PerNode};
    if (profile != nullptr && !compute.flag("emulated")) {
        // A run that decoded real data at this rate shows that decoding is no slower.
        const bool decodedSo = origin == "local_disk_run_in_source" || origin == "best_run_in_source";
        const Duration shown = load.io.cores().count * load.readers.nodes / (loop.samplesPerGpu * gpus);
        loop.cpuTimePerSample =
            decodedSo ? std::min(profile->cpuTimePerSample, shown) : profile->cpuTimePerSample;
    }
    return loop;
}

Job jobOfCase(const CaseSetup& setup, const Load& load) {
    const Benchmark& benchmark = setup.benchmark();
    const Workload& work = setup.work();
    const Profile* profile = profileOfModel(benchmark, setup.environment());
    const double nodes = load.readers.nodes;
    const double gpus =
        std::max(1.0, benchmark.compute.get<double>("count").value_or(setup.node().gpus * nodes));
    return {.region = std::string(setup.environment().region()),
            .dataset = {.files = work.files,
                        .sampleSize = sampleSizeOf(benchmark, work, profile),
                        .access = load.io.isRandom() ? Access::Random : Access::WholeFile,
                        .requestSize = work.request},
            .cluster = {.instance = setup.node(),
                        .gpus = gpus,
                        .nodes = nodes,
                        .usableVcpus = static_cast<double>(setup.node().vcpus)},
            .training = trainingOfCase(setup, load, profile, gpus),
            .network = setup.environment().network()};
}

Layout layoutOfCase(const CaseSetup& setup, const Values& described, const Load& load) {
    const Values& data = setup.benchmark().data;
    const std::string_view state = data.text("cache");
    const bool ownCache = described.flag("data_cache");
    Layout layout{.client = load.io.client,
                  .cache = ownCache ? Cache::NvmeCache : Cache::Memory,
                  .preload = !isUntouched(described, data)};
    const bool missesAlways = state == "client_cold" || state == "exceeds_cache" || state == "server_warm";
    if (missesAlways || (!ownCache && load.io.settings.direct)) {
        layout.cacheSize = Bytes{};
    } else if (ownCache || (state == "client_warm" && load.io.client->pageCache)) {
        layout.cacheSize = setup.work().files.bytes();
    }
    return layout;
}

/// In File mode, training reads the copy that was made before it started.
const Values& storageReadIn(const Benchmark& benchmark) {
    static const Values trainingVolume{{"service", std::string("ebs")}};
    if (benchmark.storage.text("client") != "sagemaker_file" || !isBucket(benchmark.storage)) {
        return benchmark.storage;
    }
    return benchmark.destination.has("service") ? benchmark.destination : trainingVolume;
}

} // namespace

Result<CaseRun> runTrainingCase(CaseSetup& setup) {
    const Benchmark& benchmark = setup.benchmark();
    const Values& described = storageReadIn(benchmark);
    return setup.loadOn(described, Operation::Read).map([&](const Load& load) {
        const Environment& environment = setup.environment();
        const std::string_view state = benchmark.data.text("cache");
        // Caches that start warm are those of a job that has run one epoch more.
        const bool warm = state == "server_warm" || state == "client_warm";
        Job job = jobOfCase(setup, load);
        job.training.epochs += warm ? 1 : 0;

        training::ExistingSystem existing{.settings = load.io.settings, .credits = load.corrections.credits};
        if (warm || state == "exceeds_cache") {
            existing.serverHits = warm ? 1 : 0;
        }
        const training::Context context(job, environment.catalog(), environment.prices(),
                                        environment.facts().estimate());
        const Timeline timeline =
            training::timelineOn(context, *load.system, layoutOfCase(setup, described, load), existing);

        CaseRun run{.sampleSize = job.dataset.sampleSize};
        std::ranges::copy_if(timeline.phases(), std::back_inserter(run.epochs), [&](const Phase& phase) {
            return phase.epochs > 0 && (!warm || phase.kind != PhaseKind::FirstEpoch);
        });
        Duration time;
        double epochs = 0;
        for (const Phase& phase : run.epochs) {
            time += phase.duration;
            epochs += phase.epochs;
        }
        run.rate = load.io.operationsPerPass() * epochs / time;
        run.latency = load.readers.inFlight() / run.rate;
        const Phase longest = std::ranges::max(run.epochs, {}, &Phase::duration);
        run.limit = longest.limit;
        run.basis = longest.basis;
        return run;
    });
}

} // namespace stoker::benchmarks
