#include "core/serving/words.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/evaluation/why_not.h"
#include "core/serving/bill.h"
#include "core/serving/findings.h"
#include "core/storage/service.h"

#include <fmt/format.h>

namespace stoker::serving {
namespace {

struct LoaderWords {
    std::string_view done;
    std::string_view verb;
    std::string_view name;
};

const LoaderWords& wordsOf(Loader loader) {
    static constexpr auto words = std::to_array<LoaderWords>(
        {{"mapped", "let the engine map them into memory", "Mapped files"},
         {"prefetched", "let the engine prefetch them", "Prefetch"},
         {"streamed", "stream them to the GPUs with the Run:ai streamer", "Run:ai streamer"},
         {"by fastsafetensors", "load them with fastsafetensors", "fastsafetensors"},
         {"downloaded", "download them first", "Mapped files"}});
    return words.at(static_cast<std::size_t>(loader));
}

/// What sets a way apart from plain reading, for a name and for a sentence.
std::pair<std::string, std::string> routeOf(const Delivery& delivery) {
    const ServingLayout& layout = delivery.layout;
    const std::string_view restore = layout.values.text("restore");
    const std::string_view disk = landsOnNvme(layout) ? "NVMe" : "the root volume";
    if (isInImage(layout)) {
        return {
            fmt::format("In the image{}", layout.values.flag("parallel_pull") ? ", pulled in parallel" : ""),
            fmt::format("Build the weights into the container image, pull it to {}", disk)};
    }
    if (!restore.empty()) {
        const std::string_view bought = restore == "fast" ? "fast restore" : "an initialisation rate";
        const std::string with = restore == "lazy" ? "" : fmt::format(" with {}", bought);
        return {fmt::format("{} snapshot{}", delivery.store.traits.shortName, with),
                fmt::format("Give each replica a volume from a snapshot of the weights{}", with)};
    }
    const std::string system = delivery.store.service->title(delivery.store);
    std::pair route{std::string(delivery.store.traits.shortName),
                    fmt::format("Keep the weights in {}", replaced(system, {" · "}, ", "))};
    if (const Client& client = clientOf(layout); client.mountsBucket) {
        route.first += fmt::format(" via {}", client.shortName);
        route.second += fmt::format(", mount it with {}", client.shortName);
    }
    if (keepsCopy(layout)) {
        const std::string_view where = layout.values.text("cache") == "nvme" ? "on NVMe" : "in memory";
        route.first += fmt::format(", kept {}", where);
        route.second += fmt::format(", keep a copy {} on each node", where);
    }
    return route;
}

std::string settingsOf(const ServingLayout& layout) {
    if (loaderOf(layout) != Loader::Streamer) {
        return loaderOf(layout) == Loader::Download && landsOnNvme(layout) ? " to NVMe" : "";
    }
    return fmt::format(", at a concurrency of {} in chunks of {} MiB",
                       layout.values.at<double>("concurrency"),
                       formatNumber(layout.values.at<Bytes>("chunk_size") / units::MiB));
}

std::vector<Tier> servingTiers(const Workload& workload, const Delivery& delivery, const ColdStart& start) {
    const auto& [layout, store] = delivery;
    const Model& model = *workload.model;
    const std::string held =
        fmt::format("{} in {}", formatBytes(model.size()), formatFiles(model.files.files()));
    const std::string title = store.service->title(store);
    const std::size_t size = title.find(" · ");
    std::vector<Tier> tiers;
    if (!isMaster(workload, store) || isInImage(layout)) {
        tiers.push_back({"Durable", std::string(workload.provider().objectStore),
                         std::string(workload.provider().objectStoreName), held, "each release"});
    }
    const std::string_view role = store.traits.reach == Reach::PerNode ? "Per node" : "Shared";
    tiers.push_back({std::string(tiers.empty() ? "Durable" : role), layout.storage.service,
                     isInImage(layout) ? "Image registry" : title.substr(0, size),
                     size == std::string::npos ? held : title.substr(size + std::string_view(" · ").size())});
    for (const WeightStep& step : start.steps) {
        if (step.read == Bytes{}) {
            continue;
        }
        if (step.title.starts_with("Load from")) {
            tiers.back().flow = start.steps.size() == 1 ? "beforehand" : tiers.back().flow;
            tiers.push_back({"Per node", landsOnNvme(layout) ? "nvme" : "memory",
                             landsOnNvme(layout) ? "NVMe" : "The node's copy", formatBytes(model.size())});
        }
        tiers.back().flow = formatRate(step.read / step.time);
        tiers.back().flowDetail = "a node";
    }
    tiers.push_back({"Loader", "loader",
                     usesPeers(layout) ? "Peers over RDMA" : std::string(wordsOf(loaderOf(layout)).name),
                     pluralised(workload.cluster.gpus, "rank"), formatDuration(start.weights())});
    tiers.push_back({"GPUs", "gpu",
                     fmt::format("{} × {}", formatWhole(workload.cluster.gpus), workload.node().gpu),
                     pluralised(workload.fleet.replicasAtOnce, "replica") + " at once"});
    return tiers;
}

std::string drawbackBeside(const Option& option, const Option& leader) {
    return drawbackOf(option, leader, "is likelier to lose its copy", "starts later");
}

std::string againstRival(const Option& leader, const Option& rival) {
    const Duration sooner = rival.coldStart() - leader.coldStart();
    const Money saved = (*rival.total() - *leader.total()) * (1 / leader.cost.billedMonths);
    const std::string name = rival.isToday ? "today's layout"
                                           : fmt::format("the best on another service ({})",
                                                         rival.way.substr(0, rival.way.find(" · ")));
    const std::string money =
        saved >= Money{}
            ? fmt::format("costs {} a month less", formatMoney(saved))
            : fmt::format("costs {} a month more{}", formatMoney(Money{} - saved),
                          barOf(rival, leader) ? "" : ", but the other " + drawbackBeside(rival, leader));
    constexpr Duration noticeable = 2 * units::second;
    return sooner > noticeable || Duration{} - sooner > noticeable
               ? fmt::format("Against {}, it is ready {} {} and {}.", name,
                             formatDuration(std::max(sooner, Duration{} - sooner)),
                             sooner > Duration{} ? "sooner" : "later", money)
               : fmt::format("Against {}, it {}.", name, money);
}

std::string servingReason(const Advice& advice) {
    const Option& leader = advice.options.front();
    if (!leader.start) {
        const FeatureStore& store = *advice.featureStoreOf(leader);
        return fmt::format("It costs {} a month, and 99 requests in 100 take under {}.",
                           formatMoney(*store.month()), formatDuration(store.requestP99));
    }
    return fmt::format("{} is ready after {}, of which the weights take {}.",
                       sentenceCase(lastReplicaOf(*advice.workload)), formatDuration(leader.coldStart()),
                       formatDuration(leader.weights()));
}

void pickServingOptions(Advice& advice) {
    const Option& leader = advice.options.front();
    const Option& cheapest = *std::ranges::min_element(
        advice.options, {}, [](const Option& each) { return std::pair(!each.cost.totals, each.total()); });
    const Option& fastest = *std::ranges::min_element(advice.options, {}, [](const Option& each) {
        return std::pair(!each.cost.totals, each.coldStart());
    });
    advice.cheapest = cheapest.cost.totals ? std::optional(cheapest.id) : std::nullopt;
    advice.addChoice(&leader, advice.recommended ? "Recommended" : "Nearest");
    advice.addChoice(advice.today(), "Today");
    advice.addChoice(leader.total() && *cheapest.total() < *leader.total() * 0.99 ? &cheapest : nullptr,
                     "Cheapest");
    advice.addChoice(fastest.coldStart() < leader.coldStart() * 0.9 ? &fastest : nullptr, "Fastest");
    for (const Option& option : advice.options) {
        advice.addChoice(&option, option.usersOwn ? "Yours" : advice.nextBestLabel());
    }
}

void sayWhyEachLost(Advice& advice) {
    const Option& leader = advice.options.front();
    for (Option& option : advice.options) {
        const auto bar = barOf(option, leader);
        const Duration later = option.coldStart() - leader.coldStart();
        if (option.id == advice.recommended || bar) {
            option.whyNot = option.id == advice.recommended ? "" : *bar;
        } else {
            option.whyNot = advice.workload->goal.minimizeTime && later > Duration{}
                                ? fmt::format("It is ready {} later.", formatDuration(later))
                                : costAgainst(option, leader, drawbackBeside(option, leader));
        }
    }
}

} // namespace

std::string lastReplicaOf(const Workload& workload) {
    return workload.fleet.replicasAtOnce > 1
               ? "the last of " + pluralised(workload.fleet.replicasAtOnce, "replica")
               : "a replica";
}

std::string wayOf(const Delivery& delivery) {
    const ServingLayout& layout = delivery.layout;
    const std::string read =
        isInImage(layout) || keepsCopy(layout)
            ? ""
            : fmt::format(", {}", usesPeers(layout) ? "then from peers" : wordsOf(loaderOf(layout)).done);
    return routeOf(delivery).first + read +
           (loaderOf(layout) == Loader::Download && landsOnNvme(layout) && !keepsCopy(layout) ? " to NVMe"
                                                                                              : "") +
           (sparesOf(layout) > 0 ? ", with spare nodes" : "");
}

void describe(Option& option, const Workload& workload, const Delivery* delivery,
              const FeatureStore* features) {
    if (delivery != nullptr) {
        const auto& [layout, store] = *delivery;
        const std::string title = store.service->title(store);
        option.way = wayOf(*delivery);
        option.name = option.way.starts_with(store.traits.shortName) && layout.values.text("restore").empty()
                          ? title + option.way.substr(store.traits.shortName.size())
                          : option.way;
        option.shortName = isInImage(layout) ? "Image" : store.traits.shortName;
        option.shortName += sparesOf(layout) > 0 ? " + spare nodes" : "";
        option.service = layout.storage.service;
        option.tiers = servingTiers(workload, *delivery, *option.start);
        option.sentence =
            fmt::format("{}{}, and {}.", routeOf(*delivery).second,
                        copiesOf(layout) > 1 ? fmt::format(" under {} prefixes", copiesOf(layout)) : "",
                        usesPeers(layout) ? "let each new replica take them from one that has them"
                                          : std::string(wordsOf(loaderOf(layout)).verb) + settingsOf(layout));
        option.sentence += sparesOf(layout) > 0
                               ? fmt::format(" Keep {} warm.", pluralised(sparesOf(layout), "spare node"))
                               : "";
    } else {
        option.way = option.name = features->name;
        option.shortName = features->name.substr(0, features->name.find(" · "));
        option.service = features->service;
    }
    if (features != nullptr) {
        option.sentence += fmt::format("{}Keep the features in {}.", option.sentence.empty() ? "" : " ",
                                       replaced(features->name, {" · "}, ": "));
    }
    if (option.usersOwn) {
        option.shortName = option.isToday ? "Today" : option.id;
        option.name = fmt::format("{}: {}", option.shortName, option.name);
    }
}

void writeVerdict(Advice& advice) {
    const Option& leader = advice.options.front();
    sayWhyEachLost(advice);
    pickServingOptions(advice);
    if (!advice.recommended) {
        const bool isPriced = leader.cost.totals.has_value();
        advice.headline = isPriced ? "No layout meets the goal."
                                   : "No layout can be recommended, because a price is unknown.";
        advice.subline = isPriced && !leader.meetsGoal()
                             ? fmt::format("The nearest is {}. {} Relax the goal.", leader.name,
                                           fmt::join(leader.unmet, " "))
                             : leader.findings.front().text + ' ' + leader.findings.front().remedy;
        return;
    }
    advice.headline = leader.isToday ? "Stay with today's layout: no change would repay its work and risk."
                                     : leader.sentence;
    advice.reason = servingReason(advice);
    const auto other = std::ranges::find_if(advice.options, [&](const Option& each) {
        return each.service != leader.service && each.cost.totals;
    });
    const Option* next = other == advice.options.end() ? nullptr : &*other;
    const Option* rival =
        advice.today() != nullptr && advice.today() != &leader && advice.today()->cost.totals ? advice.today()
                                                                                              : next;
    advice.subline =
        trimmed(fmt::format("{} {} {}", advice.reason, rival != nullptr ? againstRival(leader, *rival) : "",
                            leader.start ? whyStorageIsFastEnough(*leader.start) : ""));
    advice.subline += leader.objections.empty()
                          ? ""
                          : " No layout is free of objections. " + leader.objections.front().text;
}

} // namespace stoker::serving
