#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace stoker {

/// Told the bytes done and the bytes in all (0 if unknown). Returns false to cancel.
using Progress = std::function<bool(std::int64_t done, std::int64_t total)>;

/// Text that arrives in pieces, so that a file of any size takes little memory. Throws Refusal.
class TextSource {
public:
    TextSource() = default;
    virtual ~TextSource() = default;
    TextSource(const TextSource&) = delete;
    TextSource(TextSource&&) = delete;
    TextSource& operator=(const TextSource&) = delete;
    TextSource& operator=(TextSource&&) = delete;

    /// Empty at the end. Valid until the next call.
    std::string_view nextPiece() { return peeked_.empty() ? produce() : std::exchange(peeked_, {}); }
    /// The next piece, without taking it.
    std::string_view peek() { return peeked_ = nextPiece(); }
    /// All that is left.
    std::string rest();

private:
    virtual std::string_view produce() = 0;
    std::string_view peeked_;
};

class MemoryText final : public TextSource {
public:
    explicit MemoryText(std::string text) : text_(std::move(text)), left_(text_) {}

private:
    std::string_view produce() override { return std::exchange(left_, {}); }
    std::string text_;
    std::string_view left_;
};

/// The file as UTF-8 with no byte-order mark, whether or not it is gzipped or UTF-16.
std::unique_ptr<TextSource> openText(const std::string& path, Progress progress);

/// The text as it is if it is valid UTF-8, else read as Windows-1252, which Excel's plain "CSV" is in the
/// West.
std::string asUtf8(std::string text);

} // namespace stoker
