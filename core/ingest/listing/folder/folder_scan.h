#pragma once

#include "core/ingest/listing/tally.h"

namespace stoker::listing {

/// Every regular file under `path`, on several threads. Links are counted, never followed.
void scanFolder(const std::filesystem::path& path, const ScanObserver& observer, Tally& tally);

} // namespace stoker::listing
