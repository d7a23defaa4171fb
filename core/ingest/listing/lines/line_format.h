#pragma once

#include "core/ingest/listing/tally.h"

#include <memory>
#include <span>

namespace stoker::listing {

class TextInput;

/// Reads one format's lines into a tally.
class LineParser {
public:
    explicit LineParser(Tally& tally) : tally_(&tally) {}
    virtual ~LineParser() = default;
    LineParser(const LineParser&) = delete;
    LineParser& operator=(const LineParser&) = delete;

    /// The line is never empty.
    virtual RowVerdict read(std::string_view line) = 0;
    /// Names the format, and says what only the whole listing shows.
    virtual void finish() = 0;

protected:
    [[nodiscard]] Tally& tally() const { return *tally_; }

private:
    Tally* tally_;
};

using FirstLines = std::span<const std::string_view>;

// One file each, listed in line_registry.cpp. Null if the first lines rule the format out.
std::unique_ptr<LineParser> parseAwsS3Ls(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseS3ApiText(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseS5cmdLs(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseRcloneLsl(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseLsLong(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseSizedPaths(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseHeadedTable(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseBareTable(FirstLines first, Tally& tally);
std::unique_ptr<LineParser> parseLoneInventoryPart(FirstLines first, Tally& tally);

bool isHeaderWithSizes(std::string_view line);

/// The parser of the first format that understands enough of the first lines. Refuses if there is none.
std::unique_ptr<LineParser> chooseLineParser(FirstLines first, Tally& tally);
/// Passes every line through the parser, and finishes it.
void readLines(TextInput& input, LineParser& parser, Tally& tally);

} // namespace stoker::listing
