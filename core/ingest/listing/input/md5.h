#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace stoker::listing {

/// The checksum that an S3 Inventory manifest gives for each part (RFC 1321). It guards against accident
/// only.
class Md5 {
public:
    void add(std::string_view bytes);
    /// In lower-case hexadecimal.
    [[nodiscard]] std::string digest() const;

private:
    void mixBlock();

    std::array<std::uint32_t, 4> state_{0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476};
    std::array<char, 64> block_{};
    std::uint64_t length_ = 0;
};

} // namespace stoker::listing
