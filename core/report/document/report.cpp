#include "core/report/document/report.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/document/phrases.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker {
namespace {

std::string jobSentence(const Job& job) {
    const Cluster& cluster = job.cluster;
    return fmt::format(
        "{} in {}, read for {} by {} × {} on {} × {}{}.", formatBytes(job.dataset.files.bytes()),
        formatFiles(job.dataset.files.files()), pluralised(job.training.epochs, "epoch"),
        formatWhole(cluster.gpus), cluster.instance.gpu.empty() ? "GPU" : cluster.instance.gpu,
        formatWhole(cluster.nodes), cluster.instance.type, cluster.instance.onAws ? " in " + job.region : "");
}

std::string titleFor(const ReportSettings& settings, const Job& job) {
    for (const std::string& candidate : {settings.title, job.name}) {
        if (!trimmed(candidate).empty()) {
            return candidate;
        }
    }
    return "Storage for a training job";
}

ReportBlocks signOffBlocks(const Scenario& scenario, const Result<Comparison>& repricing) {
    ReportBlocks blocks = signOffOf(scenario).map(approvedBlocks).value_or(ReportBlocks());
    if (!repricing) {
        blocks.emplace_back(ReportText{"It cannot be repriced. " + repricing.error().text()});
        return blocks;
    }
    blocks.emplace_back(ReportText{"Repriced", ReportText::Role::Subheading});
    std::ranges::move(comparisonBlocks(*repricing), std::back_inserter(blocks));
    return blocks;
}

} // namespace

std::string Report::byline() const {
    std::vector<std::string> parts{author, date, "prices as of " + advice.pricesAsOf};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, " · "));
}

const ReportSection* Report::section(std::string_view heading) const {
    const auto found = std::ranges::find(sections, heading, &ReportSection::heading);
    return found == sections.end() ? nullptr : &*found;
}

Report makeReport(const Basis& basis, const ReportSettings& settings,
                  std::span<const BreakEvens> breakEvens) {
    const Advice& advice = basis.advice;
    const Option* option = advice.option(settings.optionId);
    if (option == nullptr && !advice.options.empty()) {
        option = &advice.options.front();
    }
    const auto repricing = basis.scenario.signOff.empty() ? std::nullopt : std::optional(reprice(basis));
    Report report{.title = titleFor(settings, advice.job),
                  .author = settings.author,
                  .date = settings.date,
                  .subject = jobSentence(advice.job),
                  .advice = advice};
    const auto add = [&](std::string_view heading, ReportBlocks blocks) {
        if (!blocks.empty()) {
            report.sections.push_back({std::string(heading), std::move(blocks)});
        }
    };
    add(workloadHeading, workloadBlocks(basis.scenario, advice.job));
    add("The options, and why each lost", optionBlocks(advice, option));
    if (option != nullptr) {
        report.optionId = option->id;
        report.summary = summaryBlocks(advice, *option, settings, repricing);
        add("Cost and utilisation", chartBlocks(advice, *option));
        add("Cost lines", costBlocks(advice, *option));
        add("Break-evens", breakEvenBlocks(basis, breakEvens));
        add(findingsHeading, findingBlocks(advice, *option));
        add("Steps and mount commands", buildingBlocks(basis, *option));
    } else {
        report.summary = {ReportText{advice.headline, ReportText::Role::Headline},
                          ReportText{advice.subline}};
    }
    if (repricing) {
        add(signOffHeading, signOffBlocks(basis.scenario, *repricing));
    }
    if (option != nullptr) {
        add(sourcesHeading, sourceBlocks(basis, *option, settings));
    }
    return report;
}

} // namespace stoker
