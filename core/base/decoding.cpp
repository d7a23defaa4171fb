#include "core/base/decoding.h"

#include <algorithm>
#include <array>

namespace stoker {
namespace {

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 3> firstOfLength{0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    auto following =
        static_cast<unsigned>(std::ranges::upper_bound(firstOfLength, code) - firstOfLength.begin());
    text += static_cast<char>(leads.at(following) | (code >> (6 * following)));
    while (following > 0) {
        --following;
        text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
    }
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? (first * 256U) + second : (second * 256U) + first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if ((code & 0xFC00U) == 0xD800U && at + 3 < bytes.size() && (unitAt(at + 2) & 0xFC00U) == 0xDC00U) {
            at += 2;
            code = 0x10000U + ((code & 0x3FFU) << 10U) + (unitAt(at) & 0x3FFU);
        }
        appendUtf8(text, code);
    }
    return bytes.size() % 2 == 0 ? text : text + '\xFF';
}

} // namespace

std::string decodedAsUtf8(std::string_view bytes) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const bool littleEndian = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == '\0');
    const bool bigEndian = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0');
    std::string text = littleEndian || bigEndian ? fromUtf16(bytes, bigEndian) : std::string(bytes);
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

} // namespace stoker
