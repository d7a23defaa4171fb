#include "core/ingest/listing/input/byte_source.h"

#include <bit>
#include <optional>

namespace stoker::listing {
namespace {

/// By the byte-order mark, or by the zero halves of the first letters.
std::optional<std::endian> utf16Order(std::string_view start) {
    if (start.size() < 4) {
        return std::nullopt;
    }
    const auto zero = [start](std::size_t index) { return start[index] == '\0'; };
    if (start.starts_with("\xFE\xFF") || (zero(0) && !zero(1) && zero(2) && !zero(3))) {
        return std::endian::big;
    }
    if ((start.starts_with("\xFF\xFE") || (!zero(0) && zero(1) && zero(3))) && !(zero(2) && zero(3))) {
        return std::endian::little;
    }
    return std::nullopt;
}

void appendUtf8(std::string& text, std::uint32_t point) {
    if (point < 0x80) {
        text += static_cast<char>(point);
        return;
    }
    unsigned following = 1;
    following += point >= 0x800 ? 1 : 0;
    following += point >= 0x10000 ? 1 : 0;
    text += static_cast<char>((0xFF80U >> following) | (point >> (6 * following)));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | ((point >> (6 * following)) & 0x3FU));
    }
}

class Utf16Bytes final : public ByteSource {
public:
    Utf16Bytes(std::unique_ptr<ByteSource> units, std::endian order)
        : units_(std::move(units)), highByte_(order == std::endian::big ? 0 : 1) {}

    [[nodiscard]] bool wasCut() const override { return halfUnit_ || units_->wasCut(); }

private:
    std::size_t produce(std::span<char> room) override {
        while (left_.empty() && convertMore()) {
        }
        const std::size_t count = left_.copy(room.data(), room.size());
        left_.remove_prefix(count);
        return count;
    }

    bool convertMore() {
        const std::size_t count = units_->read(buffer_);
        // A lone line feed is what a byte-wise tool appends.
        halfUnit_ = halfUnit_ || (count % 2 == 1 && buffer_[count - 1] != '\n');
        text_.clear();
        for (std::size_t at = 0; at + 1 < count; at += 2) {
            const std::uint32_t high = static_cast<unsigned char>(buffer_[at + highByte_]);
            const std::uint32_t unit = (high << 8U) | static_cast<unsigned char>(buffer_[at + 1 - highByte_]);
            if (unit >= 0xD800 && unit < 0xDC00) {
                leadingBits_ = unit - 0xD800;
            } else if (unit >= 0xDC00 && unit < 0xE000) {
                appendUtf8(text_, 0x10000 + (leadingBits_ << 10U) + (unit - 0xDC00));
            } else {
                appendUtf8(text_, unit);
            }
        }
        left_ = text_;
        return count > 0;
    }

    std::unique_ptr<ByteSource> units_;
    std::size_t highByte_;
    std::string buffer_ = std::string(1U << 16U, '\0');
    std::string text_;
    std::string_view left_;
    std::uint32_t leadingBits_ = 0; ///< Of a surrogate pair.
    bool halfUnit_ = false;
};

} // namespace

std::unique_ptr<ByteSource> decoded(std::unique_ptr<ByteSource> bytes) {
    if (const auto order = utf16Order(bytes->start())) {
        return std::make_unique<Utf16Bytes>(std::move(bytes), *order);
    }
    return bytes;
}

} // namespace stoker::listing
