#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// The scripts keep their own record of what they made, so that they never touch what the user merely named.
std::string withOwnRecord(const DeployPlan& plan, std::string_view text) {
    return replaceVariables(text, [&](std::string_view name, const DeployInput* input) {
        const bool made = (input != nullptr && plan.creates(input->key)) || name == "FIRST_VOLUME";
        return fmt::format("${{{}{}}}", made ? "MADE_" : "", name);
    });
}

} // namespace

void writeAwsCli(const DeployPlan& plan, Bundle& bundle) {
    const std::optional<Blanks> blanks = infrastructureBlanks(plan, bundle);
    if (!blanks) {
        return;
    }
    bundle.addText(
        Stage::Create, "aws-cli/create.sh",
        "The same resources, call by call; it writes outputs.env. Run again, it goes on where it stopped.",
        withOwnRecord(plan, fillTemplate("aws-cli/create.sh", *blanks)));
    addDeleteScript(plan, bundle, "aws-cli", withOwnRecord(plan, fillTemplate("aws-cli/delete.sh", *blanks)));
}

} // namespace stoker
