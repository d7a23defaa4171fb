#include "core/ingest/listing/json/json_format.h"
#include "core/ingest/listing/refusal.h"
#include "core/ingest/listing/scan_limits.h"

#include <fmt/format.h>

namespace stoker::listing {
namespace {

class ManifestParser final : public RecordParser {
public:
    ManifestParser(Tally& tally, std::optional<Manifest>& result) : RecordParser(tally), result_(&result) {}

    RowVerdict read(const JsonRecord& record) override {
        if (record.has("fileSchema") || (record.has("fileFormat") && record.has("sourceBucket"))) {
            manifest_.fileFormat = record.has("fileFormat") ? record.text("fileFormat") : "CSV";
            manifest_.fileSchema = record.text("fileSchema");
            manifest_.destinationBucket = record.text("destinationBucket");
            manifest_.createdAt = wholeNumber(record.text("creationTimestamp"));
            return RowVerdict::Entry;
        }
        // The sizes of parts must never pass for a dataset's, so a part is known even without its checksum.
        const std::string_view key = record.text("key");
        const bool namedLikePart = key.ends_with(".csv.gz") && record.keys().size() <= 2;
        if (record.within != "files" || key.empty() || !(record.has("MD5checksum") || namedLikePart)) {
            return RowVerdict::Filler;
        }
        if (manifest_.parts.size() == mostInventoryParts) {
            refuse(fmt::format("It names more than the limit of {}.", counted(mostInventoryParts, "part")),
                   "Bin an inventory of this size in Athena.");
        }
        manifest_.parts.push_back(
            {std::string(key), wholeNumber(record.text("size")), std::string(record.text("MD5checksum"))});
        return RowVerdict::Entry;
    }

    void finish() override {
        if (manifest_.fileSchema.empty()) {
            refuse("This S3 Inventory manifest is cut short or has no fileSchema.", "Download it again.");
        }
        *result_ = std::move(manifest_);
    }

private:
    Manifest manifest_;
    std::optional<Manifest>* result_;
};

} // namespace

std::unique_ptr<RecordParser> parseManifest(Tally& tally, std::optional<Manifest>& manifest) {
    return std::make_unique<ManifestParser>(tally, manifest);
}

} // namespace stoker::listing
