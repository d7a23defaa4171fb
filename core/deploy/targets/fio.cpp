#include "core/base/format.h"
#include "core/base/quoting.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

/// fio reads whole blocks only, so a small file is read as one block, and files of about that size are
/// chosen.
Bytes blockOf(const DeployPlan& plan, const Reading& reading) {
    const Bytes typical = plan.layout.sharded ? reading.fileSize : plan.job.dataset.files.quantile(0.5);
    const Bytes wanted =
        std::min(typical * 0.9, reading.kind == "random" ? plan.job.dataset.requestSize : units::MiB);
    return units::byte * std::max(1.0, std::floor(wanted / units::byte));
}

/// The keys of a benchmark case that describe the storage.
void describeStorage(const DeployPlan& plan, Blanks& blanks) {
    const auto text = [&](std::string_view key, std::string_view value) {
        if (!value.empty()) {
            blanks.add("storage_keys").set("key", key).set("value", jsonQuoted(value));
        }
    };
    const auto number = [&](std::string_view key, double value) {
        if (value > 0) {
            blanks.add("storage_keys").set("key", key).count("value", value);
        }
    };
    const bool local = blanks.holds("nvme_copy");
    text("service", local ? "local_nvme" : plan.service);
    text("client", local ? "block" : nameOf(plan.client()));
    if (local) {
        number("drives", plan.job.cluster.instance.disks.drives);
        return;
    }
    const Values& storage = plan.storage;
    text("region", plan.job.region);
    text("deployment", plan.service == "efs" || storage.text("deployment") == "MULTI_AZ_3"
                           ? ""
                           : storage.text("deployment"));
    for (const std::string_view key :
         {"storage_type", "throughput_mode", "performance_mode", "volume_style"}) {
        text(key, storage.text(key));
    }
    const double drives = storage.get<double>("volumes").value_or(1);
    const Bytes held = plan.service == "efs" ? plan.option.placement.bytes : Bytes{};
    number("capacity_bytes", storage.get<Bytes>("capacity").value_or(held) * drives / units::byte);
    number("provisioned_bytes_per_second",
           storage.get<ByteRate>("throughput").value_or(ByteRate{}) * drives / units::bytePerSecond);
    number("bytes_per_second_per_tib",
           storage.get<double>("throughput_per_tib").value_or(0) * units::MBps / units::bytePerSecond);
    number("provisioned_iops", storage.get<double>("iops").value_or(0) * drives);
    number("drives", storage.get<double>("volumes").value_or(0));
    for (const std::string_view key : {"metadata_iops", "ha_pairs", "controllers"}) {
        number(key, storage.get<double>(key).value_or(0));
    }
    const bool several =
        plan.mount && std::ranges::any_of(plan.mount->options, [](const std::string& option) {
            return option.starts_with("nconnect=");
        });
    number("connections", several ? plan.facts.number("files.nfs_connections") : 0);
}

void addCalibrationCase(const DeployPlan& plan, Bundle& bundle, Blanks& blanks) {
    const Instance& node = plan.job.cluster.instance;
    describeStorage(plan, blanks);
    blanks.set("platform", node.onAws ? "ec2" : "on_premises")
        .set("instance_type",
             node.onAws && node.type.find('.') != std::string::npos ? jsonQuoted(node.type) : "null")
        .count("network", node.network / units::bytePerSecond)
        .count("ip_network", node.ipNetwork / units::bytePerSecond)
        .count("vcpus", node.vcpus)
        .count("memory", node.memory / units::byte);
    bundle.add(Stage::Check, "fio/case.json",
               "The flat-out run as a benchmark case. run.sh --flat-out copies it to result.json with the "
               "measured value.",
               blanks);
}

} // namespace

void writeFio(const DeployPlan& plan, Bundle& bundle) {
    const Reading reading = readingOf(plan);
    if (reading.place.isBucket()) {
        bundle.addGap(Stage::Check,
                      "fio reads files, and this client reads the bucket directly. Run pytorch/loader.py, "
                      "which prints its rate beside the expected one, or the DLIO workload.");
        return;
    }
    const Bytes block = blockOf(plan, reading);
    const double readers = plan.workersPerNode() * reading.inFlight;
    // Enough files for a minute at several times the expected rate, within what fio can keep track of.
    constexpr double mostFiles = 200000;
    const double wanted = 4 * reading.expected * units::minute / reading.fileSize;
    const double files = std::min({wanted, mostFiles, plan.option.placement.files});
    Blanks blanks = plan.blanks;
    blanks.set("folder", reading.place.path)
        .flag("random", reading.kind == "random")
        .flag("small", reading.kind != "random" && block < units::MiB)
        .count("block", block / units::byte)
        .count("readers", readers)
        .count("files_each", std::max(1.0, std::floor(files / readers)))
        .count("pace", std::max(1.0, std::ceil(reading.expected / readers / units::bytePerSecond)))
        .count("expected", reading.expected / units::bytePerSecond)
        .count("file_size", reading.fileSize / units::byte)
        .flag("calibrates", plan.service != "custom" || blanks.holds("nvme_copy"));
    bundle.add(
        Stage::Check, "fio/run.sh",
        fmt::format(
            "Reads your data as the first epoch does, and changes nothing. Run it on all nodes at once: "
            "Stoker "
            "expects {} on each. With --flat-out, on one node alone, it drops the job's pace and measures "
            "what the storage can give.",
            formatRate(reading.expected)),
        blanks);
    bundle.add(Stage::Check, "fio/read.fio", "The job that run.sh starts.", blanks);
    if (blanks.holds("calibrates")) {
        addCalibrationCase(plan, bundle, blanks);
    }
}

} // namespace stoker
