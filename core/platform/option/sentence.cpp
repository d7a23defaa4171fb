#include "core/platform/option/sentence.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::platform {
namespace {

/// To a reader the buckets of one service are one place, however differently they are read.
std::vector<Use> withBucketsJoined(std::span<const Use> uses) {
    std::vector<Use> joined;
    for (const Use& use : uses) {
        const auto same = std::ranges::find_if(joined, [&](const Use& each) {
            return use.isBuckets && each.isBuckets && each.name == use.name;
        });
        if (same == joined.end()) {
            joined.push_back(use);
            continue;
        }
        for (const auto list :
             {&Use::holds, &Use::read, &Use::kept, &Use::packed, &Use::inPart, &Use::throughNvme}) {
            std::ranges::copy(use.*list, std::back_inserter((*same).*list));
            std::ranges::sort((*same).*list);
        }
    }
    return joined;
}

std::string nameOf(const Workload& workload, const Use& use) {
    constexpr std::ptrdiff_t mostByName = 2;
    const auto datasets =
        std::ranges::count_if(use.holds, [&](Item item) { return workload.isDataset(item); });
    std::vector<std::string> held;
    if (datasets > mostByName) {
        held.push_back(pluralised(static_cast<double>(datasets), "dataset"));
    }
    for (const Item item : use.holds) {
        if (datasets <= mostByName || !workload.isDataset(item)) {
            held.push_back(workload.nameOf(item));
        }
    }
    const bool packs = use.isBuckets && !use.packed.empty();
    const bool bothAtOnce = std::ranges::find_first_of(use.packed, use.throughNvme) != use.packed.end();
    const char* nvme = packs && !bothAtOnce ? " or NVMe" : " + NVMe";
    return fmt::format("{}{}{} for {}", use.name, packs ? " with shards" : "",
                       use.isBuckets && !use.throughNvme.empty() ? nvme : "", joinWords(held, "and"));
}

std::string readingClause(const Workload& workload, const Use& use) {
    std::vector<std::string> ways;
    const auto add = [&](const std::vector<Item>& items, std::string_view ofAll,
                         fmt::format_string<std::string> ofSome) {
        if (!items.empty()) {
            ways.push_back(items.size() == use.read.size() ? std::string(ofAll)
                                                           : fmt::format(ofSome, namesOf(workload, items)));
        }
    };
    add(use.packed, "packed into shards", "{} packed into shards");
    add(use.inPart, "only the hot share", "only the hot share of {}");
    add(use.throughNvme,
        use.read.size() > 1 && !ways.empty() ? "all through the nodes' NVMe" : "through the nodes' NVMe",
        "{} through the nodes' NVMe");
    return fmt::format("read {} from {}{}", namesOf(workload, use.read), use.place,
                       ways.empty() ? "" : fmt::format(" ({})", fmt::join(ways, "; ")));
}

void addClauses(const Workload& workload, const Use& use, std::vector<std::string>& clauses) {
    if (!use.read.empty()) {
        clauses.push_back(readingClause(workload, use));
    }
    if (!use.kept.empty()) {
        clauses.push_back(
            fmt::format("keep {} {}", namesOf(workload, use.kept),
                        use.read.empty() ? (use.isBuckets ? "in " : "on ") + use.place : "there too"));
    }
}

} // namespace

std::string someOf(std::vector<std::string> names) {
    constexpr std::size_t most = 3;
    if (const std::size_t count = names.size(); count > most) {
        names.resize(most - 1);
        names.push_back(fmt::format("{} more", count - names.size()));
    }
    return joinWords(names, "and");
}

std::string namesOf(const Workload& workload, std::span<const Item> items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item item : items) {
        names.push_back((workload.isDataset(item) ? "" : "the ") + workload.nameOf(item));
    }
    return someOf(std::move(names));
}

std::string nameFrom(const Workload& workload, std::span<const Use> uses) {
    std::vector<std::string> names;
    for (const Use& use : withBucketsJoined(uses)) {
        if (!use.holds.empty()) {
            names.push_back(nameOf(workload, use));
        }
    }
    return fmt::format("{}", fmt::join(names, "; "));
}

std::string sentenceFrom(const Workload& workload, const Design& design, std::span<const Use> uses) {
    std::vector<std::string> clauses;
    if (design.movesHomes) {
        clauses.push_back(fmt::format("move the data to {}", workload.provider().objectStoreName));
    }
    for (const Use& use : withBucketsJoined(uses)) {
        addClauses(workload, use, clauses);
    }
    if (clauses.empty()) {
        clauses.emplace_back(design.rules.empty() ? "keep the data where it is"
                                                  : "let the data rest in colder classes");
    }
    if (clauses.size() > 1) {
        clauses.back().insert(0, "and ");
    }
    return sentenceCase(fmt::format("{}.", fmt::join(clauses, ", ")));
}

} // namespace stoker::platform
