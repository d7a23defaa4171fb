#pragma once

#include "core/ingest/listing/scan.h"

namespace stoker {

/// A labelled figure of a scan, as the terminal and the window show it.
struct ScanFigure {
    std::string label;
    std::string value;
    std::string qualifier; ///< "about", "at least" or empty.
};

/// Files, size, median, mean, smallest and largest.
std::vector<ScanFigure> scanFigures(const Scan& scan);
std::vector<ScanFigure> scanDetails(const Scan& scan);

/// The bins joined to at most a dozen, for people to read.
std::vector<ScanBin> coarseBins(const Scan& scan);
/// "4 KiB to 16 KiB"
std::string binLabel(const ScanBin& bin);
/// "0 %" only for nothing.
std::string shareText(std::uint64_t part, std::uint64_t all);

std::string scanText(const Scan& scan);
std::string scanJson(const Scan& scan);
/// The `dataset` of a scenario file.
std::string scanDatasetJson(const Scan& scan);

} // namespace stoker
