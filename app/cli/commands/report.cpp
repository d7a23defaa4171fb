#include "app/cli/arguments/advised_argument.h"
#include "app/cli/arguments/date_argument.h"
#include "app/cli/arguments/output_file.h"
#include "app/cli/arguments/scenario_argument.h"
#include "app/cli/commands/subcommands.h"
#include "app/cli/output.h"
#include "core/report/document/report_file.h"
#include "core/report/formats/earlier_report.h"
#include "pricing/price_warnings.h"

#include <memory>
#include <thread>

namespace stoker::cli {
namespace {

struct ReportArguments {
    std::string scenario;
    std::string output;
    std::string table;
    std::string paper;
    std::string logo;
    report::ReportSettings settings;
    bool finance = false;
    bool noBreakEvens = false;
    bool force = false;
};

Result<report::ReportRequest> reportRequestOf(const ReportArguments& arguments) {
    const auto format = report::reportFormatOf(arguments.output);
    if (!format) {
        return failure(format);
    }
    const bool ofOptions = arguments.table == "options";
    if (ofOptions && *format != report::ReportFormat::CostLinesCsv) {
        return badInput("--table", "Only a CSV file holds a single table.",
                        "Leave it out, or end the name in .csv.");
    }
    if (arguments.finance && *format != report::ReportFormat::Pdf) {
        return badInput("--finance", "The edition for finance is a PDF.",
                        "Leave it out, or end the name in .pdf.");
    }
    const report::ReportFormat whole = arguments.finance ? report::ReportFormat::FinancePdf : *format;
    return dateArgument(arguments.settings.date).map([&](std::string date) {
        report::ReportRequest request{arguments.output, ofOptions ? report::ReportFormat::OptionsCsv : whole,

                                      arguments.settings, !arguments.noBreakEvens};
        request.settings.date = std::move(date);
        return request;
    });
}

Result<ExitStatus> writeReportFile(const ReportArguments& arguments, const TypesetterMaker& typesetterFor) {
    auto request = reportRequestOf(arguments);
    if (!request) {
        return failure(request);
    }
    if (isPdf(request->format) && !typesetterFor) {
        return runInWindowProgram();
    }
    if (const auto free = checkReplaceable(arguments.output, arguments.force, "a report as Stoker wrote it",
                                           report::isEarlierReport);
        !free) {
        return failure(free);
    }
    if (report::isPdf(request->format)) {
        auto typesetter = typesetterFor(*named<report::Paper>(arguments.paper), arguments.logo);
        if (!typesetter) {
            return failure(typesetter);
        }
        request->typesetter = std::move(*typesetter);
    } else if (!arguments.logo.empty()) {
        printNote("warning: Only a PDF shows the logo.");
    }
    std::string id = arguments.settings.optionId;
    const auto advised = adviseForOption(arguments.scenario, id, Preferred::Best);
    if (!advised) {
        return failure(advised);
    }
    const AnyAdvice advice = advised->advice;
    const auto option = optionArgument(advice, arguments.settings.optionId);
    if (!option) {
        return failure(option);
    }
    if (!arguments.settings.optionId.empty()) {
        request->settings.optionId = (*option)->id;
    }
    request->settings.warnings = advised->referenceData.warnings;
    request->priceWarning = pricing::priceWarning(advice, request->settings.optionId, request->settings.date);
    const auto warnings = report::writeReport(advised->basis(), *request,
                                              {.threads = std::max(1U, std::thread::hardware_concurrency())});
    if (!warnings) {
        return failure(warnings);
    }
    printWarnings(*warnings);
    printResult(arguments.output + '\n');
    if (!advice->recommended) {
        printNote(advice->headline + ' ' + advice->subline);
    }
    return advice->recommended ? ExitStatus::Done : ExitStatus::GoalNotMet;
}

} // namespace

void addReportCommand(Command program, const TypesetterMaker& typesetterFor) {
    const auto arguments = std::make_shared<ReportArguments>();
    program.subcommand("report", "Write a report as PDF, XLSX, CSV or Markdown")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .required("-o,--output", arguments->output, "The file: .pdf, .xlsx, .csv or .md")
        .flag("--finance", arguments->finance,
              "Write the two-page PDF for finance, in place of the full edition")
        .flag("--force", arguments->force, forceFlagHelp)
        .optional("--option", arguments->settings.optionId, optionArgumentHelp)
        .optional("--title", arguments->settings.title, "The scenario's name by default")
        .optional("--author", arguments->settings.author, "Shown under the title")
        .optional("--date", arguments->settings.date, dateArgumentHelp)
        .optional("--logo", arguments->logo, "A PNG, JPEG or SVG file for a PDF's first page")
        .choice("--paper", arguments->paper, {"a4", "letter"}, "Size of a PDF's pages")
        .choice("--table", arguments->table, {"lines", "options"}, "What a CSV file has a row for")
        .flag("--no-break-evens", arguments->noBreakEvens, "Leave out the section that takes longest")
        .run([arguments, typesetterFor] { return writeReportFile(*arguments, typesetterFor); });
}

} // namespace stoker::cli
