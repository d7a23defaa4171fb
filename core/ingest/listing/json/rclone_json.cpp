#include "core/ingest/listing/folder_rows.h"
#include "core/ingest/listing/json/json_format.h"

namespace stoker::listing {
namespace {

/// `rclone lsjson`. A folder's size means nothing, and a file's is negative if the backend does not know it.
class RcloneJsonParser final : public RecordParser {
public:
    using RecordParser::RecordParser;

    RowVerdict read(const JsonRecord& record) override {
        if (!record.has("Path") || !record.has("IsDir")) {
            return RowVerdict::Filler;
        }
        if (record.text("IsDir") == "true") {
            folders_.addFolder(record.text("Path"));
            return RowVerdict::Entry;
        }
        if (const auto size = record.size("Size")) {
            tally().addObject(record.text("Path"), *size);
        } else if (record.text("Size").starts_with('-')) {
            tally().addFileOfUnknownSize();
        } else {
            return RowVerdict::Unknown;
        }
        folders_.notePath(record.text("Path"));
        tally().noteStorageClass(record.text("Tier"));
        return RowVerdict::Entry;
    }

    void finish() override {
        tally().nameFormat({"rclone_lsjson", "rclone lsjson"});
        folders_.finish(tally(), "rclone lsjson -R");
    }

private:
    FolderRows folders_;
};

} // namespace

std::unique_ptr<RecordParser> parseRcloneJson(Tally& tally) {
    return std::make_unique<RcloneJsonParser>(tally);
}

} // namespace stoker::listing
