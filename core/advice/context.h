#pragma once

#include "core/model/cache.h"
#include "core/scenario/job.h"

#include <map>
#include <memory>
#include <set>
#include <string>

namespace stoker {

struct CommonSaves;

/// What every evaluation of one job shares. It remembers results, so each thread needs its own.
class Context {
public:
    Context(const Job& job, const Catalog& catalog, const PriceBook& prices,
            Outlook outlook = Outlook::Likely, std::set<const Fact*>* usedFacts = nullptr);

    [[nodiscard]] const Job& job() const { return *job_; }
    [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
    [[nodiscard]] const PriceBook& prices() const { return *prices_; }
    [[nodiscard]] const Facts& facts() const { return facts_; }

    [[nodiscard]] const Instance& node() const { return job_->cluster.instance; }
    [[nodiscard]] double nodes() const { return job_->cluster.nodes; }
    [[nodiscard]] double gpusPerNode() const { return job_->cluster.gpus / nodes(); }
    [[nodiscard]] double workersPerNode() const { return job_->training.workersPerGpu * gpusPerNode(); }
    /// The cores that decode: a worker uses one.
    [[nodiscard]] double decodersPerNode() const {
        return std::min(workersPerNode(), job_->cluster.usableVcpus);
    }
    /// The CPU instance that packs and loads data on AWS.
    [[nodiscard]] const Instance& stagingNode() const { return *stagingNode_; }

    [[nodiscard]] Duration computePerEpoch() const { return computePerEpoch_; }
    [[nodiscard]] Duration computeTime() const { return computePerEpoch_ * job_->training.epochs; }
    [[nodiscard]] Duration decodePerEpoch() const;
    /// No storage can make an epoch faster.
    [[nodiscard]] Duration fastestEpoch() const { return std::max(computePerEpoch_, decodePerEpoch()); }

    [[nodiscard]] Duration horizon() const { return units::month * job_->usage.months; }
    [[nodiscard]] Duration runInterval() const { return units::month / job_->usage.runsPerMonth; }
    /// The share of the data that is new to each run.
    [[nodiscard]] double changedPerRun() const;

    /// The price item for transfer into the job's region.
    [[nodiscard]] std::string_view crossRegionItem() const { return crossRegionItem_; }

    [[nodiscard]] double steadyHits(const CacheSetup& cache) const;
    [[nodiscard]] const std::vector<EpochGroup>& warming(const CacheSetup& cache) const;
    /// Where `commonSaves` keeps its result.
    [[nodiscard]] std::shared_ptr<const CommonSaves>& rememberedSaves() const { return saves_; }

private:
    const Job* job_;
    const Catalog* catalog_;
    const PriceBook* prices_;
    Facts facts_;
    const Instance* stagingNode_;
    Duration computePerEpoch_;
    std::string crossRegionItem_;
    mutable std::map<CacheSetup, double> steadyHits_;
    mutable std::map<CacheSetup, std::vector<EpochGroup>> warming_;
    mutable std::shared_ptr<const CommonSaves> saves_;
};

} // namespace stoker
