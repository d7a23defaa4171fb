// Seeds: tests/core/ingest/listing/fixtures/same/*.json*
// Seeds: tests/core/ingest/listing/fixtures/inventory/*/*.json
#include "core/ingest/listing/scan.h"
#include "tests/fuzz/listing_promises.h"

namespace stoker::fuzz {
namespace {

/// The empty document in front keeps every input among the JSON formats.
void fuzzListingJson(std::string_view bytes) {
    checkScan(scanBytes("[]\n" + std::string(bytes)));
}

} // namespace

STOKER_FUZZ(fuzzListingJson)

} // namespace stoker::fuzz
