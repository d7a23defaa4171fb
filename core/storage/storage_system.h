#pragma once

#include "core/catalog/facts.h"
#include "core/scenario/layout.h"
#include "core/storage/io.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stoker::inline storage {

class Service;

/// One copy of the dataset.
struct Holding {
    const SizeHistogram* files = nullptr;
    const StorageClass* storageClass = &standardClass;
    Duration readEvery = units::month;
    std::optional<Duration>
        idleFor; ///< In place of that, for the bill of one month: how long it has lain unread.

    friend bool operator==(const Holding& a, const Holding& b) {
        return *a.files == *b.files && a.storageClass == b.storageClass && a.readEvery == b.readEvery &&
               a.idleFor == b.idleFor;
    }
};

/// What a storage system has to hold.
struct Contents {
    std::vector<Holding> holdings; ///< Training reads the last.
    Bytes checkpoint;              ///< One; zero if they are written elsewhere.
    double checkpointsKept = 0;
    Bytes otherWrites;
    double compressionRatio = 1;
    double prefixes = 1;
    double nodes = 1;
    double shareOnEachNode = 1;      ///< Of the dataset, where every node has a volume of its own.
    bool importedFromBucket = false; ///< It is filled from a bucket in its own region.
    const StorageClass* sourceClass = &standardClass; ///< Of the objects in that bucket.

    [[nodiscard]] Bytes written() const { return checkpoint * checkpointsKept + otherWrites; }
    [[nodiscard]] Bytes data() const {
        Bytes sum;
        for (const Holding& holding : holdings) {
            sum += holding.files->bytes();
        }
        return sum;
    }
    [[nodiscard]] double files() const {
        double sum = 0;
        for (const Holding& holding : holdings) {
            sum += holding.files->files();
        }
        return sum;
    }
    /// Checkpoints do not compress.
    [[nodiscard]] Bytes onDisk(bool compressed) const {
        return data() / (compressed ? compressionRatio : 1) + written();
    }
    friend bool operator==(const Contents&, const Contents&) = default;
};

/// How nodes get to a storage system, which decides what the transfer costs.
enum class Reach : std::uint8_t {
    ObjectEndpoint, ///< Through a gateway endpoint or a NAT gateway.
    Regional,       ///< From every zone at no charge.
    Zonal,          ///< Nodes in other zones pay for each byte.
    OutsideCloud,
    PerNode, ///< Every node has its own.
};

struct ClientOffer {
    const Client* client = nullptr;
    bool searched = true; ///< False where another client of the service is never worse.
    bool operator==(const ClientOffer&) const = default;
};

/// What the rest of the model needs to know about one configured system.
struct Traits {
    std::string_view family;          ///< The ranking shows the best of each.
    std::string_view shortName;       ///< "Lustre"
    bool goesByOwnName = false;       ///< Its `name` setting, if it has one, replaces the short name.
    std::vector<ClientOffer> clients; ///< The usual one first.
    Reach reach = Reach::Zonal;
    std::optional<ByteRate> link; ///< To the cloud, for a system outside it.
    bool durable = true;          ///< May hold the only copy of something.
    bool posix = true;            ///< A shared file system with renames, locks and writes in place.
    bool multiAz = false;
    bool advisable = true;
    bool needsNewTools = false;
    bool superseded = false;     ///< An older type, which the search keeps where it exists and never orders.
    bool unmeasuredKind = false; ///< Built on other media than the service's systems that were measured.
    bool straightToGpu = false;  ///< Whatever the client, reads go by GPUDirect Storage.
    bool createdOnDemand = true; ///< Can be created for one run.
    bool fetchesFromBucket = false; ///< Can be linked to a bucket, whose files it then fetches itself.
    bool fetchesFromNfs = false;
    bool onlyCaches = false;      ///< Holds nothing but what it fetches.
    bool exportsToBucket = false; ///< Copies whatever is written to it on to the bucket.
    bool followsChanges = true;   ///< When linked, sees changes to the bucket without being told.
    std::pair<std::string_view, std::string_view> toFollowChanges; ///< Otherwise, the setting that makes it.
    bool showsWholeKeys = false;  ///< When linked, shows the bucket's keys under their full paths.
    std::string_view preloadTool; ///< When linked, what fetches the files ahead of their first read.
    double effort = 1; ///< The work of creating and running it, as a multiple of a managed service's.
    Duration createTime;
    Duration linkTime; ///< To import a linked bucket's names.
    Duration deleteTime;
    Duration shortestThroughputRental; ///< Not zero: throughput alone can be bought for one run.
    Bytes serverCache;
    std::optional<Bytes> holdsOnly; ///< Set where what lies beyond is cold in every epoch.
    Bytes largestFile = Bytes::unlimited();
    std::optional<Frequency> lossRate; ///< How often it loses files, where that is published.

    /// Higher is safer.
    [[nodiscard]] int durability() const {
        return static_cast<int>(durable) + static_cast<int>(durable && multiAz);
    }
};

/// A storage system with every setting decided.
struct StorageSystem {
    /// Systems with different ids share none of their limits, even if they are of one service. It is a view,
    /// and never empty.
    std::string_view id;
    const Service* service = nullptr;
    Values settings;
    Contents contents;
    Facts facts;
    Traits traits;

    /// The service's paths, with each limit marked as this system's.
    [[nodiscard]] ReadPath read(const Io& io) const;
    [[nodiscard]] Leg write(const Io& io) const;
};

} // namespace stoker::inline storage
