#pragma once

#include "core/catalog/facts.h"
#include "core/scenario/layout.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stoker {

class Service;

/// One copy of the dataset.
struct Holding {
    const SizeHistogram* files = nullptr;
    StorageClass storageClass = StorageClass::Standard;
    Duration readEvery = units::month;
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
    double shareOnEachNode = 1;  ///< Of the dataset, where every node has a volume of its own.
    bool importedFromS3 = false; ///< It is filled from a bucket in its own region.
    StorageClass sourceClass = StorageClass::Standard; ///< Of the objects in that bucket.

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
};

/// How nodes get to a storage system, which decides what the transfer costs.
enum class Reach : std::uint8_t {
    S3Endpoint, ///< Through a gateway endpoint or a NAT gateway.
    Regional,   ///< From every zone at no charge.
    Zonal,      ///< Nodes in other zones pay for each byte.
    OutsideAws,
    PerNode, ///< Every node has its own.
};

struct ClientOffer {
    Client client = Client::Sdk;
    bool searched = true; ///< False where another client of the service is never worse.
};

/// What the rest of the model needs to know about one configured system.
struct Traits {
    std::string_view family;          ///< The ranking shows the best of each.
    std::string_view shortName;       ///< "Lustre"
    std::vector<ClientOffer> clients; ///< The usual one first.
    Reach reach = Reach::Zonal;
    std::optional<ByteRate> link; ///< To AWS, for a system outside it.
    bool durable = true;          ///< May hold the only copy of something.
    bool posix = true;            ///< A shared file system with renames, locks and writes in place.
    bool multiAz = false;
    bool advisable = true;
    bool needsNewTools = false;
    bool straightToGpu = false;  ///< Whatever the client, reads go by GPUDirect Storage.
    bool createdOnDemand = true; ///< Can be created for one run.
    bool fetchesFromS3 = false;  ///< Can be linked to a bucket, whose files it then fetches itself.
    bool fetchesFromNfs = false;
    bool onlyCaches = false;    ///< Holds nothing but what it fetches.
    bool exportsToS3 = false;   ///< Copies whatever is written to it on to the bucket.
    bool followsChanges = true; ///< When linked, sees changes to the bucket without being told.
    Duration createTime;
    Duration linkTime; ///< To import a linked bucket's names.
    Duration deleteTime;
    Duration shortestThroughputRental; ///< Not zero: throughput alone can be bought for one run.
    Bytes serverCache;
    std::optional<Bytes> holdsOnly; ///< Set where what lies beyond is cold in every epoch.
};

/// A storage system with every setting decided.
struct Store {
    const Service* service = nullptr;
    Values settings;
    Contents contents;
    Facts facts;
    Traits traits;
};

} // namespace stoker
