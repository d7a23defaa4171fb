#pragma once

#include "core/storage/io.h"
#include "core/storage/service.h"

namespace stoker {

/// Each service declares its own, so that two stores on one path are never taken for one.
struct ServerResources {
    Resource network{"File servers' network", Limit::Throughput};
    Resource disks{"File servers' disks", Limit::Throughput};
    Resource writes{"File servers' write path", Limit::Throughput};
    Resource iops{"Disk IOPS", Limit::Iops};
    Resource metadata{"Metadata operations", Limit::Metadata};
    Resource connections{"One client's connections", Limit::ClientLimit, Scope::PerNode};
};

/// The servers of a file system, all together.
struct FileServer {
    const ServerResources* resources = nullptr;
    ByteRate network = ByteRate::unlimited();
    ByteRate disks = ByteRate::unlimited();
    ByteRate writes = ByteRate::unlimited();
    Frequency iops = Frequency::unlimited();
    Frequency opens = Frequency::unlimited(); ///< Files opened and closed.
    Bytes diskRequest;                        ///< The most that one disk operation moves.
    Duration diskLatency;                     ///< What a miss in the servers' cache adds.
    double compression = 1;
    double networkPerRead = 1;  ///< More than one where servers relay reads to each other.
    double networkPerWrite = 1; ///< More than one where writes are mirrored.
};

/// A mounted client.
struct FileClient {
    Duration roundTrip;
    double tripsPerOpen = 2; ///< To open and close a file.
    Duration writeLatency;
    double spread = 0;
    ByteRate stream;                          ///< Of one reader or writer.
    ByteRate perNode = ByteRate::unlimited(); ///< Of all its connections.
    std::optional<ByteRate> nodeNetwork;      ///< Where it is not limited to TCP on the default interface.
    std::optional<ByteRate> requestRate;      ///< Of a lone request, where that differs from `stream`.
    std::optional<ByteRate> fastestStream;    ///< With ample read-ahead, where `stream` assumes little.
};

ReadPath readFiles(const FileServer& server, const FileClient& client, const Io& io, const Facts& facts);
Leg writeFiles(const FileServer& server, const FileClient& client, const Io& io, const Facts& facts);

/// Those of the program's mount, if known.
double connectionsOf(const Io& io, double usual);

/// A Linux NFS client over TCP, with `nconnect` and a long read-ahead if it is tuned.
FileClient nfsClient(const Io& io, const Facts& facts, Duration roundTrip);

/// AWS does not publish how long FSx can burst, so burst moves only the fast end of a range.
ByteRate withUnpublishedBurst(ByteRate baseline, ByteRate burst, const Facts& facts);

} // namespace stoker
