#include "core/report/catalog_report.h"

#include "core/base/format.h"
#include "core/base/text_table.h"

#include <fmt/format.h>

namespace stoker {
namespace {

std::string ratesText(const Profile& profile) {
    if (profile.languageModel) {
        return "from training.parameters";
    }
    std::vector<std::string> rates;
    rates.reserve(profile.rates.size());
    for (const MeasuredRate& rate : profile.rates) {
        rates.push_back(fmt::format("{} {}", rate.gpu, formatNumber(rate.samples / units::perSecond)));
    }
    return rates.empty() ? "yours to give" : fmt::format("{}", fmt::join(rates, ", "));
}

} // namespace

std::string instancesText(const Catalog& catalog) {
    TextTable table({"Type", "GPUs", ">vCPUs", ">Memory", ">IP network", ">NVMe", "NVMe reads"});
    for (const Instance& each : catalog.instances) {
        const bool hasDisks = each.disks.size > Bytes{};
        const bool estimated = each.disks.rateConfidence == Confidence::Estimate;
        table.add({each.type, each.gpus > 0 ? fmt::format("{} × {}", each.gpus, each.gpu) : "none",
                   formatWhole(each.vcpus), formatGiB(each.memory),
                   formatNumber(each.ipNetwork / units::Gbps) + " Gbps",
                   hasDisks ? formatBytes(each.disks.size) : "none",
                   hasDisks ? formatRate(each.disks.readRate) + (estimated ? " (estimate)" : "") : ""});
    }
    return table.text();
}

std::string profilesText(const Catalog& catalog) {
    TextTable table({"Profile", "Workload", ">Sample", ">CPU", "Samples/s for each GPU"});
    for (const Profile& each : catalog.profiles) {
        table.add({each.id, each.label, each.sampleSize > Bytes{} ? formatBytes(each.sampleSize) : "",
                   formatDuration(each.cpuTimePerSample), ratesText(each)});
    }
    return table.text();
}

std::string datasetsText(const Catalog& catalog) {
    TextTable table({"Dataset", ">Size", ">Files", ">File size", "Confidence"});
    for (const DatasetPreset& each : catalog.datasets) {
        table.add({each.name, formatBytes(each.size), each.files ? formatWhole(*each.files) : "",
                   each.meanFileSize ? formatBytes(*each.meanFileSize) : "",
                   std::string(nameOf(each.provenance.confidence))});
    }
    return table.text();
}

} // namespace stoker
