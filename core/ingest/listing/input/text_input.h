#pragma once

#include "core/ingest/listing/input/byte_source.h"
#include "core/ingest/listing/scan_limits.h"

namespace stoker::listing {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// A listing as UTF-8, whether or not it is gzipped or in UTF-16, by the line or by the piece. What is
/// returned is valid until the next call.
class TextInput {
public:
    /// Refuses what is not text, saying what it is.
    explicit TextInput(std::unique_ptr<ByteSource> bytes);

    /// The first lines that are neither blank nor code fences. Only before anything has been taken.
    [[nodiscard]] std::vector<std::string_view> firstLines() const;

    /// False at the end. The last line of a source that was cut is dropped, since its size may be cut too.
    bool nextLine(std::string_view& line) {
        std::size_t length = left_.find(terminator_);
        if (length == std::string_view::npos && !completeLine(length)) {
            return false;
        }
        line = left_.substr(0, length);
        left_.remove_prefix(std::min(length + 1, left_.size()));
        while (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        return true;
    }
    /// Empty at the end.
    std::string_view nextPiece();

    [[nodiscard]] bool wasCut() const { return source_->wasCut(); }
    /// Once all lines have been taken: whether the last had no line end.
    [[nodiscard]] bool endedInLine() const { return endedInLine_; }

private:
    bool readMore();
    bool completeLine(std::size_t& length);

    std::unique_ptr<ByteSource> source_;
    std::string buffer_;
    std::string_view left_;
    char terminator_ = '\n';
    bool ended_ = false;
    bool endedInLine_ = false;
};

/// The line before or after text that was copied from a chat or a web page.
inline bool isCodeFence(std::string_view line) {
    return line.starts_with("```");
}

[[noreturn]] void refuseLongLine();

} // namespace stoker::listing
