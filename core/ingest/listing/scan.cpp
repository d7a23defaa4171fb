#include "core/ingest/listing/scan.h"

#include "core/ingest/listing/folder/folder_scan.h"
#include "core/ingest/listing/input/text_input.h"
#include "core/ingest/listing/json/json_format.h"
#include "core/ingest/listing/refusal.h"

namespace stoker {
namespace {

/// `path` is empty unless the bytes are a file's.
Scan scanListing(std::unique_ptr<listing::ByteSource> bytes, const std::filesystem::path& path,
                 listing::ProgressMeter& meter, listing::Tally& tally) {
    listing::TextInput input(std::move(bytes));
    const std::vector<std::string_view> first = input.firstLines();
    if (first.empty() && input.wasCut()) {
        listing::refuse("It is cut short before its first line.", "Download or copy it again.");
    }
    if (!listing::looksLikeJson(first)) {
        listing::readLines(input, *listing::chooseLineParser(first, tally), tally);
        if (input.endedInLine() && !input.wasCut()) {
            tally.warn(
                "The last line has no line end. If the listing was cut short there, files are missing.");
        }
    } else if (const auto manifest = listing::readJson(input, tally)) {
        listing::readInventory(*manifest, path, meter, tally);
    }
    if (input.wasCut()) {
        tally.markIncomplete("The file is cut short, so its end is missing. Download or copy it again.");
    }
    return tally.finish();
}

} // namespace

std::vector<SizeBin> Scan::sizeBins() const {
    std::vector<SizeBin> result;
    result.reserve(bins.size());
    for (const ScanBin& bin : bins) {
        result.push_back({static_cast<double>(bin.files), static_cast<double>(bin.bytes) * units::byte});
    }
    return result;
}

Result<Scan> scanPath(const std::filesystem::path& path, const ScanObserver& observer) {
    return listing::guarded(pathText(path), [&] {
        listing::Tally tally;
        std::error_code unknown;
        if (std::filesystem::is_directory(path, unknown)) {
            listing::scanFolder(path, observer, tally);
            return tally.finish();
        }
        listing::ProgressMeter meter(tally, observer);
        const std::uint64_t size = std::filesystem::file_size(path, unknown);
        meter.expect(unknown ? 0 : size);
        return scanListing(listing::bytesOfFile(path, meter), path, meter, tally);
    });
}

Result<Scan> scanStream(std::FILE* stream, const std::string& name, const ScanObserver& observer) {
    return listing::guarded(name, [&] {
        listing::Tally tally;
        listing::ProgressMeter meter(tally, observer);
        return scanListing(listing::bytesOfStream(stream, meter), {}, meter, tally);
    });
}

Result<Scan> scanBytes(std::string_view bytes) {
    return listing::guarded({}, [&] {
        listing::Tally tally;
        listing::ProgressMeter meter(tally, {});
        return scanListing(listing::bytesInMemory(bytes), {}, meter, tally);
    });
}

} // namespace stoker
