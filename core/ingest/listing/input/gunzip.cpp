#include "core/base/format.h"
#include "core/ingest/listing/input/byte_source.h"
#include "core/ingest/listing/refusal.h"
#include "core/ingest/listing/scan_limits.h"

#include <fmt/format.h>
#include <zlib.h>

namespace stoker::listing {
namespace {

class GunzippedBytes final : public ByteSource {
public:
    explicit GunzippedBytes(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
        constexpr int gzipWrapper = 16;
        if (inflateInit2(&stream_, MAX_WBITS + gzipWrapper) != Z_OK) {
            throw std::bad_alloc();
        }
    }
    ~GunzippedBytes() override { inflateEnd(&stream_); }

    [[nodiscard]] bool wasCut() const override { return cut_ || packed_->wasCut(); }

private:
    std::size_t produce(std::span<char> room) override {
        stream_.next_out = reinterpret_cast<Bytef*>(room.data());
        stream_.avail_out = static_cast<uInt>(room.size());
        while (stream_.avail_out > 0 && !cut_ && (inMember_ || startMember())) {
            const bool hasInput = fill();
            const int status = inflate(&stream_, Z_NO_FLUSH);
            inMember_ = status != Z_STREAM_END;
            cut_ = status == Z_BUF_ERROR && !hasInput;
            if (status != Z_OK && inMember_ && !cut_) {
                refuse(fmt::format("The gzip data is damaged near byte {}.", packedBytes_ - stream_.avail_in),
                       "Download or copy it again.");
            }
        }
        const std::size_t count = room.size() - stream_.avail_out;
        unpackedBytes_ += count;
        checkLimits();
        return count;
    }

    /// Whether there is input.
    bool fill() {
        if (stream_.avail_in == 0) {
            stream_.next_in = reinterpret_cast<Bytef*>(buffer_.data());
            stream_.avail_in = static_cast<uInt>(packed_->read(buffer_));
            packedBytes_ += stream_.avail_in;
        }
        return stream_.avail_in > 0;
    }

    /// Members follow one another, and a tape or a block device pads the last with zeros.
    bool startMember() {
        while (fill() && *stream_.next_in == 0) {
            ++stream_.next_in;
            --stream_.avail_in;
        }
        inflateReset(&stream_);
        return stream_.avail_in > 0;
    }

    void checkLimits() const {
        if (unpackedBytes_ > mostUnpackedBytes) {
            refuse(fmt::format("It unpacks to more than the limit of {}.",
                               formatBytes(static_cast<double>(mostUnpackedBytes) * units::byte)),
                   "Bin the inventory in Athena: `stoker-cli scan --athena-query` writes the query.");
        }
        if (unpackedBytes_ > unpackedBeforeRatio &&
            unpackedBytes_ / highestPackingRatio > packedBytes_ - stream_.avail_in) {
            refuse(
                fmt::format("It unpacks to more than the limit of {} times its size, which no listing does.",
                            highestPackingRatio),
                "If it is a listing, pipe it through `gzip -dc`.");
        }
    }

    std::unique_ptr<ByteSource> packed_;
    std::string buffer_ = std::string(1U << 16U, '\0');
    z_stream stream_{};
    bool inMember_ = false;
    bool cut_ = false;
    std::uint64_t packedBytes_ = 0;
    std::uint64_t unpackedBytes_ = 0;
};

} // namespace

std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> bytes) {
    if (bytes->start().starts_with("\x1F\x8B")) {
        return std::make_unique<GunzippedBytes>(std::move(bytes));
    }
    return bytes;
}

} // namespace stoker::listing
