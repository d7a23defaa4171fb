#include "core/base/quoting.h"
#include "core/deploy/deployment.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker {
namespace {

std::string_view firstSentence(std::string_view text) {
    const std::size_t end = text.find(". ");
    return end == std::string_view::npos ? text : text.substr(0, end + 1);
}

ReportTable stepTable(const Deployment& deployment) {
    ReportTable table{{{"File"}, {.title = "What it does", .stretch = 1}}};
    int number = 0;
    for (const Stage stage : deployment.steps()) {
        if (std::ranges::count(deployment.files, stage, &DeployFile::stage) == 0) {
            continue;
        }
        table.rows.push_back(
            {{{fmt::format("{}. {}", ++number, titleOf(stage))}}, ReportTable::RowKind::Group});
        for (const DeployFile& file : deployment.files) {
            if (file.stage == stage) {
                table.rows.push_back(
                    {{{file.path}, {.text = std::string(firstSentence(file.purpose)), .mood = Mood::Muted}}});
            }
        }
    }
    return table;
}

/// Without the heading and the script's checks, which end at the last empty line.
std::string commandsOf(const DeployFile& file) {
    const std::size_t gap = file.text.rfind("\n\n");
    return gap == std::string::npos ? file.text : file.text.substr(gap + 2);
}

ReportBlocks mountBlocks(const Deployment& deployment) {
    ReportBlocks blocks{ReportText{"Mounting", ReportText::Role::Subheading}};
    for (const Gap& gap : deployment.gaps) {
        if (gap.target == "mount") {
            blocks.emplace_back(ReportText{gap.text});
        }
    }
    if (const DeployFile* script = deployment.file("mount/mount.sh")) {
        blocks.emplace_back(ReportCode{"As root on each node; ${…} stands for a value of your own account:",
                                       commandsOf(*script)});
    }
    if (const DeployFile* fstab = deployment.file("mount/fstab")) {
        blocks.emplace_back(ReportCode{"Or in /etc/fstab, where each entry is one line:",
                                       withoutComments(commandsOf(*fstab))});
    }
    return blocks;
}

} // namespace

ReportBlocks buildingBlocks(const Basis& basis, const Option& option) {
    const Deployment deployment = deploy(basis.advice, option, basis.catalog);
    ReportBlocks blocks{ReportText{
        option.sentence + " Stoker's Deploy tab and stoker-cli export write the files below. Where a "
                          "step has files for several tools, one of them is enough."}};
    ReportNotes notes;
    for (const std::string& note : deployment.notes) {
        notes.notes.push_back({"Note", Mood::Muted, note});
    }
    blocks.insert(blocks.end(), {std::move(notes), stepTable(deployment)});
    std::ranges::move(mountBlocks(deployment), std::back_inserter(blocks));
    return blocks;
}

} // namespace stoker
