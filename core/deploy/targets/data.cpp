#include "core/base/format.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

/// Writes the scripts that this layout's data needs, in the order of their use.
class DataScripts {
public:
    DataScripts(const DeployPlan& plan, Bundle& bundle)
        : plan_(&plan), route_(&plan.route), bundle_(&bundle), blanks_(plan.blanks) {
        blanks_.count("streams", plan.facts.number("s3_clients.bulk_streams"));
    }

    void write() {
        changeClass();
        const bool lustre = plan_->service == "fsx_lustre";
        if (lustre && !route_->linked) {
            stripe();
        }
        packOrStage();
        load();
        if (lustre && route_->linked) {
            stripe();
        }
        copyToNvme();
        handleCheckpoints();
        finish();
        if (firstTransfer_) {
            add(*firstTransfer_, "transfer.py",
                "The parallel copy behind the scripts. It skips what has arrived already.");
        }
        if (firstPython_) {
            addStoreModule(*plan_, *bundle_, *firstPython_, "data");
        }
        if (!wroteAny_) {
            bundle_->addGap(Stage::Overview, "The data is read where it lies, so nothing has to be moved.");
        }
    }

private:
    void add(Stage stage, std::string_view name, std::string_view purpose) {
        bundle_->add(stage, fmt::format("data/{}", name), purpose, blanks_);
        wroteAny_ = true;
        if (name.ends_with(".py")) {
            firstPython_ = std::min(stage, firstPython_.value_or(stage));
        }
    }

    void useTransfer(Stage stage) { firstTransfer_ = std::min(stage, firstTransfer_.value_or(stage)); }

    /// The sentence that says where a script runs, and in how many parts.
    std::string onStaging(double instances, const Place& to) {
        const std::string& type = plan_->option.placement.stagingInstance;
        const std::string_view mounted = to.isBucket() ? "" : ", as root after node/setup.sh --staging";
        blanks_.count("parts", std::max(1.0, instances))
            .count("last_part", std::max(0.0, instances - 1))
            .flag("to_mount", !to.isBucket());
        if (instances <= 1) {
            return fmt::format(" Run it on one {}{}, before the GPUs start.",
                               type.empty() ? "instance" : type, mounted);
        }
        return fmt::format(" Run it on {} × {}{}, before the GPUs start, giving each its part from 0 to {}.",
                           instances, type, mounted, instances - 1);
    }

    void copy(Stage stage, std::string_view name, const Place& from, const Place& to,
              const std::string& purpose) {
        blanks_.set("from", from.text()).set("to", to.text());
        bundle_->addText(stage, fmt::format("data/{}", name), purpose, fillTemplate("data/copy.sh", blanks_));
        useTransfer(stage);
    }

    void changeClass() {
        const StorageClass wanted = plan_->layout.homeClass;
        if (wanted == StorageClass::Standard) {
            return;
        }
        if (plan_->job.dataset.home == "efs") {
            blanks_.flag("to_archive", wanted == StorageClass::Archive)
                .set("home_region", plan_->job.dataset.region);
            add(Stage::Finish, "efs-class.sh", "Lets the original sink to the colder class that was priced.");
            return;
        }
        const bool restores = wanted == StorageClass::Glacier || wanted == StorageClass::DeepArchive;
        blanks_
            .set("storage_class",
                 wanted == StorageClass::InfrequentAccess ? "STANDARD_IA" : variableName(nameOf(wanted)))
            .count("transition_days", wanted == StorageClass::InfrequentAccess ? 30 : 0)
            .set("restore_tier", plan_->layout.bulkRestore ? "Bulk" : "Standard")
            .count("restore_days", std::floor(plan_->option.figures.elapsed / units::day) + 1)
            .flag("restores", restores);
        add(restores ? Stage::Prepare : Stage::Finish, "storage_class.py",
            std::string("With the argument archive, adds a rule to your bucket that moves the original to "
                        "the class that "
                        "was priced; run that once the data has been packed or loaded.") +
                (restores ? " With restore, makes it readable again, which takes hours." : ""));
    }

    void packOrStage() {
        const Placement& placement = plan_->option.placement;
        const bool staged = route_->feed != route_->origin;
        if (plan_->layout.sharded) {
            const Place& to = staged ? route_->feed : route_->stored;
            const Bytes shard = plan_->layout.shardSize.value_or(placement.bytes / placement.files);
            blanks_.set("to", to.text())
                .count("shard_bytes", shard / units::byte)
                .set("shard_format", readingOf(*plan_).kind);
            add(Stage::Prepare, "pack.sh",
                fmt::format("Packs the files into shards of {}, leaving the originals as they are.",
                            formatBytes(shard)) +
                    onStaging(placement.packingInstances, to));
            add(Stage::Prepare, "repack.py",
                "The packer behind pack.sh. Run again, it goes on where it stopped.");
        } else if (staged) {
            copy(Stage::Prepare, "stage.sh", route_->origin, route_->feed,
                 "Copies the data to the work bucket." + onStaging(placement.loadingInstances, route_->feed));
        }
    }

    void load() {

        if (route_->linked) {
            preload();
        } else if (route_->inPlace || route_->stored == route_->feed) {
            return;
        } else if (plan_->service == "ebs") {
            blanks_.set("from", route_->feed.text()).set("to", route_->stored.text()).set("limit", "");
            bundle_->addText(Stage::Fill, "data/load.sh",
                             "Copies the data to this node's volumes. Run it as root on every node.",
                             fillTemplate("data/copy-to-node.sh", blanks_));
            useTransfer(Stage::Fill);
        } else {
            copy(Stage::Prepare, "load.sh", route_->feed, route_->stored,
                 "Copies the data to the storage." +
                     onStaging(plan_->option.placement.loadingInstances, route_->stored));
        }
    }

    void preload() {
        if (plan_->service == "file_cache" &&
            plan_->storage.at<Bytes>("capacity") < plan_->option.placement.bytes) {
            bundle_->addGap(
                Stage::Prepare,
                "The cache is smaller than the data, so it is not preloaded: it fills as it is read.");
            return;
        }
        add(Stage::Prepare, "preload.sh",
            std::string("Linking brings only names; this fetches the contents, many files at once. Run it as "
                        "root on a "
                        "cheap instance, after node/setup.sh --staging and before the GPUs start.") +
                (plan_->layout.preload
                     ? ""
                     : " The figures assume that you do not, which makes the first epoch wait."));
    }

    void stripe() {
        blanks_.flag("one_writer", plan_->job.checkpoints && plan_->job.checkpoints->oneWriter);
        if (route_->writesToMount || blanks_.holds("stripe_count")) {
            add(Stage::Prepare, "stripe.sh",
                "Sets how files spread over the storage servers. Run it once, as root, where the file system "
                "is mounted.");
        }
    }

    void copyToNvme() {
        if (!blanks_.holds("nvme_copy")) {
            return;
        }
        blanks_.set("from", route_->stored.text())
            .set("to", plan_->nvmeDir + "/data")
            .set("limit", *blanks_.text("cache_bytes"));
        bundle_->addText(Stage::Fill, "data/copy-to-nvme.sh",
                         "Copies the data to this node's own drives. Run it on every node before training.",
                         fillTemplate("data/copy-to-node.sh", blanks_));
        useTransfer(Stage::Fill);
    }

    void handleCheckpoints() {
        if (plan_->savesTo(CheckpointRoute::NvmeThenS3)) {
            add(Stage::Train, "drain.sh",
                "For a framework that saves its own checkpoints: run this beside it on every node, to copy "
                "them from NVMe to "
                "S3. A checkpoint is not safe until it has drained. pytorch/checkpoint.py drains by itself.");
            useTransfer(Stage::Train);
        }
        if (blanks_.holds("auto_export")) {
            add(Stage::Train, "release.sh",
                "Frees the space of all checkpoints but the newest, once they are in S3; they come back when "
                "read. "
                "Deleting them would delete them from the bucket too.");
        }
    }

    void finish() {
        if (route_->exportTo) {
            add(Stage::Finish, "export.sh",
                "Copies what the job wrote to S3, and fails unless all of it arrived. Run it on one node.");
            useTransfer(Stage::Finish);
        }
        if (plan_->mount && !plan_->onSageMaker()) {
            add(Stage::Finish, "teardown.sh",
                std::string(route_->exportTo ? "Exports the results, then unmounts" : "Unmounts") +
                    " the storage and undoes the set-up at boot. Run it as root on the nodes that stay, "
                    "before deleting anything.");
        }
    }

    const DeployPlan* plan_;
    const Route* route_;
    Bundle* bundle_;
    Blanks blanks_;
    std::optional<Stage> firstTransfer_;
    std::optional<Stage> firstPython_;
    bool wroteAny_ = false;
};

} // namespace

void writeDataMovement(const DeployPlan& plan, Bundle& bundle) {
    DataScripts(plan, bundle).write();
}

} // namespace stoker
