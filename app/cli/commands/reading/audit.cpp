#include "app/cli/arguments/date_argument.h"
#include "app/cli/arguments/output_file.h"
#include "app/cli/arguments/scenario_argument.h"
#include "app/cli/commands/subcommands.h"
#include "app/cli/output.h"
#include "core/audit/plan.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/catalog/provider.h"
#include "core/deploy/export_folder.h"
#include "core/io/files.h"
#include "core/report/audit/audit_file.h"
#include "core/report/audit/audit_pages.h"
#include "core/report/audit/audit_results.h"
#include "core/report/formats/earlier_report.h"
#include "core/storage/registry.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::cli {
namespace {

struct AuditArguments {
    report::Typesetter typesetter;
    std::vector<std::string> paths;
    std::string region;
    std::string format;
    std::string output;
    std::string table = "cur";
    std::string paper;
    report::ReportSettings settings;
    bool collect = false;
    bool synthetic = false;
    bool athenaQuery = false;
    bool force = false;
};

/// Writes nothing unless every file may be written.
Result<ExitStatus> writeIntoFolder(const std::vector<audit::NamedText>& files,
                                   const AuditArguments& arguments) {
    if (arguments.output.empty() || !arguments.paths.empty()) {
        return badInput("-o", "This writes files into a folder, and reads none.",
                        "Name only the folder, with -o.");
    }
    const std::filesystem::path folder = utf8Path(arguments.output);
    for (const audit::NamedText& file : files) {
        if (const auto free =
                checkReplaceable(pathText(folder / file.name), arguments.force, "as Stoker writes it",
                                 [&](std::string_view bytes) { return bytes == file.text; });
            !free) {
            return failure(free);
        }
    }
    for (const audit::NamedText& file : files) {
        if (const auto saved = deploy::saveFile({.text = file.text}, folder / file.name); !saved) {
            return failure(saved);
        }
        printResult(pathText(folder / file.name) + '\n');
    }
    return ExitStatus::Done;
}

bool isEarlierAudit(std::string_view bytes) {
    return report::isEarlierReport(bytes) || isUneditedOutputOf("audit", bytes) ||
           bytes.starts_with("{\n  \"format\": 1,\n  \"kind\": \"audit\",");
}

Result<> writeOutputOf(const audit::Audit& result, const Catalog& catalog, const AuditArguments& arguments) {
    if (lowered(arguments.output).ends_with(".stoker")) {
        return audit::platformOf(result, catalog).and_then([&](const Scenario& platform) {
            printNote(platform.values.text("description"));
            return writeFileAtomically(
                utf8Path(arguments.output),
                markedAsWrittenBy("audit", {}, writeScenario(platform, serviceInputs())));
        });
    }
    return report::writeAudit(result, arguments.output, arguments.settings, arguments.typesetter);
}

void printAudit(const audit::Audit& result, const AuditArguments& arguments) {
    std::vector<std::string> warnings;
    for (const audit::InputFile& input : result.estate.inputs) {
        if (!input.isComplete || input.format == "unknown") {
            warnings.push_back(fmt::format("{}: {}", input.path, fmt::join(input.notes, " ")));
        }
    }
    printWarnings(warnings);
    if (arguments.format == "json") {
        printResult(report::auditJson(result, warnings));
    } else if (arguments.format == "csv") {
        printResult(report::auditCsv(result));
    } else if (arguments.output.empty()) {
        printBlocks(report::auditText(result));
    } else {
        printResult(arguments.output + '\n');
    }
}

Result<ExitStatus> auditFiles(const AuditArguments& arguments, Instant now) {
    if (arguments.paths.empty() != arguments.synthetic) {
        return badInput("PATH",
                        arguments.synthetic ? "The synthetic estate is audited by itself."
                                            : "No exports are named.",
                        "Name files or folders, try --synthetic, or get the script that makes exports with "
                        "--collect -o DIR.");
    }
    const auto data = referenceDataInUse();
    const auto free = arguments.output.empty()
                          ? Result<>()
                          : checkReplaceable(arguments.output, arguments.force, "an audit as Stoker wrote it",
                                             isEarlierAudit);
    if (!data || !free) {
        return data ? failure(free) : failure(data);
    }
    const std::string region = lowered(trimmed(arguments.region));
    if (const std::vector<std::string> regions = data->prices.regions();
        !region.empty() && std::ranges::count(regions, region) == 0) {
        return badInput("--region", fmt::format("Stoker has no prices for {}.", inQuotes(region)),
                        didYouMean(region, regions, "Name one like us-east-1."));
    }
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(arguments.paths, std::back_inserter(paths), utf8Path);
    const auto result = (arguments.synthetic ? audit::exportsOf(audit::auditor().syntheticExports(now))
                                             : audit::exportsAt(paths))
                            .and_then([&](const std::vector<audit::Export>& exports) {
                                return audit::auditOf(exports, {data->catalog, data->prices, region, now});
                            });
    const auto written =
        !result || arguments.output.empty() ? Result<>() : writeOutputOf(*result, data->catalog, arguments);
    if (!result || !written) {
        return result ? failure(written) : failure(result);
    }
    printAudit(*result, arguments);
    return ExitStatus::Done;
}

Result<ExitStatus> runAudit(AuditArguments arguments, const TypesetterMaker& typesetterFor) {
    if (arguments.athenaQuery) {
        printResult(audit::auditor().billQuery(arguments.table));
        return ExitStatus::Done;
    }
    if (arguments.table != AuditArguments().table) {
        return badInput("--table", "It names the bill's table in Athena, which only the query needs.",
                        "Add --athena-query, or leave it out.");
    }
    if (arguments.collect) {
        return writeIntoFolder(audit::auditor().collector(), arguments);
    }
    if (lowered(arguments.output).ends_with(".pdf")) {
        if (!typesetterFor) {
            return runInWindowProgram();
        }
        arguments.typesetter = *typesetterFor(*named<report::Paper>(arguments.paper), {});
    }
    return dateArgument(arguments.settings.date).and_then([&](const std::string& date) {
        arguments.settings.date = date;
        const Instant now = instantIn(date).value();
        const bool wantsFiles =
            arguments.synthetic && !arguments.output.empty() && !utf8Path(arguments.output).has_extension();
        return wantsFiles ? writeIntoFolder(audit::auditor().syntheticExports(now), arguments)
                          : auditFiles(arguments, now);
    });
}

} // namespace

void addAuditCommand(Command program, const TypesetterMaker& typesetterFor) {
    const auto arguments = std::make_shared<AuditArguments>();
    program.subcommand("audit", "Say what to change about the storage that runs today, from exported files")
        .repeated("PATH", arguments->paths,
                  "Files and folders of exports: descriptions, Terraform, metrics, bills and logs")
        .optional("--region", arguments->region, "Of the resources whose exports name none")
        .choice("--format", arguments->format, {"text", "json", "csv"}, "How to print the result")
        .optional("-o,--output", arguments->output,
                  "A report (.pdf, .xlsx, .csv, .md or .json), a platform (.stoker), or a folder")
        .flag("--force", arguments->force, forceFlagHelp)
        .optional("--title", arguments->settings.title, "Of a report")
        .optional("--author", arguments->settings.author, "Shown under the title")
        .optional("--date", arguments->settings.date, dateArgumentHelp)
        .choice("--paper", arguments->paper, {"a4", "letter"}, "Size of a PDF's pages")
        .flag("--collect", arguments->collect,
              "Write the read-only script that makes the exports into the folder of -o")
        .flag("--synthetic", arguments->synthetic,
              "Audit a made-up estate, or with a folder for -o write its exports")
        .flag("--athena-query", arguments->athenaQuery,
              "Print SQL that sums a bill in Parquet, or a very large one")
        .optional("--table", arguments->table, "The bill's table in Athena; cur by default")
        .run([arguments, typesetterFor] { return runAudit(*arguments, typesetterFor); });
}

} // namespace stoker::cli
