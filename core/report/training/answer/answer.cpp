#include "core/report/training/answer/answer.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/training/phrases.h"
#include "core/training/bill/costing.h"

#include <fmt/format.h>

namespace stoker::report {

std::string reasonsAgainst(const CommonOption& option) {
    std::string reasons = option.whyNot;
    for (const std::string& unmet : option.unmet) {
        reasons += reasons.find(unmet) == std::string::npos ? ' ' + unmet : "";
    }
    return std::string(trimmed(reasons));
}

Verdict verdictOn(AnyAdvice advice, const CommonOption& option) {
    if (option.id == advice.leader()->id) {
        return {advice->headline, advice->subline};
    }
    const char* standing = option.isToday ? "This is today’s layout, and not" : "This is not";
    return {option.sentence,
            fmt::format("{} {}. {}", standing,
                        advice->recommended ? "the recommendation" : "the nearest to the goal",
                        reasonsAgainst(option))};
}

Money unusedCommitment(const Cost& cost) {
    return cost.spentFor(training::purposes::unusedReservation) +
           cost.spentFor(training::purposes::unusedBlock);
}

std::string_view commitmentName(const Cluster& cluster) {
    return cluster.purchase == Purchase::CapacityBlock && cluster.instance.inCloud()
               ? cluster.instance.provider->bookedAhead
               : "reservation";
}

std::optional<Money> storageAndWaiting(const Cost& cost) {
    const auto added = cost.added();
    return added ? std::optional(*added - unusedCommitment(cost)) : std::nullopt;
}

std::string unusedCommitmentSentence(const Cluster& cluster, const Cost& cost) {
    const Money unused = unusedCommitment(cost);
    if (!cost.totals || unused <= Money{}) {
        return {};
    }
    return fmt::format("On top of {} for working GPUs come {} for hours of the {} that go unused, and {} for "
                       "storage and waiting.",
                       formatMoney(cost.overAllRuns(CostKind::GpuWorking)), formatMoney(unused),
                       commitmentName(cluster), formatMoney(*storageAndWaiting(cost)));
}

std::string unusedCommitmentNote(AnyAdvice advice, const CommonOption& option) {
    const std::string unused = formatMoney(unusedCommitment(option.cost));
    if (unused == formatMoney(unusedCommitment(advice.leader()->cost))) {
        return {};
    }
    return fmt::format("Its total includes {} for unused hours of the {}.", unused,
                       commitmentName(advice.cluster()));
}

ReportNotes questionNotes(AnyAdvice advice) {
    ReportNotes notes;
    for (const Question& question : advice->questions) {
        notes.notes.push_back({"Question", Tone::Accent, question.text,
                               question.key == "layouts" ? "Enter it in a layout that is marked as current."
                                                         : "Enter " + question.key + '.'});
    }
    return notes;
}

ReportNotes leverNotes(AnyAdvice advice) {
    ReportNotes notes{.title = "What would save more"};
    for (const Lever& lever : advice->levers) {
        const Input* input = findInput(inputsOf(advice.kind()), lever.key);
        notes.notes.push_back({"Saving", Tone::Good, lever.text,
                               fmt::format("Set {} to {}.", lever.key,
                                           inputText(input != nullptr ? *input : Input{}, lever.value))});
    }
    return notes;
}

std::vector<std::string> graveWarnings(AnyAdvice advice) {
    std::vector<std::string> warnings;
    for (const CommonOption* option : advice.options()) {
        const bool leads = option == advice.leader();
        for (const Finding& finding : option->findings) {
            const std::string words(trimmed(finding.text + ' ' + finding.remedy));
            if (finding.code == "outgrown" && std::ranges::count(warnings, words) == 0) {
                warnings.push_back(words);
            } else if (finding.code != "outgrown" && leads && finding.severity == Severity::Error) {
                warnings.push_back(option->name + ": " + words);
            }
        }
    }
    return warnings;
}

ReportNotes gravestRisks(const CommonOption& option, std::size_t most) {
    ReportNotes risks{notesOf(option.unmet, "Goal", Tone::Bad), "risks", "What could go wrong"};
    for (const Finding& finding : option.findings) {
        if (std::ranges::count(option.unmet, finding.text) == 0) {
            ReportNote& note = risks.notes.emplace_back(noteOf(finding));
            if (std::ranges::count(option.objections, finding.text, &StatedObjection::text) > 0) {
                note = {"Objection", Tone::Bad, note.text, note.detail};
            }
        }
    }
    std::ranges::stable_partition(risks.notes, [](const ReportNote& note) { return note.tone == Tone::Bad; });
    risks.notes.resize(std::min(risks.notes.size(), most));
    return risks;
}

ReportTable riskTable(const CommonOption& option) {
    ReportTable risks{.columns = {{}, {.stretch = 1}}, .id = "plan.risks", .title = "What could go wrong"};
    for (const ReportNote& note : gravestRisks(option, option.findings.size() + option.unmet.size()).notes) {
        risks.rows.push_back({{{.pill = note.label, .pillTone = note.tone}, {note.text, note.detail}}});
    }
    return risks;
}

ReportBlocks headedPage(std::string headline, std::string subline, std::string id) {
    return {ReportText{std::move(headline), ReportText::Role::Headline, std::move(id)},
            ReportText{std::move(subline), ReportText::Role::Subline}};
}

} // namespace stoker::report
