#include "core/audit/plan.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/catalog/provider.h"
#include "core/scenario/inputs/platform_inputs.h"
#include "core/scenario/limits.h"
#include "core/storage/io.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stoker::audit {
namespace {

bool holdsData(const Resource& resource) {
    const bool exists =
        resource.state != Resource::State::Planned && resource.state != Resource::State::Replica;
    const bool isFileSystem = resource.sort == Resource::Sort::FileSystem && resource.isUnderstood;
    return exists && (isFileSystem || resource.sort == Resource::Sort::Bucket) &&
           (resource.used || resource.capacity);
}

class EstatePlanner {
public:
    EstatePlanner(const Audit& audit, const Catalog& catalog, std::vector<const Resource*> stores)
        : audit_(&audit), catalog_(&catalog), stores_(std::move(stores)), region_(stores_.front()->region) {}

    Scenario plan() {
        const std::string leftOut = keepWhatFits();
        chooseCluster();
        for (const Resource* store : stores_) {
            add(*store);
        }
        assumed_.insert("every file is 100 MB");
        scenario_.values.set("name", std::string(audit_->isSynthetic ? "A plan from the synthetic estate"
                                                                     : "A plan from the audit"));
        scenario_.values.set("region", region_);
        scenario_.values.set(
            "description", fmt::format("The file systems and buckets of {}, as audited.{} The exports do not "
                                       "say everything, so check these assumptions: {}.",
                                       region_, leftOut, fmt::join(assumed_, "; ")));
        if (!today_.systems.empty()) {
            scenario_.platformLayouts.push_back(std::move(today_));
        }
        return std::move(scenario_);
    }

private:
    [[nodiscard]] static bool isRead(const Resource* store) {
        return store->use.longest && store->use.longest->mean().read * units::day > units::GB;
    }

    /// A platform has one region and only so many datasets. Says what is left out.
    std::string keepWhatFits() {
        const auto elsewhere = static_cast<double>(
            std::erase_if(stores_, [&](const Resource* each) { return each->region != region_; }));
        std::string sentences =
            elsewhere > 0 ? fmt::format(" It leaves out {} in other regions.", formatWhole(elsewhere)) : "";
        if (stores_.size() > limits::datasets) {
            sentences +=
                fmt::format(" It has only the {} dearest of {} here, which is all that a platform takes.",
                            limits::datasets, stores_.size());
            stores_.resize(limits::datasets);
        }
        return sentences;
    }

    void chooseCluster() {
        std::map<std::string, double> nodes;
        for (const Resource& each : audit_->estate.resources) {
            if (each.isBusyGpuNode() && each.region == region_ &&
                catalog_->instance(each.instanceType) != nullptr) {
                ++nodes[each.instanceType];
            }
        }
        const auto readers =
            static_cast<double>(std::max<std::ptrdiff_t>(1, std::ranges::count_if(stores_, isRead)));
        if (nodes.empty()) {
            assumed_.insert("the GPUs are H100s, eight for each job");
            scenario_.values.set("cluster.gpu", std::string("H100"));
            return;
        }
        const auto& [type, count] =
            *std::ranges::max_element(nodes, {}, [](const auto& each) { return each.second; });
        scenario_.values.set("cluster.instance", type);
        scenario_.values.set("cluster.nodes", std::max(count, readers));
        gpusOfAJob_ = std::max(1.0, std::floor(count / readers)) * catalog_->instance(type)->gpus;
        assumed_.insert("the GPUs are bought on demand, and shared equally among the systems that are read");
    }

    [[nodiscard]] std::string datasetIdFor(const Resource& store) const {
        constexpr std::size_t longestTag = 256;
        const std::string name =
            store.name.size() > 4 * longestTag ? "" : replaced(store.name, {",", ";"}, " ");
        const bool isTaken = std::ranges::any_of(scenario_.datasets, [&](const Values& each) {
            return equalIgnoringCase(each.text("id"), trimmed(name));
        });
        return isTaken || isAnyOf(trimmed(name), {"", homesName, checkpointsName})
                   ? replaced(store.id, {",", ";"}, " ")
                   : std::string(trimmed(name));
    }

    void add(const Resource& store) {
        const std::string id = datasetIdFor(store);
        if (!store.used) {
            assumed_.insert("a system whose use is unknown is half full");
        }
        const Bytes size = roundedUp(store.used ? *store.used : *store.capacity / 2, units::GB);
        Values dataset{{"id", id}, {"size", size}, {"file_size", 100 * units::MB}, {"home", store.service}};
        constexpr double mostGrowth = 0.2;
        if (const double growth = std::round(store.use.growth * units::month / size * 1000) / 1000;
            growth > 0) {
            dataset.set("growth_per_month", std::min(growth, mostGrowth));
        }
        scenario_.datasets.push_back(std::move(dataset));
        if (store.sort == Resource::Sort::FileSystem) {
            today_.systems.push_back(
                withStorage({{"id", store.id}, {"holds", std::vector{id}}}, {store.service, store.settings}));
        }
        if (isRead(&store)) {
            addJob(id, store.use.finest ? *store.use.finest : *store.use.longest);
        }
    }

    /// It reads at the rate at which most of the bytes were read, for as long as it takes to read them all.
    void addJob(const std::string& dataset, const Traffic& traffic) {
        double weighted = 0;
        for (const Traffic::Point& point : traffic.points) {
            weighted += std::pow(point.read / units::MBps, 2) / static_cast<double>(traffic.points.size());
        }
        const ByteRate mean = std::max(traffic.mean().read, units::bytePerSecond);
        const ByteRate rate = std::max(mean, units::MBps * (weighted / (mean / units::MBps)));
        constexpr double mostBusy = 0.8;
        const double hours =
            std::max(1.0, std::round(std::min(mostBusy, mean / rate) * (units::month / units::hour)));
        scenario_.jobs.push_back(
            {{"id", "reading " + dataset},
             {"dataset", dataset},
             {"gpus", gpusOfAJob_},
             {"runs_per_month", 1.0},
             {"training.read_rate_per_gpu",
              units::MBps * std::max(0.1, std::round(rate / gpusOfAJob_ / units::MBps * 10) / 10)},
             {"training.compute_time", units::hour * hours}});
        assumed_.insert("each system's measured reads are those of one job that never waited");
    }

    const Audit* audit_;
    const Catalog* catalog_;
    std::vector<const Resource*> stores_;
    std::string region_;
    double gpusOfAJob_ = 8;
    Scenario scenario_{.kind = DocumentKind::Platform};
    PlatformLayout today_{{{"id", std::string("today")}, {"current", true}}};
    std::set<std::string> assumed_;
};

} // namespace

Result<Scenario> platformOf(const Audit& audit, const Catalog& catalog) {
    std::vector<const Resource*> stores;
    std::map<std::string, Money> byRegion;
    for (const Resource& resource : audit.estate.resources) {
        if (holdsData(resource)) {
            stores.push_back(&resource);
            byRegion[resource.region] += resource.perMonth().value_or(Money{});
        }
    }
    if (stores.empty()) {
        return badInput({}, "The exports show no file system, and no bucket of a known size, to plan from.",
                        "Add the descriptions of your file systems.");
    }
    std::ranges::stable_sort(stores, std::greater{}, [&](const Resource* each) {
        return std::pair(byRegion[each->region], each->perMonth());
    });
    return EstatePlanner(audit, catalog, std::move(stores)).plan();
}

} // namespace stoker::audit
