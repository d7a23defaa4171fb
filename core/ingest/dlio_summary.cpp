#include "core/ingest/dlio_summary.h"

#include "core/ingest/result_fields.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace stoker {
namespace {

/// DLIO's own flag, for each host. Older versions lack it, and its "GB" are GiB.
bool fitsInHostMemory(const nlohmann::ordered_json& document, Bytes dataOnEachHost) {
    const auto anyOf = [&](const std::string& key, auto holds) {
        const auto& list = memberOf(document, key);
        return std::any_of(list.begin(), list.end(), [&](const nlohmann::ordered_json& each) {
            return each.is_number() && holds(each.get<double>());
        });
    };
    return anyOf("potential_caching", [](double flag) { return flag > 0; }) ||
           anyOf("host_memory_GB", [&](double memory) { return memory * units::GiB > dataOnEachHost; });
}

} // namespace

bool isDlioSummary(const nlohmann::ordered_json& document) {
    return document.contains("num_accelerators") && document.contains("metric");
}

Result<MeasuredRun> readDlioSummary(const nlohmann::ordered_json& document) {
    std::string missing;
    const auto positive = [&](const nlohmann::ordered_json& object, const std::string& key) {
        const double amount = amountIn(object, key).value_or(0);
        missing = missing.empty() && amount <= 0 ? key : missing;
        return amount;
    };
    const auto& metric = memberOf(document, "metric");
    const Frequency samples = positive(metric, "train_throughput_mean_samples_per_second") * units::perSecond;
    const ByteRate rate = positive(metric, "train_io_mean_MB_per_second") * units::MiBps;
    const double utilization = positive(metric, "train_au_mean_percentage") / 100;
    const double accelerators = positive(document, "num_accelerators");
    const double hosts = positive(document, "num_hosts");
    const double files = positive(document, "num_files_train");
    const double samplesPerFile = positive(document, "num_samples_per_file");
    if (!missing.empty()) {
        return badInput(missing, "This is missing or not above zero.",
                        "Give the summary of a training run that finished.");
    }
    const Bytes fileSize = rate / samples * samplesPerFile;
    const Bytes read = fileSize * files * amountIn(document, "epochs").value_or(1);
    return MeasuredRun{.tool = BenchmarkTool::Dlio,
                       .duration = read / rate,
                       .read = read,
                       .readRate = rate,
                       .readSize = fileSize,
                       .nodes = hosts,
                       .mayBeCached = fitsInHostMemory(document, fileSize * files / hosts),
                       .accelerators = accelerators,
                       .acceleratorUtilization = utilization};
}

} // namespace stoker
