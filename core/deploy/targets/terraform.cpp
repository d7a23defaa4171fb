#include "core/base/quoting.h"
#include "core/base/text.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

namespace stoker {
namespace {

std::string terraformString(const DeployPlan& plan, std::string_view quoted) {
    const std::string text = replaceVariables(quoted, [&](std::string_view name, const DeployInput* input) {
        if (name != variableName(name)) {
            return fmt::format("${{{}}}", name);
        }
        const bool asked = input != nullptr && !plan.creates(input->key);
        return fmt::format("${{{}.{}}}", asked ? "var" : "local", lowered(name));
    });
    return isLoneVariable(text) ? text.substr(3, text.size() - 5) : text;
}

/// Where the equals sign of a one-line argument stands; zero for any other line.
std::size_t equalsColumn(std::string_view line) {
    const std::size_t equals = line.find(" = ");
    const bool opens = line.ends_with('{') || line.ends_with('[');
    const bool oneWord = trimmed(line.substr(0, equals)).find(' ') == std::string_view::npos;
    return equals == std::string_view::npos || opens || !oneWord ? 0 : equals;
}

/// Lines up the equals signs as `terraform fmt` does. The templates cannot: their lines come and go.
std::string aligned(std::string_view text) {
    const std::vector<std::string_view> lines = linesOf(text);
    std::string result;
    std::size_t width = 0;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const std::size_t column = equalsColumn(*line);
        if (column == 0) {
            width = 0;
        } else if (width == 0) {
            for (auto next = line; next != lines.end() && equalsColumn(*next) > 0; ++next) {
                width = std::max(width, equalsColumn(*next));
            }
        }
        result += fmt::format("{}{}{}\n", line->substr(0, column), std::string(width - column, ' '),
                              line->substr(column));
    }
    return result;
}

void addTerraformVariable(const DeployPlan& plan, const DeployInput& input, Blanks& blanks) {
    const bool list = input.key == "route_table_ids";
    const std::string value = plan.entries.value(input.key);
    const std::string items = fmt::format("\"{}\"", fmt::join(splitAt(value, ","), "\", \""));
    blanks.add("variables")
        .set("key", input.key)
        .set("value", "${" + variableName(input.key) + '}')
        .set("description",
             jsonQuoted(fmt::format("{}. Find it with: {}", input.label, plan.finder(input.key))))
        .flag("list", list)
        .set("default", value.empty() ? "" : items);
}

std::string_view terraformResourceOf(std::string_view service) {
    static const std::map<std::string_view, std::string_view> types{
        {"s3_express", "aws_s3_directory_bucket"},
        {"s3_files", "aws_s3files_file_system"},
        {"efs", "aws_efs_file_system"},
        {"fsx_lustre", "aws_fsx_lustre_file_system"},
        {"fsx_ontap", "aws_fsx_ontap_file_system"},
        {"fsx_openzfs", "aws_fsx_openzfs_file_system"},
        {"fsx_windows", "aws_fsx_windows_file_system"},
        {"file_cache", "aws_fsx_file_cache"},
        {"ebs", "aws_ebs_volume"}};
    return types.at(service);
}

} // namespace

void writeTerraform(const DeployPlan& plan, Bundle& bundle) {
    std::optional<Blanks> blanks = infrastructureBlanks(plan, bundle);
    if (!blanks) {
        return;
    }
    const std::string main = fillTemplate("terraform/main.tf", *blanks);
    for (const DeployInput* input : inputsIn(main)) {
        if (!plan.creates(input->key)) {
            addTerraformVariable(plan, *input, *blanks);
        }
    }
    const std::string resolved =
        rewriteStrings(main, [&](std::string_view text) { return terraformString(plan, text); });
    bundle.addText(Stage::Create, "terraform/main.tf",
                   "The resources, for Terraform or OpenTofu. Use this, CloudFormation or the AWS CLI: one "
                   "of the three.",
                   aligned(resolved));
    bundle.addText(Stage::Create, "terraform/variables.tf", "What main.tf needs to know of your account.",
                   aligned(fillTemplate("terraform/variables.tf", *blanks)));
    bundle.add(Stage::Create, "terraform/create.sh", "Applies main.tf and writes its outputs to outputs.env.",
               *blanks);
    if (plan.createsStorage()) {
        blanks->set("storage_resource", terraformResourceOf(plan.service));
    }
    addDeleteScript(plan, bundle, "terraform", fillTemplate("terraform/delete.sh", *blanks));
}

} // namespace stoker
