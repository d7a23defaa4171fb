#pragma once

#include "core/base/names.h"
#include "core/base/units.h"
#include "core/scenario/values.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace stoker {

enum class Client : std::uint8_t {
    Sdk,
    S3Connector,
    Mountpoint,
    S3fs,
    FastFile,
    SageMakerFile,
    Nfs,
    EfsUtils,
    Pnfs,
    Lustre,
    LustreEfa,
    LustreGds,
    Smb,
    Block,
};
constexpr std::array<std::string_view, 14> spellings(Client /*tag*/) {
    return {"sdk", "s3_connector", "mountpoint", "s3fs",   "fastfile",   "sagemaker_file",
            "nfs", "efs_utils",    "pnfs",       "lustre", "lustre_efa", "lustre_gds",
            "smb", "block"};
}

enum class Cache : std::uint8_t { None, Memory, NvmeCache, NvmeCopy };
constexpr std::array<std::string_view, 4> spellings(Cache /*tag*/) {
    return {"none", "memory", "nvme_cache", "nvme_copy"};
}

enum class CachePolicy : std::uint8_t { Keep, Lru, Random };
constexpr std::array<std::string_view, 3> spellings(CachePolicy /*tag*/) {
    return {"keep", "lru", "random"};
}

enum class Lifetime : std::uint8_t { Always, PerRun };
constexpr std::array<std::string_view, 2> spellings(Lifetime /*tag*/) {
    return {"always", "per_run"};
}

enum class CheckpointRoute : std::uint8_t { Shared, S3, NvmeThenS3 };
constexpr std::array<std::string_view, 3> spellings(CheckpointRoute /*tag*/) {
    return {"shared", "s3", "nvme_then_s3"};
}

enum class CheckpointMode : std::uint8_t { Sync, Async };
constexpr std::array<std::string_view, 2> spellings(CheckpointMode /*tag*/) {
    return {"sync", "async"};
}

enum class ShardFormat : std::uint8_t { WebDataset, TfRecord };
constexpr std::array<std::string_view, 2> spellings(ShardFormat /*tag*/) {
    return {"webdataset", "tfrecord"};
}

/// The class that the home's own copy of the data rests in. `Archive` is EFS's; EFS also has
/// `InfrequentAccess`; the rest are S3's.
enum class StorageClass : std::uint8_t {
    Standard,
    InfrequentAccess,
    IntelligentTiering,
    GlacierInstant,
    Glacier,
    DeepArchive,
    Archive,
};
constexpr std::array<std::string_view, 7> spellings(StorageClass /*tag*/) {
    return {"standard", "infrequent_access", "intelligent_tiering", "glacier_ir", "glacier", "deep_archive",
            "archive"};
}

/// A service and the values of the keys that it declares.
struct Storage {
    std::string service;
    Values settings;
    friend bool operator==(const Storage&, const Storage&) = default;
};

/// Where the data lives and how it reaches the GPUs. Members carry the names of their keys. What the user
/// left out is empty; in an option, everything that applies is filled in.
struct Layout {
    std::string id;
    bool current = false;
    Storage storage;
    std::optional<Client> client;
    bool tuned = false;
    Cache cache = Cache::Memory;
    std::optional<Bytes> cacheSize;
    std::optional<CachePolicy> cachePolicy;
    std::optional<Duration> timePerFile;
    std::optional<Duration> coldTimePerFile;
    std::optional<Duration> setupTime;     ///< All of creating, loading, exporting and deleting.
    std::optional<double> throughputScale; ///< Measured ÷ the catalogue's, as are the next two.
    std::optional<double> operationsScale;
    std::optional<double> clientScale;
    bool sharded = false;
    std::optional<Bytes> shardSize;
    std::optional<ShardFormat> shardFormat;
    bool preload = true;
    Lifetime lifetime = Lifetime::Always;
    std::optional<CheckpointRoute> checkpointTo;
    std::optional<CheckpointMode> checkpointMode;
    StorageClass homeClass = StorageClass::Standard;
    bool bulkRestore = false;  ///< Restores from Glacier by the slow, cheap tier.
    bool copyToRegion = false; ///< Reads a copy in the job's region of a bucket that lies in another.
    friend bool operator==(const Layout&, const Layout&) = default;
};

} // namespace stoker
