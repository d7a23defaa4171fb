#include "core/serving/models.h"

#include "core/base/format.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/scenario/limits.h"

#include <fmt/format.h>

#include <bit>

namespace stoker::serving {
namespace {

/// Without the owner, and without the endings that leave the weights' size as it is.
std::string plainModelName(std::string_view name) {
    std::string plain = replaced(lowered(trimmed(name.substr(name.find('/') + 1))), {" ", "_"}, "-");
    plain = replaced(plain, {"meta-", "-instruct", "-v0.1"}, "");
    return plain.ends_with("-it") ? plain.substr(0, plain.size() - 3) : plain;
}

struct Weights {
    Bytes size;
    std::optional<double> files;
};

Result<Weights> namedWeights(Resolver& resolver) {
    const std::string_view name = resolver.entered().text("model.name");
    const Facts facts = resolver.facts();
    const std::vector<FactRow> rows = facts.table("models.open");
    const auto row = std::ranges::find(rows, plainModelName(name), [](const FactRow& each) {
        return plainModelName(each.get<std::string>("name"));
    });
    if (row == rows.end()) {
        std::vector<std::string> known = modelNames(resolver.catalog());
        for (std::string& each : known) {
            each.erase(0, each.find('/') + 1);
        }
        return badInput(
            "model.name",
            trimmed(name).empty() ? "The model has neither a name nor a size."
                                  : inQuotes(name) + " is not a model that Stoker knows.",
            didYouMean(name.substr(name.find('/') + 1), known, "It knows " + joinWords(known, "and") + '.') +
                " For any other, give model.size, which `stoker-cli scan --format model` finds.");
    }
    const auto& published = row->get<std::string>("precision");
    const auto precision = resolver.enteredOr("model.precision", published, "As it is published.");
    if (precision == published) {
        return Weights{resolver.assume("model.size", row->get<Bytes>("size"), "Its published weights."),
                       row->get<double>("files")};
    }
    const double halved = precision == "fp8" ? 1 : facts.number("serving.bytes_at_4_bits");
    const double each = precision == "bf16" ? 2 : halved;
    return Weights{
        resolver.assume("model.size", units::byte * std::round(row->get<double>("parameters") * each),
                        fmt::format("An estimate: {} for each parameter.", pluralised(each, "byte")))};
}

Result<Cluster> replicaOf(Resolver& resolver, const std::string& region) {
    Job job{.region = region};
    return resolveCluster(resolver, job).map([&] { return job.cluster; });
}

/// Tensor parallelism takes a power of two.
double gpusFor(Bytes weights, Bytes gpuMemory, double share) {
    return static_cast<double>(
        std::bit_ceil(static_cast<std::uint64_t>(std::ceil(weights / (gpuMemory * share)))));
}

/// Tensor parallelism needs the links within a node, so a larger node beats several small ones of the same
/// GPU.
std::optional<Instance> nodeHolding(double gpus, const Resolver& resolver, const std::string& region) {
    constexpr double mostOnANode = 16;
    Values values = resolver.entered();
    for (auto tried = static_cast<int>(std::min(gpus, 2 * mostOnANode)); tried <= mostOnANode; ++tried) {
        values.set("compute.gpus", static_cast<double>(tried));
        Resolver own(values, resolver.catalog(), resolver.prices());
        if (const auto replica = replicaOf(own, region); replica && replica->nodes == 1) {
            return replica->instance;
        }
    }
    return std::nullopt;
}

/// The cheapest type of which one node holds the weights, or else the one that takes fewest GPUs.
std::string whereWeightsFit(const Resolver& resolver, const Workload& workload, double share) {
    const auto gpusOn = [&](const Instance& each) {
        return gpusFor(workload.model->size(), each.gpuMemory, share);
    };
    const auto rank = [&](const Instance& each) {
        const auto price =
            resolver.prices().find(workload.region, workload.provider().computeService, each.type);
        const bool isOffered =
            each.provider == workload.node().provider && each.gpus > 0 && each.gpuMemory > Bytes{};
        return std::tuple(!isOffered, price.empty(), isOffered ? std::ceil(gpusOn(each) / each.gpus) : 0,
                          price.empty() ? Money{} : price.front().usd);
    };
    const Instance& best = *std::ranges::min_element(resolver.catalog().instances, {}, rank);
    return fmt::format("They fit {} × {} of {}", formatWhole(gpusOn(best)), best.gpu, best.type);
}

Result<> resolveReplica(Resolver& resolver, Workload& workload) {
    const Facts facts = resolver.facts();
    const double share = facts.number("serving.gpu_memory_share");
    const double withRoom = share - facts.number("serving.least_kv_share");
    const Bytes weights = workload.model->size();
    Values values = resolver.entered();
    Resolver own(values, resolver.catalog(), resolver.prices());
    auto replica = replicaOf(own, workload.region);
    const Bytes memory = replica ? gpuMemoryOf(replica->instance, resolver.catalog()) : Bytes{};
    if (memory > Bytes{} && !values.has("compute.gpus")) {
        const double onOneNode =
            gpusFor(weights, memory, share) <= replica->instance.gpus ? replica->instance.gpus : limits::gpus;
        values.set("compute.gpus",
                   resolver.assume("compute.gpus", std::min(onOneNode, gpusFor(weights, memory, withRoom)),
                                   "The fewest that hold the weights and a KV cache."));
        own = Resolver(values, resolver.catalog(), resolver.prices());
        replica = replicaOf(own, workload.region);
    }
    if (replica && replica->nodes > 1 && !values.has("compute.instance")) {
        if (const auto node = nodeHolding(replica->gpus, resolver, workload.region)) {
            values.set("compute.instance",
                       resolver.assume("compute.instance", node->type,
                                       "The smallest type of which one node holds a replica."));
            own = Resolver(values, resolver.catalog(), resolver.prices());
            replica = replicaOf(own, workload.region);
        }
    }
    if (!replica) {
        return failure(replica);
    }
    for (Assumption& each : own.takeAssumptions()) {
        resolver.assume(each.key, std::move(each.value), std::move(each.why));
    }
    workload.cluster = std::move(*replica);
    const Cluster& cluster = workload.cluster;
    // Nobody means several nodes by naming one type and no count.
    const double gpus = resolver.entered().has("compute.instance") && !resolver.entered().has("compute.gpus")
                            ? std::min<double>(cluster.gpus, cluster.instance.gpus)
                            : cluster.gpus;
    if (const Bytes room = gpuMemoryOf(cluster.instance, resolver.catalog()) * (gpus * share);
        room > Bytes{} && weights > room) {
        return badInput("compute.gpus",
                        fmt::format("The weights take {}, and {} × {} of {} have room for {}.",
                                    formatBytes(weights), formatWhole(gpus), cluster.instance.gpu,
                                    cluster.instance.type, formatBytes(room)),
                        whereWeightsFit(resolver, workload, withRoom) +
                            ". Choose that, more GPUs, or a lower precision.");
    }
    return {};
}

} // namespace

std::vector<std::string> modelNames(const Catalog& catalog) {
    std::vector<std::string> names;
    for (const FactRow& row : Facts(catalog.facts, {}).table("models.open")) {
        names.push_back(row.get<std::string>("name"));
    }
    return names;
}

Bytes gpuMemoryOf(const Instance& node, const Catalog& catalog) {
    Bytes most = node.gpuMemory;
    for (const Instance& each : catalog.instances) {
        most = node.gpuMemory == Bytes{} && each.gpu == node.gpu ? std::max(most, each.gpuMemory) : most;
    }
    return most;
}

Result<> resolveModel(Resolver& resolver, Workload& workload) {
    const Values& entered = resolver.entered();
    const auto size = entered.get<Bytes>("model.size");
    if (size && entered.has("model.precision")) {
        return badInput("model.precision", "A size is that of the weights as they are stored.",
                        "Give the size at that precision, or name the model and leave the size out.");
    }
    return (size ? Weights{*size} : namedWeights(resolver)).and_then([&](const Weights& weights) {
        const double files = resolver.enteredOr(
            "model.files",
            weights.files.value_or(std::ceil(weights.size / resolver.facts().bytes("serving.file_size"))),
            weights.files ? "As it is published." : "Files of the usual size.");
        const SizeHistogram release = SizeHistogram::uniform(files, weights.size / files);
        workload.model = {
            printable(trimmed(entered.text("model.name"))), release,
            release.times(resolver.enteredOr("model.releases_kept", 1.0, "Only the newest is kept.")),
            resolver.enteredOr("model.releases_per_month", 1.0, "New weights come once a month.")};
        return resolveReplica(resolver, workload);
    });
}

} // namespace stoker::serving
