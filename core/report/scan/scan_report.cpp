#include "core/report/scan/scan_report.h"

#include "core/base/format.h"
#include "core/base/text_table.h"
#include "core/ingest/listing/tally.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace stoker {
namespace {

using listing::everyDigit;

std::string roundedBytes(std::uint64_t bytes) {
    return formatBytes(static_cast<double>(bytes) * units::byte);
}

std::string powerOfTwoText(std::uint64_t bytes) {
    constexpr std::array<std::string_view, 7> names{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    const int unit = bytes == 0 ? 0 : std::countr_zero(bytes) / 10;
    return fmt::format("{} {}", everyDigit(bytes >> (10 * unit)), names.at(unit));
}

std::vector<ScanBin> joinedBins(const Scan& scan, int doublings) {
    std::vector<ScanBin> joined;
    for (const ScanBin& bin : scan.bins) {
        // All that is under 1 KiB is one.
        const int bits = static_cast<int>(std::bit_width(bin.from)) - 11;
        const int start = bits < 0 ? -doublings : bits / doublings * doublings;
        const std::uint64_t from = bits < 0 ? 0 : std::uint64_t{1024} << start;
        if (joined.empty() || joined.back().from != from) {
            joined.push_back({from, std::uint64_t{1024} << std::min(start + doublings, 53)});
        }
        joined.back().files += bin.files;
        joined.back().bytes += bin.bytes;
    }
    return joined;
}

} // namespace

std::vector<ScanFigure> scanFigures(const Scan& scan) {
    const std::string about = scan.approximate ? "about" : "";
    const std::string least = scan.complete ? "" : "at least";
    const double mean = static_cast<double>(scan.bytes) / static_cast<double>(scan.files);
    return {{"Files", everyDigit(scan.files), least},
            {"Size", roundedBytes(scan.bytes), scan.complete ? about : least},
            {"Median file", roundedBytes(scan.median), scan.medianIsExact ? "" : "about"},
            {"Mean file", formatBytes(mean * units::byte), about},
            {"Smallest", roundedBytes(scan.smallest), scan.medianIsExact ? "" : "about"},
            {"Largest", roundedBytes(scan.largest), scan.medianIsExact ? "" : "about"}};
}

std::vector<ScanFigure> scanDetails(const Scan& scan) {
    std::vector<ScanFigure> figures;
    figures.reserve(scan.details.size());
    for (const ScanDetail& detail : scan.details) {
        figures.push_back({detail.label, detail.key.ends_with("bytes") ? roundedBytes(detail.value)
                                                                       : everyDigit(detail.value)});
    }
    return figures;
}

std::vector<ScanBin> coarseBins(const Scan& scan) {
    constexpr std::size_t mostRows = 12;
    int doublings = 1;
    while (joinedBins(scan, doublings).size() > mostRows) {
        ++doublings;
    }
    return joinedBins(scan, doublings);
}

std::string binLabel(const ScanBin& bin) {
    return (bin.from == 0 ? "Under " : powerOfTwoText(bin.from) + " to ") + powerOfTwoText(bin.below);
}

std::string shareText(std::uint64_t part, std::uint64_t all) {
    const double share = all == 0 ? 0 : static_cast<double>(part) / static_cast<double>(all);
    return share > 0 && share < 0.0005 ? "< 0.1 %" : formatPercent(share);
}

std::string scanText(const Scan& scan) {
    TextTable summary({"", ""});
    for (const ScanFigure& figure : scanFigures(scan)) {
        const bool exactTotal = figure.label == "Size" && !scan.approximate;
        summary.add({figure.label,
                     (figure.qualifier.empty() ? "" : figure.qualifier + " ") + figure.value +
                         (exactTotal ? fmt::format(" ({})", listing::counted(scan.bytes, "byte")) : "")});
    }
    for (const ScanFigure& detail : scanDetails(scan)) {
        summary.add({detail.label, detail.value});
    }
    TextTable histogram({"File size", ">Files", ">Share", ">Bytes", ">Share"});
    for (const ScanBin& bin : coarseBins(scan)) {
        histogram.add({binLabel(bin), everyDigit(bin.files), shareText(bin.files, scan.files),
                       roundedBytes(bin.bytes), shareText(bin.bytes, scan.bytes)});
    }
    return fmt::format("{}{}{}\n\n{}\n{}", scan.formatName, scan.complete ? "" : ", incomplete",
                       scan.approximate ? ", approximate" : "", summary.text(), histogram.text());
}

std::string scanJson(const Scan& scan) {
    using Json = nlohmann::ordered_json;
    Json bins = Json::array();
    for (const ScanBin& bin : scan.bins) {
        bins.push_back({{"files", bin.files},
                        {"bytes", bin.bytes},
                        {"from_bytes", bin.from},
                        {"below_bytes", bin.below}});
    }
    Json details = Json::object();
    for (const ScanDetail& detail : scan.details) {
        details[detail.key] = detail.value;
    }
    const Json json{{"format_detected", scan.format},
                    {"files", scan.files},
                    {"bytes", scan.bytes},
                    {"median_bytes", scan.median},
                    {"median_exact", scan.medianIsExact},
                    {"min_bytes", scan.smallest},
                    {"max_bytes", scan.largest},
                    {"bins", bins},
                    {"complete", scan.complete},
                    {"approximate", scan.approximate},
                    {"warnings", scan.warnings},
                    {"details", details}};
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string scanDatasetJson(const Scan& scan) {
    std::string bins;
    for (const ScanBin& bin : scan.bins) {
        bins += fmt::format(R"({}    {{ "files": {}, "bytes": {} }})", bins.empty() ? "" : ",\n", bin.files,
                            bin.bytes);
    }
    return fmt::format("{{\n  \"file_size\": {{ \"bins\": [\n{}\n  ] }}\n}}\n", bins);
}

} // namespace stoker
