#include "core/deploy/deployment.h"
#include "core/io/quoting.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker::report {
namespace {

std::string_view firstSentence(std::string_view text) {
    const std::size_t end = text.find(". ");
    return end == std::string_view::npos ? text : text.substr(0, end + 1);
}

ReportTable stepTable(const deploy::Deployment& deployment) {
    ReportTable table{{{"File"}, {.title = "What it does", .stretch = 1}}};
    int number = 0;
    for (const deploy::Stage stage : deployment.steps()) {
        if (std::ranges::count(deployment.files, stage, &deploy::DeployFile::stage) == 0) {
            continue;
        }
        table.rows.push_back({{{fmt::format("{}. {}", ++number, deploy::titleOf(stage))}}, RowRole::Group});
        for (const deploy::DeployFile& file : deployment.files) {
            if (file.stage == stage) {
                table.rows.push_back(
                    {{{file.path}, {.text = std::string(firstSentence(file.purpose)), .tone = Tone::Muted}}});
            }
        }
    }
    return table;
}

/// Without the heading and the script's checks, which end at the last empty line.
std::string commandsOf(const deploy::DeployFile& file) {
    const std::size_t gap = file.text.rfind("\n\n");
    return gap == std::string::npos ? file.text : file.text.substr(gap + 2);
}

ReportBlocks mountBlocks(const deploy::Deployment& deployment) {
    ReportBlocks blocks{ReportText{"Mounting", ReportText::Role::Subheading}};
    for (const deploy::Gap& gap : deployment.gaps) {
        if (gap.target == "mount") {
            blocks.emplace_back(ReportText{gap.text});
        }
    }
    if (const deploy::DeployFile* script = deployment.file("mount/mount.sh")) {
        blocks.emplace_back(
            ReportCode{"As root on each node; ${…} stands for a value of your own export or account:",
                       commandsOf(*script)});
    }
    if (const deploy::DeployFile* fstab = deployment.file("mount/fstab")) {
        blocks.emplace_back(ReportCode{
            "Or in /etc/fstab, where each entry is one line:", withoutComments(commandsOf(*fstab)), false});
    }
    return blocks;
}

} // namespace

ReportBlocks stepBlocks(const CommonOption& option, const deploy::Deployment& deployment) {
    return {ReportText{option.sentence + " Stoker's Deploy tab and stoker-cli export write the files below. "
                                         "Where a step has files for several tools, one of them is enough."},
            ReportNotes{notesOf(deployment.notes, "Note")}, stepTable(deployment)};
}

ReportBlocks buildingBlocks(const sign_off::AdviceWithInputs& basis, const training::Option& option) {
    const deploy::Deployment deployment = deploy::deploy(*basis.advice.as<training::Advice>(), option,
                                                         basis.catalog, basis.scenario.deploy, "${NAME}");
    ReportBlocks blocks = stepBlocks(option, deployment);
    std::ranges::move(mountBlocks(deployment), std::back_inserter(blocks));
    return blocks;
}

} // namespace stoker::report
