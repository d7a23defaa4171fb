#include "core/deploy/targets/shared.h"

#include "core/base/quoting.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

std::size_t closingQuote(std::string_view line, std::size_t opening) {
    for (std::size_t index = opening + 1; index < line.size(); index += line[index] == '\\' ? 2 : 1) {
        if (line[index] == '"') {
            return index;
        }
    }
    return std::string_view::npos;
}

std::string_view readingKind(const DeployPlan& plan) {
    const Dataset& dataset = plan.job.dataset;
    if (plan.layout.sharded) {
        return nameOf(plan.layout.shardFormat.value_or(ShardFormat::WebDataset));
    }
    if (dataset.access == Access::Random) {
        return "random";
    }
    return dataset.files.meanSize() >= 2 * dataset.sampleSize ? "records" : "files";
}

} // namespace

std::optional<Blanks> infrastructureBlanks(const DeployPlan& plan, Bundle& bundle) {
    Blanks blanks = plan.blanks;
    if (!plan.createsStorage() && plan.created.empty() && !blanks.holds("s3_endpoint")) {
        bundle.addGap(Stage::Create,
                      "This layout has no AWS resource to create. Build the system with its maker's "
                      "tools, and go on to the nodes.");
        return std::nullopt;
    }
    for (const std::string& key : plan.created) {
        blanks.add("outputs")
            .set("key", key)
            .set("KEY", variableName(key))
            .set("output", "${" + variableName(key) + '}');
    }
    for (const std::string_view kind : {"s3", "express"}) {
        if (blanks.holds(fmt::format("{}_endpoint", kind))) {
            blanks.add("endpoints")
                .set("endpoint", kind == "s3" ? "s3" : "s3express")
                .set("Endpoint", kind == "s3" ? "S3" : "Express");
        }
    }
    blanks.flag("versioned", plan.service == "s3_files")
        .flag("work_bucket_feeds", plan.creates("work_bucket") && plan.route.feed != plan.route.origin);
    return blanks;
}

void addDeleteScript(const DeployPlan& plan, Bundle& bundle, std::string_view folder, std::string_view body) {
    if (plan.route.inPlace && plan.createsStorage()) {
        return;
    }
    const std::string_view purpose =
        plan.createsStorage()
            ? "Deletes the storage that create.sh made, and all that is on it, after asking. With "
              "--all it also deletes the rest, except a work bucket that holds anything."
            : "Deletes what create.sh made, after asking. A work bucket that holds anything stays.";
    bundle.addText(Stage::Delete, fmt::format("{}/delete.sh", folder), purpose,
                   fillTemplate("shared/confirm.sh", plan.blanks) + std::string(body));
}

std::string rewriteStrings(std::string_view text,
                           const std::function<std::string(std::string_view)>& rewrite) {
    std::string result;
    for (std::string_view line : linesOf(text)) {
        for (auto start = line.find('"'); start != std::string_view::npos; start = line.find('"')) {
            const std::size_t end = std::min(closingQuote(line, start), line.size() - 1);
            const std::string_view quoted = line.substr(start, end + 1 - start);
            result.append(line.substr(0, start));
            result += quoted.find("${") == std::string_view::npos ? std::string(quoted) : rewrite(quoted);
            line.remove_prefix(end + 1);
        }
        result.append(line).append("\n");
    }
    return result;
}

bool isLoneVariable(std::string_view quoted) {
    return quoted.starts_with("\"${") && quoted.find('}') == quoted.size() - 2;
}

void addStoreModule(const DeployPlan& plan, Bundle& bundle, Stage stage, std::string_view folder) {
    const Route& route = plan.route;
    Blanks blanks = plan.blanks;
    const std::string places = route.origin.text() + route.feed.text() + route.stored.text() +
                               route.checkpoints.value_or(Place{}).text() +
                               route.exportTo.value_or(Place{}).text();
    for (const DeployInput* input : inputsIn(bundle.resolved(places))) {
        blanks.add("finders")
            .set("variable", variableName(input->key))
            .set("finder", jsonQuoted(plan.finder(input->key)));
    }
    blanks.count("part_bytes", plan.facts.bytes("s3_clients.bulk_part") / units::byte)
        .count("listing_threads", plan.facts.number("staging.listing_threads"));
    bundle.addText(stage, fmt::format("{}/store.py", folder),
                   "Lets the Python files beside it treat a folder and a bucket alike. Buckets need boto3.",
                   fillTemplate("shared/store.py", blanks));
}

Reading readingOf(const DeployPlan& plan) {
    const Option& option = plan.option;
    const auto first = std::ranges::find(option.phases, PhaseKind::FirstEpoch, &Phase::kind);
    const double samples = plan.job.dataset.files.bytes() / plan.job.dataset.sampleSize;
    return {.kind = readingKind(plan),
            .fileSize = option.placement.bytes / option.placement.files,
            .samplesPerFile = std::max(1.0, std::round(samples / option.placement.files)),
            .inFlight = std::ceil(option.figures.readsInFlightPerWorker),
            .place = plan.blanks.holds("nvme_copy") ? Place{.path = plan.nvmeDir + "/data"} : plan.route.read,
            .expected = (first == option.phases.end() ? option.figures.readRate : first->rate) /
                        plan.job.cluster.nodes};
}

} // namespace stoker
