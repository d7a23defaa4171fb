#pragma once

#include "core/base/units.h"
#include "core/catalog/provenance.h"

#include <string>

namespace stoker::inline catalog {

struct Provider;

/// A node's own NVMe drives, all striped together. A size of zero means that it has none.
struct LocalDisks {
    int drives = 0;
    Bytes size;
    ByteRate readRate; ///< Measured where a measurement exists, else the floor of IOPS × 4 KiB.
    ByteRate writeRate;
    Frequency readIops;
    Frequency writeIops;
    /// Sourced: measured on this type. Derived: measured on the same drives. Estimate: the floor.
    Confidence rateConfidence = Confidence::Estimate;
    friend bool operator==(const LocalDisks&, const LocalDisks&) = default;
};

/// A kind of node: a cloud's instance type, a DGX system, or a machine that the user describes.
struct Instance {
    std::string type;
    std::string gpu; ///< Empty on CPU instances.
    int gpus = 0;
    Bytes gpuMemory; ///< Of each GPU.
    int vcpus = 0;
    Bytes memory;
    ByteRate network;      ///< Baseline over all cards, RDMA included; on a DGX, all storage ports.
    ByteRate networkBurst; ///< Lasts minutes, so training never counts on it.
    ByteRate ipNetwork;    ///< What TCP gets through the default interface; on a DGX, one port.
    int networkCards = 1;
    bool rdma = false;
    bool storageOverRdma = false; ///< Whether a file system's client can use that RDMA.
    bool gpuDirectStorage = false;
    ByteRate volumeRate = ByteRate::unlimited(); ///< Baseline. Where it is not known, only the volumes limit.
    Frequency volumeIops = Frequency::unlimited(); ///< Likewise.
    double volumeRateBurst = 1;                    ///< A multiple of the baseline, which lasts minutes.
    double volumeIopsBurst = 1;
    Confidence volumeIopsConfidence = Confidence::Estimate;
    LocalDisks disks;
    ByteRate hostToGpu;                 ///< One way, for each GPU.
    const Provider* provider = nullptr; ///< Null for a node that stands outside any cloud.
    std::string note;                   ///< Which figures are inferred, and how.
    Provenance provenance;

    [[nodiscard]] bool inCloud() const { return provider != nullptr; }
    friend bool operator==(const Instance&, const Instance&) = default;
};

} // namespace stoker::inline catalog
