#include "core/ingest/listing/input/byte_source.h"

#include "core/ingest/listing/input/md5.h"
#include "core/ingest/listing/refusal.h"
#include "core/ingest/listing/tally.h"

#include <cerrno>

namespace stoker::listing {
namespace {

class MemoryBytes final : public ByteSource {
public:
    explicit MemoryBytes(std::string_view bytes) : left_(bytes) {}

private:
    std::size_t produce(std::span<char> room) override {
        const std::size_t count = left_.copy(room.data(), room.size());
        left_.remove_prefix(count);
        return count;
    }

    std::string_view left_;
};

[[noreturn]] void refuseWithErrno() {
    refuseUnreadable({errno != 0 ? errno : EIO, std::generic_category()});
}

class StreamBytes final : public ByteSource {
public:
    StreamBytes(std::FILE* stream, bool owned, ProgressMeter& meter, Md5* digest)
        : stream_(stream), owned_(owned), meter_(&meter), digest_(digest) {}
    ~StreamBytes() override {
        if (owned_) {
            static_cast<void>(std::fclose(stream_));
        }
    }

private:
    std::size_t produce(std::span<char> room) override {
        const std::size_t count =
            std::feof(stream_) != 0 ? 0 : std::fread(room.data(), 1, room.size(), stream_);
        if (std::ferror(stream_) != 0) {
            refuseWithErrno();
        }
        if (digest_ != nullptr) {
            digest_->add({room.data(), count});
        }
        meter_->advance(count);
        return count;
    }

    std::FILE* stream_;
    bool owned_;
    ProgressMeter* meter_;
    Md5* digest_;
};

} // namespace

std::size_t ByteSource::read(std::span<char> room) {
    std::size_t filled = peeked_.copy(room.data(), room.size());
    peeked_.erase(0, filled);
    while (filled < room.size()) {
        const std::size_t count = produce(room.subspan(filled));
        if (count == 0) {
            break;
        }
        filled += count;
    }
    return filled;
}

std::string_view ByteSource::start() {
    std::string first(64, '\0');
    first.resize(read(first));
    peeked_ = std::move(first);
    return peeked_;
}

void ProgressMeter::advance(std::uint64_t bytes) {
    progress_.files = tally_->files();
    progress_.bytesRead += bytes;
    if (observer_ && !observer_(progress_)) {
        throw ScanRefusal({Error::Kind::Io, {}, "The scan was cancelled.", "Nothing has changed."});
    }
}

std::unique_ptr<ByteSource> bytesInMemory(std::string_view bytes) {
    return std::make_unique<MemoryBytes>(bytes);
}

std::unique_ptr<ByteSource> bytesOfStream(std::FILE* stream, ProgressMeter& meter) {
    return std::make_unique<StreamBytes>(stream, false, meter, nullptr);
}

std::unique_ptr<ByteSource> bytesOfFile(const std::filesystem::path& path, ProgressMeter& meter,
                                        Md5* digest) {
#ifdef _WIN32
    std::FILE* file = _wfopen(path.c_str(), L"rb");
#else
    std::FILE* file = std::fopen(path.c_str(), "rb");
#endif
    if (file == nullptr) {
        refuseWithErrno();
    }
    static_cast<void>(std::setvbuf(file, nullptr, _IONBF, 0)); // The reads are large already.
    return std::make_unique<StreamBytes>(file, true, meter, digest);
}

} // namespace stoker::listing
