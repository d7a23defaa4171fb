#include "core/training/simulation/context.h"

#include "core/evaluation/evidence.h"
#include "core/storage/service.h"

namespace stoker::training {
namespace {

Duration handoverOf(const Job& job, const Facts& facts) {
    const Training& training = job.training;
    const double steps =
        job.dataset.files.bytes() / job.dataset.sampleSize / (training.batchSize * job.cluster.gpus);
    return (training.stepHandover ? *training.stepHandover : facts.time("job.step_handover")) * steps;
}

} // namespace

Context::Context(const Job& job, const Catalog& catalog, const PriceBook& prices, Estimate estimate,
                 std::set<const Fact*>* usedFacts)
    : Environment(job.region, job.network, catalog, prices, estimate, usedFacts), job_(&job),
      computePerEpoch_(job.computePerEpoch()), handoverPerEpoch_(handoverOf(job, facts())),
      shardsPurpose_("Shards in " + std::string(provider().objectStoreName)) {}

Duration Context::decodePerEpoch() const {
    const double samples = job_->dataset.files.bytes() / job_->dataset.sampleSize;
    return job_->training.cpuTimePerSample * (samples / (decodersPerNode() * nodes()));
}

double Context::changedPerRun() const {
    return std::min(1.0, job_->dataset.changedSharePerMonth / job_->usage.runsPerMonth);
}

bool Context::isMeasured(const Service& service, const Client& client) const {
    const auto [entry, isNew] = measured_.try_emplace({&service, &client});
    if (isNew) {
        entry->second = sourcesOf({service.id(), client.id, "read"}, facts()) > 0;
    }
    return entry->second;
}

bool Context::isMeasured(const Service& service) const {
    const auto [entry, isNew] = measured_.try_emplace({&service, nullptr});
    if (isNew) {
        entry->second = !measuredPathsOf(service.id(), facts()).empty();
    }
    return entry->second;
}

double Context::steadyHits(const CacheSetup& cache) const {
    const auto [entry, isNew] = steadyHits_.try_emplace(cache);
    if (isNew) {
        entry->second = steadyHitRatio(cache);
    }
    return entry->second;
}

const std::vector<EpochGroup>& Context::warming(const CacheSetup& cache) const {
    const auto [entry, isNew] = warming_.try_emplace(cache);
    if (isNew) {
        entry->second = warmingSchedule(cache, job_->training.epochs);
    }
    return entry->second;
}

} // namespace stoker::training
