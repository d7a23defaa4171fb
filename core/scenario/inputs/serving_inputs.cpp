#include "core/scenario/inputs/serving_inputs.h"

#include "core/scenario/limits.h"

namespace stoker::inline scenario {
namespace {

constexpr double mostReplicas = 1e5;

std::vector<Input> modelInputs() {
    using enum InputKind;
    return {
        {"model.name", Text, "Model",
         "An open model that Stoker knows, such as Llama-3.1-70B. Beside a size it is only a label."},
        {"model.precision",
         Choice,
         "Precision",
         "Of a named model; as it is published by default.",
         {},
         {},
         {},
         {{"bf16", "16 bits"}, {"fp8", "8 bits"}, {"int4", "4 bits"}}},
        {"model.size",
         Size,
         "Size of weights",
         "In one format, without the duplicates that a repository may hold.",
         {},
         units::MB,
         100 * units::TB},
        {"model.files", Whole, "Files", "That hold the weights; one for each 5 GB by default.", {}, 1.0, 1e5},
        {"model.releases_per_month",
         Number,
         "Releases a month",
         "How often new weights are published.",
         1.0,
         {},
         1e4},
        {"model.releases_kept", Whole, "Releases kept", "How many stay ready to be loaded.", 1.0, 1.0, 1e3}};
}

std::vector<Input> fleetInputs() {
    using enum InputKind;
    return {{"fleet.replicas_at_once", Whole, "Replicas at once",
             "The replicas that start at the same moment.", 1.0, 1.0, mostReplicas},
            {"fleet.starts_per_month",
             Number,
             "Starts a month",
             "Each replica that starts counts once. By default they all start once a day.",
             {},
             0.001,
             1e8},
            {"fleet.replicas_running",
             Whole,
             "Already serving",
             "The replicas that stay up, and so can hand their weights on.",
             0.0,
             {},
             mostReplicas},
            {"fleet.nodes_running", Flag, "Nodes run already",
             "The starts are restarts or swaps of models, on nodes that have the image.", false},
            {"fleet.zones", Whole, "Zones", "That the replicas are spread over.", 1.0, 1.0, 6.0},
            {"fleet.replica_lifetime", Time, "Life of a replica",
             "For how long it pays for a volume of its own.", 8 * units::hour, units::minute,
             3650 * units::day},
            {"startup.node_time",
             Time,
             "Getting a node",
             "Until a new node can run pods; an estimate by default.",
             {},
             {},
             units::day},
            {"startup.image_time",
             Time,
             "Pulling the image",
             "Of the engine, without weights; an estimate by default.",
             {},
             {},
             units::day},
            {"startup.engine_time",
             Time,
             "Starting the engine",
             "All of its start but the weights; an estimate by default.",
             {},
             {},
             units::day}};
}

std::vector<Input> featureInputs() {
    using enum InputKind;
    return {{"features.entities",
             Whole,
             "Entities",
             "The users, items or other keys that have features.",
             {},
             1.0,
             1e12},
            {"features.bytes_per_entity",
             Size,
             "Size of each",
             "All the features of one entity.",
             {},
             units::byte,
             100 * units::MB},
            {"features.reads_per_second",
             Number,
             "Reads a second",
             "Of single entities, as a mean.",
             {},
             {},
             1e9},
            {"features.writes_per_second",
             Number,
             "Writes a second",
             "Of single entities, as a mean.",
             0.0,
             {},
             1e9},
            {"features.lookups_per_request", Whole, "Lookups a request",
             "The entities that one request waits for.", 1.0, 1.0, 1e6},
            {"features.peak_factor", Number, "Peak ÷ mean",
             "Capacity that is ordered in advance is sized for the peak.", 1.0, 1.0, 1e3},
            {"features.max_p99_latency",
             Time,
             "Most p99 latency",
             "Of a whole request, with all its lookups.",
             {},
             units::microsecond,
             units::day}};
}

std::vector<Input> weightLoaderInputs() {
    using enum InputKind;
    return {{"loader",
             Choice,
             "Loader",
             "What reads the weights. The default maps the files into memory.",
             std::string("safetensors"),
             {},
             {},
             {{"safetensors", "Mapped files"},
              {"safetensors_prefetch", "Prefetched files"},
              {"runai_streamer", "Run:ai streamer"},
              {"fastsafetensors"},
              {"download", "Download first"}}},
            {"concurrency",
             Whole,
             "Concurrency",
             "Of each rank's streamer, or of a download; the tool's own by default.",
             {},
             1.0,
             1024.0},
            {"chunk_size",
             Size,
             "Chunk size",
             "What a streamer or a download asks for at once; the tool's own by default.",
             {},
             units::MiB,
             units::GiB,
             {},
             "MiB"},
            {"distributed", Flag, "Ranks share",
             "Each rank streams a part and passes it on. By default they do from a bucket."},
            {"prefixes", Whole, "Copies in the bucket",
             "Each under a partitioned prefix with a request rate of its own.", 1.0, 1.0, 1e3},
            {"client",
             Choice,
             "Client",
             "Of the storage; its usual one by default.",
             {},
             {},
             {},
             termChoices<Client>()},
            {"tuned", Flag, "Tuned", "The mount has the options that Stoker exports.", true}};
}

std::vector<Input> deliveryInputs() {
    using enum InputKind;
    return {{"via",
             Choice,
             "Delivered by",
             "The storage itself, the container image, or replicas that have the weights.",
             std::string("storage"),
             {},
             {},
             {{"storage", "Storage"}, {"image", "The image"}, {"peers", "Peers"}}},
            {"parallel_pull", Flag, "Parallel pull",
             "The image's layers are fetched and unpacked side by side.", false},
            {"download_to",
             Choice,
             "Lands on",
             "Where a download or an image is written.",
             std::string("root_volume"),
             {},
             {},
             {{"root_volume", "The root volume"}, {"nvme", "NVMe"}}},
            {"root_volume_rate",
             Rate,
             "Root volume's rate",
             "That of a default volume unless given. Its price is not counted.",
             {},
             units::MBps,
             {},
             {},
             "MiB/s"},
            {"restore",
             Choice,
             "Restore",
             "How a volume gets its snapshot's blocks; on first read by default.",
             {},
             {},
             {},
             {{"lazy", "On first read"}, {"initialized", "At a bought rate"}, {"fast", "Fast restore"}}},
            {"initialization_rate",
             Rate,
             "Initialisation rate",
             "The highest by default.",
             {},
             units::MBps,
             {},
             {},
             "MiB/s"},
            {"cache",
             Choice,
             "Nodes keep a copy",
             "It serves nodes that run already and spares. New nodes download first.",
             std::string("none"),
             {},
             {},
             {{"none", "No"}, {"nvme", "On NVMe"}, {"memory", "In memory"}}},
            {"spare_nodes",
             Whole,
             "Spare nodes",
             "That are kept running, with the image pulled.",
             0.0,
             {},
             mostReplicas}};
}

} // namespace

std::span<const Input> servingInputs() {
    static const std::vector<Input> all = [] {
        std::vector<Input> inputs;
        const auto append = [&](std::vector<Input> more) {
            std::ranges::move(more, std::back_inserter(inputs));
        };
        borrow(inputs, scenarioInputs(), {"name", "description", "region"});
        inputs[1].help = "A line or two about the service, for whoever opens the file next.";
        append(modelInputs());
        borrow(inputs, scenarioInputs(), {"compute.gpus"});
        inputs.back().help =
            "Of one replica; by default the fewest that hold the weights, as a power of two.";
        borrow(inputs, scenarioInputs(),
               {"compute.gpu", "compute.instance", "compute.purchase", "compute.reserved_years",
                "compute.usd_per_hour"});
        borrowAll(inputs, "compute.node.");
        append(fleetInputs());
        append(featureInputs());
        borrowAll(inputs, "network.");
        borrow(inputs, scenarioInputs(),
               {"usage.months", "usage.engineer_usd_per_hour", "goal.minimize", "goal.multi_az", "goal.allow",
                "goal.services", "goal.budget_usd"});
        inputs.back().help = "For all starts and months together.";
        inputs.push_back({"goal.max_cold_start",
                          InputKind::Time,
                          "Longest cold start",
                          "Until the last of the replicas that start together is ready.",
                          {},
                          units::second,
                          units::day});
        for (const ServingStep& step : servingSteps) {
            inputs.push_back({step.key, InputKind::Number, step.label, step.text, {}, {}, 1e5});
        }
        return inputs;
    }();
    return all;
}

std::span<const Input> servingLayoutInputs() {
    static const std::vector<Input> all = [] {
        using enum InputKind;
        std::vector<Input> inputs;
        borrow(inputs, layoutInputs(), {"id", "current"});
        std::ranges::move(weightLoaderInputs(), std::back_inserter(inputs));
        std::ranges::move(deliveryInputs(), std::back_inserter(inputs));
        inputs.insert(inputs.end(), {{"feature_store", Text, "Feature store",
                                      "The id of one of the results' feature stores; the best by default."},
                                     {"node_scale",
                                      Number,
                                      "Node, measured",
                                      "Measured ÷ predicted speed of a node's loader and client.",
                                      {},
                                      1e-3,
                                      1e3},
                                     {"throughput_scale",
                                      Number,
                                      "Storage, measured",
                                      "Measured ÷ predicted speed of what all nodes share.",
                                      {},
                                      1e-3,
                                      1e3}});
        return inputs;
    }();
    return all;
}

} // namespace stoker::inline scenario
