// Findings about the ways in which the bill surprises.
#include "core/advice/findings/inquiry.h"
#include "core/base/format.h"

#include <fmt/format.h>

namespace stoker {
namespace {

Money spentOnItem(const Inquiry& inquiry, std::string_view prefix) {
    return inquiry.spentOn([=](const CostLine& line) { return line.item.starts_with(prefix); });
}

Money spentFor(const Inquiry& inquiry, std::string_view purpose) {
    return inquiry.spentOn([=](const CostLine& line) { return line.purpose == purpose; });
}

void findUnpriced(Inquiry& inquiry) {
    std::vector<std::string> missing;
    bool lacksNodePrice = false;
    for (const CostLine& line : inquiry.option().cost.lines) {
        const bool isNode = line.kind == CostKind::GpuWorking || line.kind == CostKind::GpuWaiting;
        std::string name = fmt::format("{} {} in {}", line.service,
                                       isNode ? inquiry.job().cluster.priceItem : line.item, line.region);
        if (!line.unitPrice && std::ranges::find(missing, name) == missing.end()) {
            missing.push_back(std::move(name));
            lacksNodePrice = lacksNodePrice || isNode;
        }
    }
    if (missing.empty()) {
        return;
    }
    const std::string_view other =
        inquiry.site().store.traits.createdOnDemand || inquiry.layout().storage.service == "s3"
            ? "Import the price, if AWS offers this here, or choose another region."
            : "Enter the system's usd_per_month in its layout, or import the price.";
    inquiry.report(
        {"unpriced", Severity::Error, fmt::format("There is no price for {}.", joinWords(missing, "or")),
         std::string(lacksNodePrice
                         ? "Enter compute.usd_per_hour, or choose another purchase option or region."
                         : other)});
}

void findReadCharges(Inquiry& inquiry) {
    const auto ofReads = [](const CostLine& line) {
        return (line.purpose == purposes::reads || line.purpose == purposes::copy) &&
               line.service != "network";
    };
    const Money all = inquiry.spentOn(ofReads);
    if (!inquiry.matters(all)) {
        return;
    }
    const Money perByte =
        inquiry.spentOn([&](const CostLine& line) { return ofReads(line) && line.unit == "GB"; });
    const Money gpus = inquiry.option().cost.overAllRuns(CostKind::GpuWorking);
    const std::string beside =
        gpus > Money{} && all > gpus
            ? fmt::format(", {} times the working GPUs", formatNumber(all.dollars() / gpus.dollars()))
            : "";
    const bool copies = inquiry.layout().cache == Cache::NvmeCopy;
    if (perByte > all * 0.5) {
        inquiry.report(
            {"read_charges", Severity::Warning,
             fmt::format("Every byte that is read is billed, and a run reads {}: {} in all{}.",
                         formatBytes(inquiry.option().figures.readFromStorage), formatMoney(all), beside),
             copies ? "Let each node copy only its own part (a per-node shuffle), or use storage without a "
                      "charge for reads."
                    : "Copy the data to NVMe once, or use storage without a charge for reads, such as "
                      "provisioned throughput.",
             all});
    } else {
        inquiry.report({"read_charges", Severity::Warning,
                        fmt::format("The requests for reading the data cost {}{}.", formatMoney(all), beside),
                        inquiry.layout().sharded || inquiry.design().plan->io.isRandom()
                            ? "Read in larger requests, or cache on the nodes."
                            : "Pack the files into shards, or cache them on the nodes.",
                        all});
    }
}

void findNatCharges(Inquiry& inquiry) {
    constexpr std::string_view remedy =
        "Add a gateway endpoint for S3 to the route table of the nodes' subnet. It is free.";
    if (const Money paid = spentOnItem(inquiry, "nat_gateway"); paid > Money{}) {
        inquiry.report({"nat_charges", Severity::Warning,
                        fmt::format("Traffic to S3 passes through a NAT gateway, which bills every byte: {}. "
                                    "Through a gateway endpoint it costs nothing.",
                                    formatMoney(paid)),
                        std::string(remedy), paid});
        return;
    }
    const Job& job = inquiry.job();
    const auto price = inquiry.context().prices().find(job.region, "network", "nat_gateway_data");
    const bool assumed =
        std::ranges::find(job.assumptions, "network.s3_path", &Assumption::key) != job.assumptions.end();
    const double fromS3 =
        inquiry.site().store.traits.reach == Reach::S3Endpoint ? 1 : inquiry.design().plan->path.bucketShare;
    if (assumed && !price.empty() && fromS3 > 0 && inquiry.context().node().onAws) {
        const Money atStake = price.front().usd * (billedGb(inquiry.option().figures.readFromStorage) *
                                                   fromS3 * job.usage.runs());
        if (inquiry.matters(atStake)) {
            inquiry.report({"gateway_endpoint", Severity::Info,
                            fmt::format("These figures assume that the nodes reach S3 through a gateway "
                                        "endpoint. Through a NAT gateway, the reads would cost {} more.",
                                        formatMoney(atStake)),
                            std::string(remedy), atStake});
            inquiry.prescribe(
                Cure{"Confirm the endpoint", {{"network.s3_path", std::string("gateway_endpoint")}}});
        }
    }
}

void findTransferCharges(Inquiry& inquiry) {
    struct Trap {
        std::string_view item;
        std::string_view code;
        std::string_view text;
        std::string_view remedy;
    };
    constexpr std::array traps{Trap{"cross_az", "cross_zone",
                                    "Nodes outside the storage's zone pay for every byte, in both directions",
                                    "Start the nodes in the storage's zone, or use regional storage."},
                               Trap{"cross_region", "cross_region",
                                    "The data is in another region, and every byte that leaves it is billed",
                                    "Keep a copy in the job's region, or run the job where the data is. A "
                                    "gateway endpoint does not reach another region's buckets."},
                               Trap{"internet_out", "internet_transfer",
                                    "Every byte that leaves AWS is billed",
                                    "Keep the data, or a cache of it, on the same side as the nodes."}};
    for (const Trap& trap : traps) {
        if (const Money paid = spentOnItem(inquiry, trap.item); paid > Money{}) {
            inquiry.report(
                {std::string(trap.code), inquiry.matters(paid) ? Severity::Warning : Severity::Info,
                 fmt::format("{}: {}.", trap.text, formatMoney(paid)), std::string(trap.remedy), paid});
        }
    }
}

void findIdleStorage(Inquiry& inquiry) {
    const double idle = 1 - inquiry.run().timeline.elapsed() / inquiry.context().runInterval();
    if (inquiry.layout().lifetime == Lifetime::PerRun || !inquiry.site().canBePerRun() || idle <= 0) {
        return;
    }
    const Money saving = inquiry.savingFrom([](Layout& layout) { layout.lifetime = Lifetime::PerRun; });
    if (inquiry.matters(saving)) {
        inquiry.report({"idle_storage", Severity::Warning,
                        fmt::format("The storage is billed all month, and lies idle {} of the time.",
                                    formatPercent(idle)),
                        inquiry.site().role == Role::Home
                            ? fmt::format("Provision its throughput only for each run, which saves {}.",
                                          formatMoney(saving))
                            : fmt::format("Create it for each run, and export the results before deleting "
                                          "it. That saves {}, reloading included.",
                                          formatMoney(saving)),
                        saving});
    }
}

void findArchiveChances(Inquiry& inquiry) {
    const Layout& layout = inquiry.layout();
    const bool searchTriedThem = inquiry.job().goal.mayArchive && !inquiry.option().usersOwn;
    if (layout.homeClass != StorageClass::Standard) {
        const Money fees = spentFor(inquiry, purposes::archiving) + spentFor(inquiry, purposes::minimumStay) +
                           spentFor(inquiry, purposes::restore);
        const Money saving =
            inquiry.savingFrom([](Layout& other) { other.homeClass = StorageClass::Standard; });
        if (inquiry.matters(saving)) {
            inquiry.report(
                {"archive_fees", Severity::Warning,
                 fmt::format("The colder class costs {} more than Standard, once retrieval, minimum sizes "
                             "and {} for moving, restoring and the minimum stay are counted.",
                             formatMoney(saving), formatMoney(fees)),
                 "Leave data that is read this often in Standard.", saving});
        }
    } else if (!searchTriedThem && !inquiry.design().readsHomeEachRun() &&
               inquiry.matters(spentFor(inquiry, purposes::home))) {
        const Money saving =
            inquiry.savingFrom([](Layout& other) { other.homeClass = StorageClass::InfrequentAccess; });
        if (inquiry.matters(saving)) {
            inquiry.report({"archive_idle_data", Severity::Info,
                            fmt::format("Once the data is packed or loaded, the originals lie idle. In "
                                        "Infrequent Access they would cost {} less, fees included.",
                                        formatMoney(saving)),
                            "Set goal.may_archive to let Stoker try the colder classes.", saving});
            if (!inquiry.option().usersOwn) {
                inquiry.prescribe(Cure{"Try the colder classes", {{"goal.may_archive", true}}});
            }
        }
    }
}

void findUnusedGpus(Inquiry& inquiry) {
    const Cluster& cluster = inquiry.job().cluster;
    if (const Money unused = spentFor(inquiry, purposes::unusedBlock); inquiry.matters(unused)) {
        inquiry.report({"unused_block", Severity::Warning,
                        fmt::format("A Capacity Block is paid in whole days, and {} of it goes unused.",
                                    formatMoney(unused)),
                        "Fill the block with further epochs or runs, or rent on demand.", unused});
    }
    if (const double idle = cluster.nodes * cluster.instance.gpus - cluster.gpus; idle > 0) {
        inquiry.report(
            {"unused_gpus", Severity::Warning,
             fmt::format("The job uses {} of the {} GPUs that it pays for.", formatWhole(cluster.gpus),
                         formatWhole(cluster.gpus + idle)),
             fmt::format("Use a multiple of {} GPUs, or a smaller instance type.", cluster.instance.gpus),
             inquiry.costOfWaiting(inquiry.run().timeline.rented() * (idle / (cluster.gpus + idle)))});
        inquiry.prescribe(Cure{fmt::format("Use all {} GPUs", formatWhole(cluster.gpus + idle)),
                               {{"compute.gpus", cluster.gpus + idle}}});
    }
}

} // namespace

void findCharges(Inquiry& inquiry) {
    findUnpriced(inquiry);
    findReadCharges(inquiry);
    findNatCharges(inquiry);
    findTransferCharges(inquiry);
    findIdleStorage(inquiry);
    findArchiveChances(inquiry);
    findUnusedGpus(inquiry);
}

} // namespace stoker
