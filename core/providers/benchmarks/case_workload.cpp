#include "core/providers/benchmarks/case_workload.h"

#include "core/base/text.h"
#include "core/providers/benchmarks/hardware.h"

#include <cmath>

namespace stoker::benchmarks {
namespace {

Activity activityOf(const Benchmark& benchmark) {
    const Activity stated = *named<Activity>(benchmark.data.text("operation"));
    const bool copies = benchmark.origin.has("service") || benchmark.destination.has("service");
    if (stated == Activity::Copy && !copies) {
        return Activity::Read;
    }
    const bool movesData = stated == Activity::Read || stated == Activity::Write;
    return copies && movesData && benchmark.kind != "training" ? Activity::Copy : stated;
}

/// Whichever of count, size and total is missing follows from the others.
void describeFiles(Workload& work, const Benchmark& benchmark, double readers, const Facts& facts) {
    const Values& data = benchmark.data;
    auto total = data.get<Bytes>("total_bytes");
    auto count = data.get<double>("file_count");
    auto size = data.get<Bytes>("file_size_bytes");
    const auto sample = data.get<Bytes>("sample_size_bytes");
    if (const auto samples = benchmark.compute.get<double>("samples_per_epoch");
        samples && sample && !total) {
        total = *sample * *samples;
    }
    work.amountKnown = total > Bytes{} || (count && (size || work.activity >= Activity::List));
    if (!size && total && count) {
        size = *total / *count;
    } else if (!size && data.text("pattern") == "whole_file") {
        size = sample ? sample : data.get<Bytes>("request_size_bytes");
    }
    if (!size && total && benchmark.kind != "training") {
        size = *total / readers;
    }
    // An empty file still takes its round trips.
    const Bytes each = std::max(units::byte, size.value_or(facts.bytes("benchmark.file_size")));
    if (total > Bytes{}) {
        count = std::max(1.0, *total / each);
    }
    constexpr double plentyEach = 16;
    work.files = SizeHistogram::uniform(count.value_or(readers * plentyEach),
                                        total > Bytes{} ? std::min(each, *total) : each);
}

double usualConcurrency(const Benchmark& benchmark, Activity activity, const Instance& node,
                        const Facts& facts) {
    const double nodes = benchmark.clients.get<double>("nodes").value_or(1);
    const double gpus =
        std::max(1.0, benchmark.compute.get<double>("count").value_or(node.gpus * nodes) / nodes);
    if (benchmark.kind == "training") {
        return gpus * facts.number("benchmark.workers_per_gpu");
    }
    if (benchmark.kind == "checkpoint") {
        return gpus;
    }
    if (benchmark.storage.text("client") == "sagemaker_file") {
        return facts.number("s3_clients.bulk_streams");
    }
    // A rate is mostly published as the best of a sweep, and a time for one plain command.
    return isTime(benchmark.metric) || activity >= Activity::Copy ? 1 : node.vcpus;
}

/// A copy tool spreads its connections over the objects, and over the parts of each.
void shareToolStreams(Workload& work, const Benchmark& benchmark, const Instance& node, const Facts& facts) {
    const std::string tool(objectClientOf(benchmark));
    const bool crt = tool == "crt";
    const double streams = crt ? std::max(facts.number("s3_tools.aws_cli_streams"),
                                          node.ipNetwork / facts.rate("s3_tools.crt_rate_per_stream"))
                               : facts.number("s3_tools." + tool + "_streams");
    const double asked = benchmark.clients.get<double>("concurrency_per_node").value_or(streams);
    const double objects = std::min(asked, std::ceil(work.files.files() / work.readers.nodes));
    work.readers.inFlightPerNode = objects;
    work.settings.partsInFlight = tool == "s5cmd" ? std::max(facts.number("s3_tools.s5cmd_parts"),
                                                             asked < streams ? asked / objects : 1)
                                                  : std::max(streams, asked) / objects;
}

Sync syncOf(const Values& data) {
    constexpr std::array<std::string_view, 5> words{"", "never", "at_end", "each_file", "each_request"};
    return static_cast<Sync>(std::ranges::find(words, data.text("sync")) - words.begin());
}

double mirrorsOf(const Values& storage) {
    if (storage.text("raid") == "raid1") {
        return storage.get<double>("drives").value_or(2);
    }
    return storage.text("raid") == "raid10" ? 2 : 1;
}

ClientSettings clientSettingsOf(const Benchmark& benchmark, Activity activity, const Facts& facts) {
    const Values& storage = benchmark.storage;
    const std::string_view client = storage.text("client");
    ClientSettings settings{
        .inOrder = benchmark.data.text("pattern") != "random",
        .direct = benchmark.data.flag("direct_io"),
        .sync = syncOf(benchmark.data),
        .callSize = benchmark.data.get<Bytes>("request_size_bytes"),
        .directories = benchmark.data.get<double>("directory_count"),
        .partSize = storage.get<Bytes>("part_size_bytes"),
        .connections = storage.get<double>("connections"),
        .largestRequest = storage.get<Bytes>(activity == Activity::Read ? "rsize_bytes" : "wsize_bytes"),
        .readAhead = storage.get<Bytes>("read_ahead_bytes"),
        .tlsTunnel = storage.flag("tls") && client == "nfs",
        .asyncExport = storage.text("export") == "async",
        .fileSystem = storage.text("file_system"),
        .mirrors = mirrorsOf(storage)};
    if (benchmark.kind != "training" && isBucket(storage) && activity != Activity::List) {
        settings.directories = settings.directories.value_or(1);
    }
    // Windows, where most SMB benchmarks run, opens several channels by default.
    if (!settings.connections && client == "smb") {
        settings.connections = facts.number("fsx_windows.smb_channels");
    }
    if (storage.has("nfs_version")) {
        settings.tripsPerOpen = facts.number(
            storage.text("nfs_version") == "3" ? "files.nfs3_trips_per_open" : "files.nfs4_trips_per_open");
    }
    if (!settings.readAhead && client == "nfs" && benchmark.year &&
        *benchmark.year <= facts.number("benchmark.long_read_ahead_until")) {
        settings.readAhead = facts.bytes("benchmark.long_read_ahead");
    }
    return settings;
}

/// Whether each request makes its own way to the storage, with nothing fetching ahead or writing behind.
bool goesByRequest(const Benchmark& benchmark, const Workload& work) {
    const Values& data = benchmark.data;
    if (work.activity >= Activity::Copy) {
        return false;
    }
    if (!work.settings.inOrder) {
        return true;
    }
    if (benchmark.storage.text("client") == "sdk") {
        const bool ranged =
            data.text("pattern") != "whole_file" || work.files.files() < work.readers.inFlight();
        return ranged && (work.settings.callSize || benchmark.storage.has("part_size_bytes"));
    }
    return !isBucket(benchmark.storage) &&
           (data.flag("direct_io") || isAnyOf(benchmark.storage.text("client"), {"lustre_gds", "librbd"}) ||
            (work.activity == Activity::Write && data.text("sync") == "each_request"));
}

Bytes requestSizeOf(const Benchmark& benchmark, const Workload& work, const Facts& facts) {
    const Values& storage = benchmark.storage;
    const Bytes usual =
        work.settings.inOrder
            ? storage.get<Bytes>("stripe_size_bytes").value_or(facts.bytes("files.largest_request"))
            : benchmark.data.get<Bytes>("sample_size_bytes").value_or(facts.bytes("node.nvme_block"));
    return std::min(work.files.meanSize(),
                    work.settings.callSize.value_or(storage.get<Bytes>("part_size_bytes").value_or(usual)));
}

} // namespace

Workload workloadOf(const Benchmark& benchmark, const Instance& node, const Facts& facts) {
    const Values& data = benchmark.data;
    Workload work{.activity = activityOf(benchmark)};
    work.settings = clientSettingsOf(benchmark, work.activity, facts);
    const double depth = benchmark.clients.get<double>("queue_depth").value_or(1);
    const auto stated = benchmark.clients.get<double>("concurrency_per_node");
    const double concurrency = stated.value_or(benchmark.clients.has("queue_depth")
                                                   ? depth
                                                   : usualConcurrency(benchmark, work.activity, node, facts));
    work.workersPerNode = std::max(1.0, concurrency / depth);
    work.readers = {benchmark.clients.get<double>("nodes").value_or(1), concurrency};
    describeFiles(work, benchmark, work.workersPerNode * work.readers.nodes, facts);
    const bool shared = data.text("sharing") == "same_data" && work.activity != Activity::Write;

    if (goesByRequest(benchmark, work)) {
        work.request = requestSizeOf(benchmark, work, facts);
        const bool writtenBehind = work.activity == Activity::Write && !data.flag("direct_io") &&
                                   data.text("sync") != "each_request" && !isBucket(benchmark.storage);
        work.settings.unbuffered = !writtenBehind;
        work.readers.inFlightPerNode *= writtenBehind ? facts.number("benchmark.write_back_depth") : 1;
    } else if (isCopyTool(objectClientOf(benchmark)) && work.activity != Activity::List) {
        shareToolStreams(work, benchmark, node, facts);
        work.workersPerNode = 1;
    } else {
        // A buffered call returns before the next is made, whatever the queue's depth.
        work.readers.inFlightPerNode =
            benchmark.storage.text("client") == "sdk" ? concurrency : work.workersPerNode;
        if (data.text("pattern") == "whole_file" && work.amountKnown && !shared && !data.has("run_seconds") &&
            benchmark.storage.text("client") != "sdk") {
            work.readers.inFlightPerNode =
                std::min(work.readers.inFlightPerNode, std::ceil(work.files.files() / work.readers.nodes));
        }
    }
    work.readersOfEachByte = shared ? work.readers.nodes * work.workersPerNode : 1;
    return work;
}

} // namespace stoker::benchmarks
