#pragma once

#include "core/import/estate/bill.h"
#include "core/import/estate/gpu_log.h"
#include "core/import/estate/job_log.h"
#include "core/scenario/layout.h"

#include <map>
#include <set>

namespace stoker::audit {

// What the exports say, with each resource once. Whatever is optional here is unknown when it is empty.

struct InputFile {
    std::string path;
    std::string format = "unknown";
    bool isComplete = true;
    std::vector<std::string> notes;

    /// Each sentence once.
    void note(std::string sentence);
    void markIncomplete(std::string why) {
        isComplete = false;
        note(std::move(why));
    }
};

/// Places among an estate's inputs.
using Sources = std::set<std::size_t>;

/// What a system's clients moved, period by period.
struct Traffic {
    struct Point {
        Instant at;
        ByteRate read;
        ByteRate written;
        Frequency operations;
    };

    Duration period;
    std::vector<Point> points; ///< In order, and never none.
    bool hasWrites = false;
    bool hasOperations = false;

    [[nodiscard]] Duration span() const { return timeBetween(points.front().at, points.back().at) + period; }
    /// The share of the span that has points.
    [[nodiscard]] double coverage() const { return period * static_cast<double>(points.size()) / span(); }
    /// Over the whole span, since some services report nothing while nothing moves.
    [[nodiscard]] Point mean() const;
    [[nodiscard]] ByteRate peak() const;
};

struct Use {
    std::optional<Traffic>
        finest; ///< That shows peaks best, and the next, that goes back furthest. They may be the same.
    std::optional<Traffic> longest;
    /// How near its busiest limit the system itself said that it was, in each period.
    std::vector<std::pair<Instant, double>> limitShares;
    std::optional<double> fullest; ///< The share in use of the part that is fullest.
    ByteRate growth;
    bool ranOutOfCredits = false;
    Sources sources;
};

struct Resource {
    enum class Sort : std::uint8_t { FileSystem, Volume, Bucket, Instance, Gateway };
    enum class State : std::uint8_t { InUse, Unattached, Stopped, Replica, Changing, Planned };

    std::string id;
    std::string name;
    std::string service;
    Sort sort = Sort::FileSystem;
    State state = State::InUse;
    std::string region;
    std::string zone;
    std::string network;
    std::vector<std::string> subnets;
    Values settings;          ///< By the keys of a layout's storage; only those that the exports give.
    bool isUnderstood = true; ///< False if a setting that decides its price is unknown, or new to Stoker.
    std::optional<Bytes> capacity;
    std::optional<Bytes> used;
    std::vector<std::pair<const StorageClass*, Bytes>> inColderClasses; ///< Of what is used.
    std::optional<bool> isLinked;                                       ///< To a bucket.
    std::string instanceType;
    std::string purchase; ///< Empty on demand.
    int gpus = 0;
    std::string managedAs; ///< Its address in Terraform.
    Sources sources;
    Use use;

    std::string title;             ///< "Lustre Persistent 2 · 250 MB/s per TiB · 4,800 GiB"
    std::optional<Money> standing; ///< A month, for what is ordered or stored.
    Money forTraffic;              ///< A month, for the traffic that was measured.

    [[nodiscard]] std::optional<Money> perMonth() const {
        return standing ? std::optional(*standing + forTraffic) : std::nullopt;
    }
    /// "scratch (fs-0123)"
    [[nodiscard]] std::string label() const {
        return name.empty() || name == id ? id : name + " (" + id + ')';
    }
    /// For a sentence, in which a name such as "tools" would read as a word.
    [[nodiscard]] std::string quotedLabel() const {
        return name.empty() || name == id ? id : '"' + name + "\" (" + id + ')';
    }
    [[nodiscard]] bool isBusyGpuNode() const { return gpus > 0 && state == State::InUse; }
};
constexpr std::array<std::string_view, 6> spellings(Resource::State /*tag*/) {
    return {"in_use", "unattached", "stopped", "replica", "changing", "planned"};
}

struct SourcedBill {
    importers::Bill bill;
    std::size_t source = 0;
};

struct SourcedGpu {
    importers::GpuUse use;
    std::size_t source = 0;
};

struct Estate {
    std::vector<InputFile> inputs;
    std::vector<Resource> resources;
    std::vector<SourcedBill> bills;
    importers::JobLog jobs;
    bool hasJobLog = false;
    std::vector<SourcedGpu> gpus;

    [[nodiscard]] bool isWhole(const Sources& sources) const;
    /// Of all GPUs that have enough samples to judge by.
    [[nodiscard]] std::optional<double> meanGpuUtilization() const;
};

} // namespace stoker::audit
