#include "core/advice/context.h"

namespace stoker {
namespace {

const Instance* stagingInstanceIn(const Facts& facts, const Catalog& catalog, const PriceBook& prices) {
    const auto types = facts.list<std::string>("staging.instances");
    const auto priced = std::ranges::find_if(
        types, [&](const std::string& type) { return !prices.find(facts.region(), "ec2", type).empty(); });
    return catalog.instance(priced == types.end() ? types.front() : *priced);
}

} // namespace

Context::Context(const Job& job, const Catalog& catalog, const PriceBook& prices, Outlook outlook,
                 std::set<const Fact*>* usedFacts)
    : job_(&job), catalog_(&catalog), prices_(&prices), facts_(catalog.facts, job.region, outlook, usedFacts),
      stagingNode_(stagingInstanceIn(facts_, catalog, prices)), computePerEpoch_(job.computePerEpoch()),
      crossRegionItem_("cross_region_to_" + job.region) {}

Duration Context::decodePerEpoch() const {
    const double samples = job_->dataset.files.bytes() / job_->dataset.sampleSize;
    return job_->training.cpuTimePerSample * (samples / (decodersPerNode() * nodes()));
}

double Context::changedPerRun() const {
    return std::min(1.0, job_->dataset.changedSharePerMonth / job_->usage.runsPerMonth);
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

} // namespace stoker
