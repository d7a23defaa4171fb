#pragma once

#include "core/evaluation/environment.h"
#include "core/model/cache.h"

#include <map>
#include <memory>
#include <set>
#include <string>

namespace stoker::training {

struct CommonCheckpointWrites;
struct ExistingStorage;
struct KnownForms;

/// One training job in its environment: what every evaluation of it shares. It remembers results, so each
/// thread needs its own.
class Context : public Environment {
public:
    Context(const Job& job, const Catalog& catalog, const PriceBook& prices,
            Estimate estimate = Estimate::Likely, std::set<const Fact*>* usedFacts = nullptr);

    [[nodiscard]] const Job& job() const { return *job_; }
    [[nodiscard]] const Cluster& cluster() const { return job_->cluster; }

    [[nodiscard]] const Instance& node() const { return job_->cluster.instance; }
    [[nodiscard]] double nodes() const { return job_->cluster.nodes; }
    [[nodiscard]] double gpusPerNode() const { return job_->cluster.gpus / nodes(); }
    [[nodiscard]] double workersPerNode() const { return job_->training.workersPerGpu * gpusPerNode(); }
    /// The cores that decode: a worker uses one.
    [[nodiscard]] double decodersPerNode(double takenByClient = 0) const {
        return std::min(
            {workersPerNode(), job_->cluster.usableVcpus, std::max(1.0, node().vcpus - takenByClient)});
    }

    [[nodiscard]] Duration computePerEpoch() const { return computePerEpoch_; }
    [[nodiscard]] Duration computeTime() const { return computePerEpoch_ * job_->training.epochs; }
    [[nodiscard]] Duration decodePerEpoch() const;
    [[nodiscard]] Duration handoverPerEpoch() const { return handoverPerEpoch_; }
    /// No storage can make an epoch faster.
    [[nodiscard]] Duration fastestEpoch() const {
        return std::max(computePerEpoch_ + handoverPerEpoch_, decodePerEpoch());
    }

    [[nodiscard]] Duration fastestRun() const {
        return fastestEpoch() * job_->training.epochs + cluster().billedSetup;
    }

    [[nodiscard]] Duration horizon() const { return units::month * job_->usage.months; }
    [[nodiscard]] Duration runInterval() const { return units::month / job_->usage.runsPerMonth; }
    /// The share of the data that is new to each run.
    [[nodiscard]] double changedPerRun() const;

    /// What the ledger calls the bucket of shards.
    [[nodiscard]] std::string_view shardsPurpose() const { return shardsPurpose_; }

    /// Whether anyone has published a measurement of such reads.
    [[nodiscard]] bool isMeasured(const Service& service, const Client& client) const;
    /// Or of anything on the service.
    [[nodiscard]] bool isMeasured(const Service& service) const;
    [[nodiscard]] double steadyHits(const CacheSetup& cache) const;
    [[nodiscard]] const std::vector<EpochGroup>& warming(const CacheSetup& cache) const;
    /// Where `commonCheckpointWrites` keeps its result.
    [[nodiscard]] std::shared_ptr<const CommonCheckpointWrites>& rememberedSaves() const { return saves_; }

    /// Where `existingStorage` keeps its result.
    [[nodiscard]] std::shared_ptr<const std::vector<ExistingStorage>>& rememberedStorage() const {
        return existing_;
    }
    /// Where `formOf` and `durableCopiesApart` keep their results.
    [[nodiscard]] std::shared_ptr<KnownForms>& rememberedForms() const { return forms_; }

private:
    const Job* job_;
    Duration computePerEpoch_;
    Duration handoverPerEpoch_;
    std::string shardsPurpose_;
    mutable std::map<std::pair<const Service*, const Client*>, bool> measured_;
    mutable std::map<CacheSetup, double> steadyHits_;
    mutable std::map<CacheSetup, std::vector<EpochGroup>> warming_;
    mutable std::shared_ptr<const CommonCheckpointWrites> saves_;
    mutable std::shared_ptr<const std::vector<ExistingStorage>> existing_;
    mutable std::shared_ptr<KnownForms> forms_;
};

} // namespace stoker::training
