#include "core/ingest/listing/input/text_input.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/ingest/listing/listing_commands.h"
#include "core/ingest/listing/refusal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stoker::listing {
namespace {

/// Small enough to stay in the processor's cache between being read and being parsed.
constexpr std::size_t textPieceSize = 1U << 17U;

struct BinaryKind {
    std::string_view magic;
    const char* what;
    const char* remedy;
};
constexpr const char* useAthena = "Choose CSV as the inventory's output format, or bin it in Athena: "
                                  "`stoker-cli scan manifest.json --athena-query` writes the query.";
constexpr std::array binaryKinds{
    BinaryKind{"PAR1", "a Parquet file", useAthena},
    BinaryKind{"ORC", "an ORC file", useAthena},
    BinaryKind{"PK\x03\x04", "a zip archive or a workbook", "Unpack the listing, or save the sheet as CSV."},
    BinaryKind{"\xD0\xCF\x11\xE0", "an old workbook", "Save the sheet as CSV."},
    BinaryKind{"\x28\xB5\x2F\xFD", "compressed with zstd", "Unpack it with `zstd -d`."},
    BinaryKind{"\xFD"
               "7zXZ",
               "compressed with xz", "Unpack it with `xz -d`."},
    BinaryKind{"BZh", "compressed with bzip2", "Unpack it with `bzip2 -d`."},
    BinaryKind{"\x1F\x8B", "compressed twice", "Unpack it once with `gzip -d`."},
};

void refuseIfBinary(std::string_view start) {
    start = start.substr(0, 4096);
    const auto controls = std::ranges::count_if(start, [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' &&
               std::string_view("\t\n\r\x1B").find(letter) == std::string_view::npos;
    });
    for (const BinaryKind& kind : binaryKinds) {
        if (controls > 0 && start.starts_with(kind.magic)) {
            refuse(fmt::format("This is {}, which Stoker does not read.", kind.what), kind.remedy);
        }
    }
    // Zeros may end lines, but never come two together.
    const auto others = controls - std::ranges::count(start, '\0');
    if (start.find(std::string_view("\0\0", 2)) != std::string_view::npos ||
        std::cmp_greater(others * 20, start.size())) {
        refuse("This is not a listing but binary data.",
               "Scan the folder that holds the data. Or: " + howToList());
    }
}

/// A line feed, unless lines end in zeros (`du -0`) or carriage returns (a spreadsheet's "Macintosh CSV").
char terminatorOf(std::string_view start) {
    const auto feeds = std::ranges::count(start, '\n');
    if (std::ranges::count(start, '\0') > feeds) {
        return '\0';
    }
    return feeds == 0 && start.find('\r') != std::string_view::npos ? '\r' : '\n';
}

} // namespace

void refuseLongLine() {
    refuse(fmt::format("A line or value is longer than the limit of {}.",
                       formatBytes(static_cast<double>(longestLine) * units::byte)),
           "Check that this is a listing, with one file on each line.");
}

TextInput::TextInput(std::unique_ptr<ByteSource> bytes) : source_(decoded(unpacked(std::move(bytes)))) {
    readMore();
    refuseIfBinary(left_);
    while (left_.starts_with(byteOrderMark)) {
        left_.remove_prefix(byteOrderMark.size());
    }
    terminator_ = terminatorOf(left_.substr(0, 16384));
}

std::vector<std::string_view> TextInput::firstLines() const {
    constexpr std::size_t mostLines = 500;
    std::vector<std::string_view> lines;
    for (std::string_view rest = left_; !rest.empty() && lines.size() < mostLines;) {
        std::string_view line = rest.substr(0, rest.find(terminator_));
        if (line.size() == rest.size() && (!ended_ || wasCut()) && !lines.empty()) {
            break;
        }
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        while (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        if (!trimmed(line).empty() && !isCodeFence(line)) {
            lines.push_back(line);
        }
    }
    return lines;
}

bool TextInput::readMore() {
    if (ended_) {
        return false;
    }
    const std::size_t kept = left_.size();
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `kept` is its size
    std::char_traits<char>::move(buffer_.data(), left_.data(), kept);
    buffer_.resize(std::max(buffer_.size(), kept + textPieceSize));
    const std::size_t count = source_->read(std::span(buffer_).subspan(kept, textPieceSize));
    left_ = std::string_view(buffer_).substr(0, kept + count);
    ended_ = count < textPieceSize;
    return count > 0;
}

bool TextInput::completeLine(std::size_t& length) {
    while (length == std::string_view::npos && left_.size() <= longestLine && readMore()) {
        length = left_.find(terminator_);
    }
    if (std::min(length, left_.size()) > longestLine) {
        refuseLongLine();
    }
    if (length != std::string_view::npos) {
        return true;
    }
    length = left_.size();
    endedInLine_ = endedInLine_ || (!trimmed(left_).empty() && !isCodeFence(left_));
    return length > 0 && !wasCut();
}

std::string_view TextInput::nextPiece() {
    if (left_.empty()) {
        readMore();
    }
    return std::exchange(left_, left_.substr(left_.size()));
}

} // namespace stoker::listing
