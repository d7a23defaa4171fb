#include "core/base/text.h"
#include "core/ingest/listing/lines/line_format.h"
#include "core/ingest/listing/refusal.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::listing {
namespace {

/// Eight characters that are spaces and then at least one digit. All are taken at once, since a loop over
/// them mispredicts twice a row.
std::optional<std::uint64_t> rightAlignedNumber(std::string_view eight) {
    constexpr std::uint64_t eachByte = 0x0101'0101'0101'0101;
    const auto byte = [eight](unsigned at) {
        return std::uint64_t{static_cast<unsigned char>(eight[at])} << (8 * at);
    };
    const std::uint64_t text = byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
    // A space is 0x20 and a digit 0x30 to 0x39, so the low half of a space reads as a leading zero.
    std::uint64_t number = text & (0x0F * eachByte);
    const std::uint64_t spaces = ((~text >> 4U) & eachByte) * 0xFF;
    const std::uint64_t faults = ((text & (0xE0 * eachByte)) ^ (0x20 * eachByte)) | (number & spaces) |
                                 ((number + 6 * eachByte) & (0x10 * eachByte)) | (spaces & (spaces + 1)) |
                                 (spaces >> 56U);
    number = (number * 10 + (number >> 8U)) & 0x00FF'00FF'00FF'00FF;
    number = (number * 100 + (number >> 16U)) & 0x0000'FFFF'0000'FFFF;
    number = (number * 10'000 + (number >> 32U)) & 0xFFFF'FFFF;
    return faults == 0 ? std::optional(number) : std::nullopt;
}

/// "2026-06-12 10:38:47   16388487 key", with "PRE name/" for a prefix and two totals after --summarize.
class AwsS3LsParser final : public LineParser {
public:
    using LineParser::LineParser;

    RowVerdict read(std::string_view line) override {
        if (!startsWithTime(line)) {
            return readOther(line);
        }
        if (line.size() > sizeEnd + 1 && line[timeWidth + 1] == ' ' && line[timeWidth + 2] == ' ' &&
            line[sizeEnd] == ' ') {
            if (const auto bytes = rightAlignedNumber(line.substr(sizeEnd - 8, 8))) {
                return addRow(line.substr(sizeEnd), {*bytes});
            }
        }
        return readWideRow(line);
    }

    void finish() override {
        tally().nameFormat({"aws_s3_ls", "aws s3 ls"});
        const std::string remedy = "List again with `aws s3 ls s3://BUCKET/PREFIX/ --recursive --summarize`.";
        if (prefixes_ > 0 && tally().files() == 0) {
            refuse(fmt::format("It lists {} (PRE) but no files.", counted(prefixes_, "folder")), remedy);
        }
        if (tally().files() == 0 && summarisedObjects_ > 0) {
            refuse("It holds the totals of a listing, but not its rows.",
                   "Give the whole listing, or enter the totals as the dataset's size and files.");
        }
        if (summarisedObjects_ > 0 && rows_ > 0) {
            tally().markIncomplete(fmt::format("No summary covers the last {}, so the end may be missing. {}",
                                               counted(rows_, "row"), remedy));
        }
        if (prefixes_ > 0) {
            tally().markIncomplete(
                fmt::format("The files in {} (PRE) are missing. {}", counted(prefixes_, "folder"), remedy));
        }
    }

private:
    static constexpr std::size_t timeWidth = 19;
    static constexpr std::size_t sizeEnd = 30;

    static bool startsWithTime(std::string_view line) {
        return line.size() > timeWidth && line[4] == '-' && line[7] == '-' && line[13] == ':' &&
               line[16] == ':' && isBlank(line[timeWidth]) && isDigit(line[0]);
    }

    RowVerdict addRow(std::string_view key, WrittenSize size) {
        ++rows_;
        tally().addObject(key, size);
        return RowVerdict::Entry;
    }

    /// Of 100 MB or more, or not in bytes.
    RowVerdict readWideRow(std::string_view line) {
        std::string_view rest = line.substr(timeWidth);
        skipBlanks(rest);
        const std::string_view fromSize = rest;
        const auto bytes = takeWhole(rest);
        // A size that fills its column is in bytes, even if the key starts with "KiB ".
        if (bytes && line.size() - rest.size() >= sizeEnd && rest.size() > 1 && rest.front() == ' ') {
            return addRow(rest, {*bytes});
        }
        return readLooseRow(fromSize);
    }

    /// With --human-readable, with an empty name, or with its spacing lost on the way.
    RowVerdict readLooseRow(std::string_view fromSize) {
        std::string_view key = fromSize;
        takeWord(key);
        std::string_view afterUnit = key;
        const std::string_view unit = takeWord(afterUnit);
        if (unit == "Byte" || unit == "Bytes" || (unit.size() == 3 && unit.ends_with("iB"))) {
            key = afterUnit;
        }
        const auto size = writtenSize(fromSize.substr(0, fromSize.size() - key.size()));
        key = trimmed(key);
        if (!size || (key.empty() && size->bytes > 0)) {
            return RowVerdict::Unknown;
        }
        return addRow(key.empty() ? "/" : key, *size); // The listed folder's own placeholder has no name.
    }

    RowVerdict readOther(std::string_view line) {
        line = trimmed(line);
        if (startsWithTime(line)) {
            return read(line);
        }
        const std::string_view first = takeWord(line);
        if (first == "PRE" && line.ends_with('/')) {
            ++prefixes_;
            return RowVerdict::Entry;
        }
        const std::string_view second = takeWord(line);
        const auto total = writtenSize(trimmed(line));
        if (first != "Total" || !total) {
            return RowVerdict::Unknown;
        }
        if (second == "Objects:") {
            checkObjects(total->bytes);
        } else if (second == "Size:") {
            checkSize(*total);
        } else {
            return RowVerdict::Unknown;
        }
        return RowVerdict::Entry;
    }

    // Several listings may follow one another, so each total covers the rows since the last.
    void checkObjects(std::uint64_t stated) {
        if (stated != rows_) {
            tally().markIncomplete(fmt::format("Its summary counts {}, but it has {}.",
                                               counted(stated, "object"), counted(rows_, "row")));
        }
        summarisedObjects_ = std::max(summarisedObjects_, stated);
        rows_ = 0;
    }

    void checkSize(WrittenSize stated) {
        const std::uint64_t listed = tally().bytes() - summarisedBytes_;
        const double gap = std::abs(static_cast<double>(listed) - static_cast<double>(stated.bytes));
        // One decimal can be 5 % off, in the rows and again in the total.
        if (stated.rounded || tally().isRounded() ? gap > 0.1 * static_cast<double>(listed)
                                                  : listed != stated.bytes) {
            tally().markIncomplete(fmt::format("Its summary gives {}, but its rows add up to {}.",
                                               counted(stated.bytes, "byte"), everyDigit(listed)));
        }
        summarisedBytes_ = tally().bytes();
    }

    std::uint64_t rows_ = 0;
    std::uint64_t prefixes_ = 0;
    std::uint64_t summarisedObjects_ = 0;
    std::uint64_t summarisedBytes_ = 0;
};

} // namespace

std::unique_ptr<LineParser> parseAwsS3Ls(FirstLines /*first*/, Tally& tally) {
    return std::make_unique<AwsS3LsParser>(tally);
}

} // namespace stoker::listing
