// Seeds: tests/core/ingest/listing/fixtures/*/*.txt tests/core/ingest/listing/fixtures/*/*.csv
#include "core/ingest/listing/scan.h"
#include "tests/fuzz/listing_promises.h"

namespace stoker::fuzz {
namespace {

/// The line formats, tables and histograms.
void fuzzListingLines(std::string_view bytes) {
    checkScan(scanBytes(bytes));
}

} // namespace

STOKER_FUZZ(fuzzListingLines)

} // namespace stoker::fuzz
