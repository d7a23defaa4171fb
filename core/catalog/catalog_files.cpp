#include "core/base/resources.h"
#include "core/catalog/catalog.h"
#include "core/catalog/provider.h"
#include "core/catalog/record.h"

#include <fmt/format.h>

#include <stdexcept>

namespace stoker::inline catalog {
namespace {

LocalDisks readDisks(const Record& nvme) {
    return {.drives = nvme.count("drives"),
            .size = nvme.size("size"),
            .readRate = nvme.rate("read"),
            .writeRate = nvme.rate("write"),
            .readIops = nvme.number("read_iops") * units::perSecond,
            .writeIops = nvme.number("write_iops") * units::perSecond,
            .rateConfidence = nvme.confidence("rate_confidence")};
}

Instance readInstance(const Record& record, const Provider* provider) {
    Instance instance{.type = record.text("type"),
                      .vcpus = record.count("vcpus"),
                      .memory = record.size("memory"),
                      .network = record.rate("network"),

                      .networkCards = record.has("network_cards") ? record.count("network_cards") : 1,
                      .rdma = record.flag("efa") || record.flag("rdma"),
                      .storageOverRdma = record.flag("lustre_over_efa"),
                      .gpuDirectStorage = record.flag("gpudirect_storage"),
                      .disks = record.has("nvme") ? readDisks(record.part("nvme")) : LocalDisks{},
                      .provider = record.flag("on_aws", true) && provider != nullptr && provider->isCloud
                                      ? provider
                                      : nullptr,
                      .note = record.has("note") ? record.text("note") : "",
                      .provenance = record.provenance()};
    instance.networkBurst = record.has("network_burst") ? record.rate("network_burst") : instance.network;
    instance.ipNetwork = record.has("ip_network") ? record.rate("ip_network") : instance.network;
    if (record.has("gpu") || record.has("gpus")) {
        instance.gpu = record.text("gpu");
        instance.gpus = record.count("gpus");
        instance.gpuMemory = record.size("gpu_memory");
        instance.hostToGpu = record.rate("host_link");
    }
    if (instance.inCloud() && !provider->volumeService.empty()) {
        const Record volumes = record.part(provider->volumeService);
        instance.volumeRate = volumes.rate("rate");
        instance.volumeIops = volumes.number("iops") * units::perSecond;
        instance.volumeIopsConfidence = volumes.confidence("iops_confidence");
    }
    return instance;
}

Accelerator readAccelerator(const Record& record) {
    return {.name = record.text("name"),
            .denseFlops = record.number("dense_tflops") * 1e12 * units::perSecond,
            .hostLink = record.rate("host_link"),
            .visionSpeed = record.number("vision_speed"),
            .languageSpeed = record.number("language_speed"),
            .flopsUtilization = record.number("flops_utilization"),
            .provenance = record.provenance()};
}

Profile readProfile(const Record& record) {
    Profile profile{.id = record.text("id"),
                    .label = record.text("label"),
                    .batchSize = record.number("batch_size"),
                    .cpuTimePerSample = record.time("cpu_time_per_sample"),
                    .provenance = record.provenance()};
    if (!record.has("sample_size")) {
        return profile;
    }
    profile.sampleSize = record.size("sample_size");
    profile.scalesLikeLanguage = record.text("scales_like") == "language";
    profile.rateFactors = {record.number("low"), record.number("high")};
    if (record.has("language_model")) {
        const Record model = record.part("language_model");
        profile.languageModel = {model.number("tokens_per_sample"), model.number("parameters"),
                                 model.number("flops_per_parameter")};
        return profile;
    }
    if (record.has("scaling")) {
        profile.scaling = {record.part("scaling").number("from_gpus"),
                           record.part("scaling").number("exponent")};
    }
    const Record rates = record.part("samples_per_second");
    for (const Record& member : rates.members()) {
        profile.rates.push_back({std::string(member.key()), rates.number(member.key()) * units::perSecond});
    }
    std::ranges::sort(profile.rates, {}, &MeasuredRate::gpu);
    return profile;
}

DatasetPreset readPreset(const Record& record) {
    return {.name = record.text("name"),
            .size = record.size("size"),
            .files = record.has("files") ? std::optional(record.number("files")) : std::nullopt,
            .meanFileSize = record.sizeIfAny("mean_file_size"),
            .fileSizeStdev = record.sizeIfAny("file_size_stdev"),
            .sampleSize = record.sizeIfAny("sample_size"),
            .note = record.text("note"),
            .provenance = record.provenance()};
}

/// Reads the list `name` of a file into `entries`.
template <typename Entry, typename Read>
Result<> readRecords(std::string_view json, std::string_view name, Read read, std::vector<Entry>& entries) {
    constexpr std::string_view remedy = "The format is described in docs/catalog.md.";
    const RecordFile file(json);
    const std::optional<Record> list = file.root().find(name);
    if (!list) {
        return badInput(std::string(name), "This is not JSON with such a list.", std::string(remedy));
    }
    try {
        for (const Record& entry : list->entries()) {
            entries.push_back(read(entry));
        }
    } catch (const std::invalid_argument& problem) {
        return badInput(fmt::format("{}[{}]", name, entries.size()), problem.what(), std::string(remedy));
    }
    return {};
}

template <typename Entry, typename Read>
Result<> readBundled(std::string_view name, Read read, std::vector<Entry>& entries) {
    return readRecords(embeddedResource(fmt::format("catalog/{}.json", name)).value_or(""), name, read,
                       entries);
}

Result<> readInstancesOf(const Provider* provider, std::string_view json, std::vector<Instance>& instances) {
    return readRecords(
        json, "instances", [=](const Record& record) { return readInstance(record, provider); }, instances);
}

Result<> readFactFiles(std::span<const EmbeddedFile> files, FactBook& facts) {
    for (const auto& [path, text] : files) {
        if (const auto prefix = factPrefixOf(path)) {
            if (auto added = facts.add(*prefix, text); !added) {
                return added;
            }
        }
    }
    return {};
}

Result<> readProviderFiles(std::span<const std::string> regions, Catalog& catalog) {
    for (const Provider* provider : providers()) {
        if (provider->isCloud && !regions.empty() &&
            std::ranges::none_of(regions,
                                 [&](const std::string& each) { return &providerOf(each) == provider; })) {
            continue;
        }
        auto read =
            readInstancesOf(provider, embeddedResource("instances.json", provider->files).value_or(""),
                            catalog.instances)
                .and_then([&] { return readFactFiles(provider->files, catalog.facts); });
        if (!read) {
            return read;
        }
    }
    return {};
}

} // namespace

std::optional<std::string> factPrefixOf(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos || !path.ends_with(".json")) {
        return std::nullopt;
    }
    const std::string_view name = path.substr(slash + 1, path.rfind('.') - slash - 1);
    const std::string_view folder = path.substr(0, slash).substr(path.substr(0, slash).rfind('/') + 1);
    if (name != "facts" && folder != "facts") {
        return std::nullopt;
    }
    return std::string(name == "facts" ? folder : name);
}

Result<std::vector<Instance>> readInstances(std::string_view json) {
    std::vector<Instance> instances;
    return readInstancesOf(providers().front(), json, instances).map([&] { return std::move(instances); });
}

Result<Catalog> bundledCatalog(std::span<const std::string> regions) {
    Catalog catalog;
    return readProviderFiles(regions, catalog)
        .and_then([&] {
            return readInstancesOf(nullptr, embeddedResource("catalog/instances.json").value(),
                                   catalog.instances);
        })
        .and_then([&] { return readBundled("gpus", readAccelerator, catalog.accelerators); })
        .and_then([&] { return readBundled("profiles", readProfile, catalog.profiles); })
        .and_then([&] { return readBundled("datasets", readPreset, catalog.datasets); })
        .and_then([&] { return readFactFiles(embeddedResources(), catalog.facts); })
        .map([&] { return std::move(catalog); });
}

} // namespace stoker::inline catalog
