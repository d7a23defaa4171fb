#pragma once

#include "core/ingest/listing/input/byte_source.h"
#include "core/ingest/listing/lines/line_format.h"
#include "core/ingest/listing/table/columns.h"

namespace stoker::listing {

/// The manifest.json of an S3 Inventory report.
struct Manifest {
    struct Part {
        std::string key;
        std::optional<std::uint64_t> size; ///< Like the checksum, of the compressed file.
        std::string md5;
    };
    std::string fileFormat; ///< "CSV", "ORC" or "Parquet"
    std::string fileSchema;
    std::string destinationBucket;
    std::optional<std::uint64_t> createdAt; ///< Milliseconds since 1970.
    std::vector<Part> parts;
};

/// Reads every part that the manifest at `path` names, and checks each against it.
void readInventory(const Manifest& manifest, const std::filesystem::path& path, ProgressMeter& meter,
                   Tally& tally);

/// The rows of a CSV part, which has no header.
std::unique_ptr<LineParser> parseInventoryPart(Columns columns, Tally& tally);

} // namespace stoker::listing
