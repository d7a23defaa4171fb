#pragma once

#include "core/advice/cost.h"
#include "core/model/phase.h"
#include "core/scenario/job.h"
#include "core/storage/finding.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace stoker {

/// How busy one resource on the read path is in the last epoch.
struct ResourceUse {
    std::string name;
    Limit limit = Limit::Throughput;
    std::string capacity; ///< Such as "1.2 GB/s" or "5,500/s".
    double utilization = 0;
};

/// One box of the tier diagram, and the arrow that leaves it.
struct Tier {
    std::string role;    ///< "Durable", "Shared", "Per node", "Loader" or "GPUs".
    std::string service; ///< A service's id, or "nvme", "memory", "loader" or "gpu".
    std::string title;
    std::string detail;
    std::string flow; ///< Above the arrow, such as "copy each run" or "1.6 GB/s"; empty on the last.
    std::string flowDetail;
};

struct RunFigures {
    Duration run; ///< The time for which the GPUs are rented.

    Duration elapsed;     ///< From creating the run's storage to deleting it.
    Duration preparation; ///< Paid once, before the first run: packing, and loading what is kept.
    Duration startup;
    Duration firstEpoch;
    Duration lastEpoch;
    double gpuUtilization = 0;
    ByteRate readRate; ///< Delivered to all GPUs in the last epoch.
    Duration latencyP50;
    Duration latencyP99;
    Limit bottleneck = Limit::Gpu;
    Bytes readFromStorage;    ///< In one run: what the nodes' own caches did not serve.
    double hitRatio = 0;      ///< Of the nodes' own caches in the last epoch.
    Duration checkpointPause; ///< Of one save.
    double readsInFlightPerWorker = 1;
};

/// Bounds that should hold the truth four times in five. Standing costs follow from what is ordered, and
/// have none.
struct Ranges {
    Range<Duration> run;
    Range<Duration> elapsed;
    Range<Duration> preparation;
    Range<Duration> startup;
    Range<Duration> firstEpoch;
    Range<Duration> lastEpoch;
    Range<Duration> checkpointPause;
    Range<Duration> latencyP50;
    Range<Duration> latencyP99;
    Range<ByteRate> readRate;
    Range<double> gpuUtilization;
    Range<Money> total;
    Range<Money> runCost;
    Range<Money> onceCost;
    /// For comparing options: without the doubt about the GPUs' own rate, which moves them all alike.
    Range<Money> totalAtLikelyGpuRate;
    Range<Duration> elapsedAtLikelyGpuRate;
};

/// Where the data lies under a layout, and how it gets there.
struct Placement {
    bool storageIsHome = false; ///< The layout's storage exists already and holds the original.
    /// The service that the layout's storage is filled from: the home, or the bucket of shards. Empty if
    /// nothing has to be loaded.
    std::string loadedFrom;
    bool linked = false; ///< The storage fetches from there itself; otherwise instances copy.
    double files = 0;    ///< As training reads them: the shards, if the layout packs.
    Bytes bytes;
    std::string stagingInstance; ///< The type that packs and copies.
    double packingInstances = 0;
    double loadingInstances = 0;
};

/// One layout, fully sized and evaluated.
struct Option {
    std::string id;
    std::string name;      ///< "Lustre Persistent 2 · 500 · 26,400 GiB"
    std::string shortName; ///< "Lustre", for a chart's axis; not unique.
    std::string sentence;  ///< What to build: "Pack the files into shards, keep them in S3, and ...".
    Layout layout;
    bool usersOwn = false;
    bool advisable = true;          ///< False if it is unsafe or obsolete; its first finding then says why.
    bool onFrontier = false;        ///< Nothing cheaper is as fast.
    std::vector<std::string> unmet; ///< Each part of the goal that it misses, as a sentence.
    std::string whyNot;             ///< Why it lost; empty for the recommended option.
    bool calibrated = true;         ///< Published measurements back its storage service.
    Placement placement;
    RunFigures figures;
    Ranges ranges;
    std::vector<Phase> preparation; ///< Once, before the first run.
    std::vector<Phase> phases;      ///< Of one run, in order.
    std::vector<ResourceUse> resources;
    std::vector<Tier> tiers;
    Cost cost;
    std::vector<Finding> findings; ///< The gravest first.

    [[nodiscard]] bool meetsGoal() const { return unmet.empty(); }
    /// Whether it could be recommended.
    [[nodiscard]] bool isEligible() const { return meetsGoal() && advisable && cost.totals; }
};

struct RuledOut {
    std::string service;
    std::string reason;
};

/// The whole answer. The window, the command line, reports and deployment files all read this one value.
struct Advice {
    Job job;
    std::string priceVersion;
    std::string pricesAsOf;
    std::optional<std::string> recommended; ///< An option's id; empty if nothing meets the goal.
    std::string headline;                   ///< The answer in a sentence.
    std::string subline;                    ///< What it rests on, or what to relax.
    std::vector<Option> options;            ///< Best first.
    std::vector<RuledOut> ruledOut;
    std::size_t candidatesEvaluated = 0;

    [[nodiscard]] const Option* option(std::string_view id) const {
        const auto found = std::ranges::find(options, id, &Option::id);
        return found == options.end() ? nullptr : &*found;
    }
    /// The layout that the user marked as today's, if any.
    [[nodiscard]] const Option* today() const {
        const auto found =
            std::ranges::find_if(options, [](const Option& each) { return each.layout.current; });
        return found == options.end() ? nullptr : &*found;
    }
};

} // namespace stoker
