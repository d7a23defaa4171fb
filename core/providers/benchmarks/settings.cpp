#include "core/providers/benchmarks/settings.h"

#include "core/providers/aws/common/fsx.h"
#include "core/providers/aws/terms.h"
#include "core/providers/benchmarks/other_providers.h"
#include "core/storage/registry.h"

#include <fmt/format.h>

namespace stoker::benchmarks {
namespace {

void carryOver(Values& settings, std::string_view key, const Values& described, std::string_view caseKey) {
    if (const Value* value = described.find(caseKey)) {
        settings.set(key, *value);
    }
}

Values efsSettingsOf(const Values& described, const Facts& facts) {
    Values settings;
    carryOver(settings, "performance_mode", described, "performance_mode");
    const std::string_view mode = described.text("throughput_mode");
    const auto least = described.get<ByteRate>("permitted_at_least_bytes_per_second");
    const auto provisioned = described.get<ByteRate>("provisioned_bytes_per_second");
    const bool hintsAtBursting = described.has("burst_credits") || described.has("capacity_bytes");
    const bool bursts = mode == "bursting" ? described.has("capacity_bytes") || !least
                                           : mode.empty() && !provisioned && !least && hintsAtBursting;
    if (bursts) {
        settings.set("throughput_mode", std::string("bursting"));
    } else if (mode != "elastic" && (provisioned || least)) {
        settings.set("throughput",
                     provisioned ? *provisioned : *least * facts.number("benchmark.permitted_above_least"));
    } else if (described.text("performance_mode") == "maxIO") {
        settings.set("throughput", facts.rate("efs.most_provisioned"));
    }
    return settings;
}

void describeLustre(Values& settings, const Values& described, const Client* client, const Facts& facts) {
    carryOver(settings, "metadata_iops", described, "metadata_iops");
    carryOver(settings, "stripe_count", described, "stripe_count");
    settings.erase("iops");
    if (settings.text("storage_type") == "INTELLIGENT_TIERING") {
        carryOver(settings, "read_cache", described, "nvme_cache_bytes");
        settings.erase("capacity");
        return;
    }
    if (settings.text("storage_type") == "HDD" && described.get<Bytes>("nvme_cache_bytes") > Bytes{}) {
        settings.set("drive_cache", std::string("READ"));
    }
    const Bytes quotedTib = facts.bytes("fsx_lustre.quoted_tib");
    const auto total = settings.get<ByteRate>("throughput");
    auto perTib = described.get<ByteRate>("bytes_per_second_per_tib");
    settings.erase("throughput");
    if (total && perTib) {
        settings.setIfAbsent("capacity", quotedTib * (*total / *perTib));
    } else if (total && settings.has("capacity")) {
        perTib = *total * (quotedTib / settings.at<Bytes>("capacity"));
    }
    std::vector<FactRow> types = facts.table("fsx_lustre.types");
    std::erase_if(types, [&](const FactRow& row) {
        const auto differs = [&](std::string_view key) {
            return settings.has(key) && settings.text(key) != row.get<std::string>(key);
        };
        return differs("deployment") || differs("storage_type");
    });
    if (types.empty()) {
        return;
    }
    const FactRow type =
        !perTib ? types.back() : *std::ranges::min_element(types, {}, [&](const FactRow& row) {
            return std::abs(std::log(row.get<ByteRate>("disk") / *perTib));
        });
    if (perTib) {
        settings.set("deployment", type.get<std::string>("deployment"));
        settings.set("storage_type", type.get<std::string>("storage_type"));
        if (type.get<double>("throughput_per_tib") > 0) {
            settings.set("throughput_per_tib", type.get<double>("throughput_per_tib"));
        }
    }
    if (const auto targets = described.get<double>("object_storage_targets")) {
        const Bytes efaTarget = client != &clients::lustre ? type.get<Bytes>("efa_step") : Bytes{};
        settings.setIfAbsent("capacity", std::max(efaTarget, type.get<Bytes>("least")) * *targets);
    }
}

Values ontapSettingsOf(const Values& described, const Benchmark& benchmark, const Client* client) {
    std::string mode = described.get<double>("connections") > 1 ? "nconnect" : "nfsv3";
    if (described.flag("rdma")) {
        mode = benchmark.data.text("target") == "gpu_memory" ? "gds" : "rdma";
    } else if (described.flag("session_trunking")) {
        mode = "trunking";
    } else if (client == &clients::pnfs) {
        mode = "pnfs";
    }
    const double all =
        described.get<double>("controllers")
            .value_or(
                2 * described.get<double>("ha_pairs").value_or(described.get<double>("shelves").value_or(1)));
    // A FlexVol lies on one controller.
    const double used = described.text("volume_style") == "FLEXVOL" ? 1 : all;
    Values settings{{"mode", mode}, {"controllers", used}};
    if (const auto rated = described.get<ByteRate>("rated_read_bytes_per_second")) {
        settings.set("throughput", *rated * (used / all));
        // Its maker has seen to it that the ports carry what it is rated for.
        settings.set("port_rate", *rated / all);
    }
    if (const auto rated = described.get<ByteRate>("rated_write_bytes_per_second")) {
        settings.set("write_throughput", *rated * (used / all));
    }
    if (const auto rated = described.get<double>(
            benchmark.data.text("operation") == "write" ? "rated_write_iops" : "rated_read_iops")) {
        settings.set("iops", *rated * used / all);
    }
    return settings;
}

Result<Values> ebsSettingsOf(const Values& described, const Facts& facts) {
    const auto type = described.get<std::string>("deployment").value_or("gp3");
    constexpr std::array<std::string_view, 6> types{"gp2", "gp3", "io1", "io2", "st1", "sc1"};
    if (std::ranges::find(types, type) == types.end()) {
        return badInput("storage.deployment", fmt::format("EBS has no type {}.", type),
                        "Name a volume type, such as gp3.");
    }
    const double volumes = described.get<double>("drives").value_or(1);
    const FactRow gp3 = aws::deploymentRow(facts, "ebs.types", "gp3");
    const auto throughput = described.get<ByteRate>("provisioned_bytes_per_second");
    const double forThroughput = throughput.value_or(ByteRate{}) / gp3.get<ByteRate>("rate_per_iops");
    Values settings{
        {"deployment", type},
        {"volumes", volumes},
        {"capacity",
         described.get<Bytes>("capacity_bytes").value_or(facts.bytes("benchmark.volume_size") * volumes) /
             volumes},
        {"iops", described.get<double>("provisioned_iops")
                     .value_or(std::max(forThroughput, gp3.get<double>("included_iops")))}};
    if (throughput || type == "gp3") {
        // Without a type, only the instance is known to limit it.
        settings.set("throughput",
                     throughput.value_or(described.has("deployment") ? facts.rate("ebs.gp3_included_rate")
                                                                     : facts.rate("ebs.gp2_rate")));
    }
    return settings;
}

Values fsxSettingsOf(const Values& described, const Service& service, const Client* client,
                     const Facts& facts) {
    Values settings;
    carryOver(settings, "deployment", described, "deployment");
    carryOver(settings, "storage_type", described, "storage_type");
    carryOver(settings, "capacity", described, "capacity_bytes");
    carryOver(settings, "throughput", described, "permitted_at_least_bytes_per_second");
    carryOver(settings, "throughput", described, "provisioned_bytes_per_second");
    carryOver(settings, "iops", described, "provisioned_iops");
    carryOver(settings, "ha_pairs", described, "ha_pairs");
    carryOver(settings, "volume_style", described, "volume_style");
    if (service.id() == "fsx_lustre") {
        describeLustre(settings, described, client, facts);
    } else if (settings.text("storage_type") == "INTELLIGENT_TIERING") {
        carryOver(settings, "read_cache", described, "nvme_cache_bytes");
    } else {
        settings.setIfAbsent("capacity", facts.bytes("benchmark.volume_size"));
    }
    return settings;
}

/// Drops the keys that the service lacks, and refuses a type that it does not come in.
Result<Values> declaredBy(const Service& service, const Values& settings) {
    Values kept;
    for (const auto& [key, value] : settings) {
        const Input* input = findInput(service.inputs(), key);
        if (input == nullptr) {
            continue;
        }
        const std::string_view word = settings.text(key);
        if (input->kind == InputKind::Choice &&
            std::ranges::find(input->choices, word, &Choice::value) == input->choices.end()) {
            return badInput("storage." + key, fmt::format("{} has no {} {}.", service.name(), key, word),
                            "Name one of its own, or leave the key out.");
        }
        kept.set(key, value);
    }
    return kept;
}

Result<Values> completedSettings(const Service& service, const Values& described, const Benchmark& benchmark,
                                 const Contents& contents, const Client* client, const Instance& node,
                                 const Facts& facts) {
    if (service.id() == "ebs") {
        return ebsSettingsOf(described, facts);
    }
    Values stated = fsxSettingsOf(described, service, client, facts);
    if (isOfOtherProvider(service.id())) {
        stated = settingsOnOtherProvider(service, described, facts);
    } else if (service.id() == "efs") {
        stated = efsSettingsOf(described, facts);
    } else if (service.id() == "ontap") {
        stated = ontapSettingsOf(described, benchmark, client);
    }
    return declaredBy(service, stated).map([&](const Values& entered) {
        // What the case leaves unsized is taken to keep one connection busy.
        Sizing sizing(service.inputs(), entered, contents, {.read = facts.rate("network.flow_rate")}, facts,
                      node, client);
        service.complete(sizing);
        Values settings = std::move(sizing.settings());
        for (const char* key :
             {"capacity", "throughput", "iops", "ha_pairs", "metadata_iops", "read_cache", "servers"}) {
            carryOver(settings, key, entered, key);
        }
        return settings;
    });
}

} // namespace

Result<StorageSystem> storeOfBenchmark(const Values& described, const Benchmark& benchmark, Contents contents,
                                       const Client* client, const Instance& node, const Facts& facts) {
    const Service& service = *findService(described.text("service"));
    auto settings = completedSettings(service, described, benchmark, contents, client, node, facts);
    if (!settings) {
        return failure(settings);
    }
    StorageSystem store{service.id(), &service, std::move(*settings), std::move(contents), facts};
    store.traits = service.traits(store, node);
    const auto memory = described.get<Bytes>("memory_cache_bytes");
    const auto nvme = described.get<Bytes>("nvme_cache_bytes");
    if (!store.traits.holdsOnly && (memory || nvme > Bytes{})) {
        store.traits.serverCache = memory.value_or(Bytes{}) + nvme.value_or(Bytes{});
    }
    return store;
}

} // namespace stoker::benchmarks
