#pragma once

#include "core/advice/advice.h"
#include "core/deploy/entries.h"
#include "core/deploy/text/template.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

// What all targets agree on, decided once. Texts name what is not known yet as ${KEY}, which each target
// turns into its own kind of variable.
namespace stoker {

/// A folder, or a prefix of a bucket.
struct Place {
    std::string bucket; ///< Empty for a folder.
    std::string path;   ///< A prefix is empty or ends in a slash.
    bool ownEndpoint = false;

    [[nodiscard]] bool isBucket() const { return !bucket.empty(); }
    /// As store.py takes it: a folder, s3://bucket/prefix/, or the same after an endpoint's address.
    [[nodiscard]] std::string text() const {
        return isBucket() ? (ownEndpoint ? "${ENDPOINT_URL}/" : "s3://") + bucket + '/' + path : path;
    }
    friend bool operator==(const Place&, const Place&) = default;
};

/// The data's way: from its origin, perhaps through the work bucket, to the layout's storage.
struct Route {
    Place origin;
    Place feed; ///< What the storage is filled from: the origin, or the work bucket.
    Place stored;
    Place read; ///< Where a node finds `stored`.
    std::optional<Place> checkpoints;
    std::optional<Place> exportTo; ///< Where checkpoints go that would not outlast the storage.
    std::optional<Place> output;   ///< Where the job's other writes go, if the storage is an object store.
    bool inPlace = false;          ///< The storage is the data's home.
    bool linked = false;           ///< The storage fetches from the feed by itself.
    bool writesToMount = false;
};

struct Mount {
    std::string type; ///< As fstab names it.
    std::string source;
    std::vector<std::string> options;
    std::vector<std::string> bootOptions; ///< Those that only fstab has.
};

struct DeployPlan {
    const Job& job;
    const Option& option;
    const Layout& layout;
    const std::string& service;
    const Values& storage;
    const Entries& entries;
    Facts facts;

    std::string name; ///< Starts the name of every resource.
    std::string mountPoint;
    std::string nvmeDir;
    Route route;
    std::optional<Mount> mount;
    std::vector<std::string> created;           ///< The inputs that creating the storage yields.
    std::map<std::string, std::string> finders; ///< Where this service's differ from the declared ones.
    std::vector<std::string> notes;
    Blanks blanks; ///< All of the above and the service's sizes, for the templates.

    [[nodiscard]] Client client() const { return layout.client.value(); }
    [[nodiscard]] bool isObjectStore() const;
    [[nodiscard]] bool onSageMaker() const;
    /// AWS resources hold the data, and Stoker's templates can create them.
    [[nodiscard]] bool createsStorage() const { return blanks.holds("creates_storage"); }
    [[nodiscard]] bool creates(std::string_view key) const { return std::ranges::count(created, key) > 0; }
    [[nodiscard]] bool savesTo(CheckpointRoute where) const {
        return job.checkpoints && layout.checkpointTo == where;
    }
    [[nodiscard]] double gpusPerNode() const;
    [[nodiscard]] double workersPerNode() const { return gpusPerNode() * job.training.workersPerGpu; }
    [[nodiscard]] Bytes cacheSize() const;
    /// "amazonaws.com" in most regions.
    [[nodiscard]] std::string domain() const;
    /// The command that finds an input's value; empty if it needs none.
    [[nodiscard]] std::string finder(std::string_view key) const;
};

bool hasPlanner(std::string_view service);
/// Only for a service that has a planner.
DeployPlan planDeployment(const Job& job, const Option& option, const FactBook& facts,
                          const Entries& entries);

} // namespace stoker
