#pragma once

#include "core/evaluation/environment.h"
#include "core/evaluation/transfer.h"
#include "core/model/feed.h"
#include "core/storage/io.h"
#include "core/storage/storage_system.h"

#include <optional>

namespace stoker::inline evaluation {

// The one way from what some nodes ask of a storage system to a time. A training job, a checkpoint, a
// benchmark and a calibration run all go through it, so a measurement of any of them tests the others.

enum class Operation : std::uint8_t { Read, Write, List, Open };

/// What measuring one system has shown, each as a multiple of the catalogue's figure.
struct Corrections {
    double time = 1;     ///< Of an operation on the idle system.
    double coldTime = 1; ///< Of what a read adds that the storage must fetch first.
    double throughput = 1;
    double operations = 1; ///< IOPS, metadata and request rates.
    double client = 1;     ///< What one node's client and network carry.
    double nodeDrives = 1;
    std::optional<Credits> credits; ///< Set if the system's credits are known to stay so throughout.

    friend bool operator==(const Corrections&, const Corrections&) = default;
};

/// Steady work that some nodes ask of one storage system. No other load runs on those nodes.
struct Load {
    const StorageSystem* system = nullptr;
    Operation operation = Operation::Read;
    Io io; ///< The files, the access pattern, the node and its client.
    Readers readers;
    Frequency wanted =
        Frequency::unlimited(); ///< The operations a second that it makes if nothing holds it back.
    double lookups = 0;         ///< Small reads in series before each read, as of an index.
    Hits hits;                  ///< None by default.
    bool opensFiles = true;     ///< False where the clock starts with the files open.
    Leg ownWork;                ///< What the node does with each operation's bytes, such as decoding them.
    Corrections corrections;
};

/// What a node's memory and drives do with a load's reads, whatever storage they come from.
struct NodeLegs {
    Leg memory;
    Leg disk; ///< Empty if the node has no drives, as is the next.
    Leg fill;
};

NodeLegs nodeLegsOf(const Io& io, const Facts& facts, double lookups = 0);

/// The steps of a load's reads, for a caller that mixes them anew for each pass.
ReadPath readPathOf(const Environment& environment, const Load& load);
Feed feedOf(const ReadPath& path, const NodeLegs& onNode, const Leg& ownWork);

/// What the load's mean operation waits for on an idle system, what it occupies, and its meters.
Leg operationOf(const Environment& environment, const Load& load);

/// Reading with nothing cached, and one such read.
Load uncachedLoad(const StorageSystem& store, const Io& io);
Leg uncachedRead(const Environment& environment, const StorageSystem& store, const Io& io);

/// One load alone, from its start to its end.
Transfer runLoad(const Environment& environment, const Load& load, Amount amount, CreditBalance credits);

/// A copy, whose machines, amount and pace are those of `reading`.
Leg copyOperationOf(const Environment& environment, const Load& reading, const Load& writing);
Transfer runCopy(const Environment& environment, const Load& reading, const Load& writing, Amount amount,
                 CreditBalance credits);

/// Scales a leg's time and limits.
void correct(Leg& leg, const Corrections& corrections);

void scaleCapacity(Demand& demand, double scale);

} // namespace stoker::inline evaluation
