#pragma once

#include "core/ingest/listing/scan.h"

#include <memory>
#include <span>

namespace stoker::listing {

class Md5;
class Tally;

/// Bytes that arrive in pieces. Failures are thrown as `ScanRefusal`.
class ByteSource {
public:
    ByteSource() = default;
    virtual ~ByteSource() = default;
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;

    /// Fills `room`, and returns less than its size only at the end.
    std::size_t read(std::span<char> room);
    /// The first bytes, which stay to be read.
    std::string_view start();
    /// Whether the bytes are known to have ended early.
    [[nodiscard]] virtual bool wasCut() const { return false; }

private:
    /// Returns 0 only at the end.
    virtual std::size_t produce(std::span<char> room) = 0;

    std::string peeked_;
};

/// Tells the observer how far the reading of one or more files has come, and refuses if it cancels.
class ProgressMeter {
public:
    ProgressMeter(const Tally& tally, ScanObserver observer)
        : tally_(&tally), observer_(std::move(observer)) {}

    void expect(std::uint64_t bytes) { progress_ = {.bytesToRead = bytes}; }
    void advance(std::uint64_t bytes);

private:
    const Tally* tally_;
    ScanObserver observer_;
    ScanProgress progress_;
};

std::unique_ptr<ByteSource> bytesInMemory(std::string_view bytes);
std::unique_ptr<ByteSource> bytesOfStream(std::FILE* stream, ProgressMeter& meter);
/// What is read also goes into `digest`, if there is one.
std::unique_ptr<ByteSource> bytesOfFile(const std::filesystem::path& path, ProgressMeter& meter,
                                        Md5* digest = nullptr);

/// Unpacks every member of a gzip file. Anything else is passed on as it is.
std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> bytes);
/// Turns UTF-16 into UTF-8. Anything else is passed on as it is.
std::unique_ptr<ByteSource> decoded(std::unique_ptr<ByteSource> bytes);

} // namespace stoker::listing
