#pragma once

#include "core/ingest/listing/inventory/manifest.h"
#include "core/ingest/listing/json/json_record.h"

namespace stoker::listing {

/// Reads one JSON format's records into a tally.
class RecordParser {
public:
    explicit RecordParser(Tally& tally) : tally_(&tally) {}
    virtual ~RecordParser() = default;
    RecordParser(const RecordParser&) = delete;
    RecordParser& operator=(const RecordParser&) = delete;

    /// The first record that a parser calls an entry makes the listing its own. Until then it must leave the
    /// tally alone. `Filler` is any record that is no entry of this format; `Unknown` is a faulty entry.
    virtual RowVerdict read(const JsonRecord& record) = 0;
    /// Names the format, and says what only the whole listing shows.
    virtual void finish() = 0;

protected:
    [[nodiscard]] Tally& tally() const { return *tally_; }

private:
    Tally* tally_;
};

// One file each, listed in json_registry.cpp.
std::unique_ptr<RecordParser> parseS3ApiJson(Tally& tally);
std::unique_ptr<RecordParser> parseS5cmdJson(Tally& tally);
std::unique_ptr<RecordParser> parseRcloneJson(Tally& tally);
std::unique_ptr<RecordParser> parseHuggingFaceTree(Tally& tally);
std::unique_ptr<RecordParser> parseMosaicIndex(Tally& tally);
std::unique_ptr<RecordParser> parseWebDatasetIndex(Tally& tally);
std::unique_ptr<RecordParser> parseJsonTable(Tally& tally);
/// Fills `manifest` when it finishes.
std::unique_ptr<RecordParser> parseManifest(Tally& tally, std::optional<Manifest>& manifest);

bool looksLikeJson(FirstLines first);
/// Reads a JSON listing of any format. A manifest holds no sizes itself, and is returned.
std::optional<Manifest> readJson(TextInput& input, Tally& tally);

} // namespace stoker::listing
