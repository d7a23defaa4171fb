#include "core/report/document/report_file.h"

#include "core/base/text.h"
#include "core/io/files.h"
#include "core/report/formats/formats.h"
#include "core/sign_off/list_prices.h"

namespace stoker::report {
namespace {

tl::unexpected<Error> stoppedWriting() {
    return ioFailure({},
                     "The report was not written, because it was stopped or the result changed meanwhile.",
                     "Export it again.");
}

std::vector<what_if::BreakEvens> breakEvensFor(const sign_off::AdviceWithInputs& basis,
                                               const ReportRequest& request,
                                               const what_if::Parallelism& parallelism) {
    if (!request.withBreakEvens || basis.scenario.kind != DocumentKind::Training ||
        (request.format != ReportFormat::Pdf && request.format != ReportFormat::Markdown)) {
        return {};
    }
    const auto baseline = what_if::Baseline::of(basis.scenario, basis.catalog, basis.prices);
    return baseline ? what_if::usualBreakEvens(*baseline, parallelism) : std::vector<what_if::BreakEvens>();
}

Result<std::string> reportContent(const Report& report, const ReportRequest& request,
                                  std::vector<std::string>& warnings) {
    switch (request.format) {
    case ReportFormat::Xlsx:
        return reportWorkbook(report);
    case ReportFormat::Markdown:
        return reportMarkdown(report);
    case ReportFormat::CostLinesCsv:
        return costLinesCsv(report);
    case ReportFormat::OptionsCsv:
        return optionsCsv(report);
    case ReportFormat::FinancePdf:
    case ReportFormat::Pdf:
        break;
    }
    return request.typesetter(report).map([&](TypesetReport typeset) {
        if (!typeset.missingCharacters.empty()) {
            warnings.push_back(
                "No installed font has " + inQuotes(typeset.missingCharacters) +
                ", so the PDF shows boxes instead. Install one that does (for Chinese, Japanese "
                "and Korean, Noto Sans CJK), and write it again.");
        }
        return std::move(typeset.pdf);
    });
}

} // namespace

std::string_view endingOf(ReportFormat format) {
    constexpr std::array endings{"pdf", "pdf", "xlsx", "md", "csv", "csv"};
    return endings.at(static_cast<std::size_t>(format));
}

Result<ReportFormat> reportFormatOf(const std::string& path) {
    using enum ReportFormat;
    for (const ReportFormat format : {Pdf, Xlsx, Markdown, CostLinesCsv}) {
        if (lowered(path).ends_with('.' + std::string(endingOf(format)))) {
            return format;
        }
    }
    return badInput(printable(path), "The name does not say which kind of report to write.",
                    "End it in .pdf, .xlsx, .csv or .md.");
}

Result<std::vector<std::string>> writeReport(const sign_off::AdviceWithInputs& basis, ReportRequest request,
                                             const what_if::Parallelism& parallelism) {
    ReportSettings& settings = request.settings;
    settings.edition = request.format == ReportFormat::FinancePdf ? Edition::Finance : Edition::Full;
    std::vector<std::string> warnings;
    if (request.priceWarning) {
        warnings.push_back(*request.priceWarning);
        settings.warnings.push_back(*request.priceWarning);
    }
    if (sign_off::showsNegotiatedRates(basis.advice)) {
        warnings.emplace_back("The report shows your negotiated rates.");
    }

    const auto cancelled = [&] { return parallelism.cancelled && parallelism.cancelled(); };
    const auto breakEvens = breakEvensFor(basis, request, parallelism);
    if (cancelled()) {
        return stoppedWriting();
    }
    const auto content = reportContent(makeReport(basis, settings, breakEvens), request, warnings);
    if (!content) {
        return failure(content);
    }
    if (cancelled()) {
        return stoppedWriting();
    }
    return writeFileAtomically(utf8Path(request.path), *content).map([&] { return warnings; });
}

} // namespace stoker::report
