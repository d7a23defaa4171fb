#include "ui/report/report_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/report/formats/formats.h"
#include "pricing/doubts.h"

#include <QFileInfo>

namespace stoker {
namespace {

tl::unexpected<Error> stoppedWriting() {
    return ioFailure({},
                     "The report was not written, because it was stopped or the result changed meanwhile.",
                     "Export it again.");
}

std::vector<BreakEvens> breakEvensFor(const Basis& basis, const ReportRequest& request,
                                      const Effort& effort) {
    if (!request.withBreakEvens ||
        (request.format != ReportFormat::Pdf && request.format != ReportFormat::Markdown)) {
        return {};
    }
    const auto baseline = Baseline::of(basis.scenario, basis.catalog, basis.prices);
    return baseline ? usualBreakEvens(*baseline, effort) : std::vector<BreakEvens>();
}

Result<std::string> reportContent(const Report& report, const ReportRequest& request,
                                  const std::optional<Logo>& logo, std::vector<std::string>& warnings) {
    switch (request.format) {
    case ReportFormat::Xlsx:
        return reportWorkbook(report);
    case ReportFormat::Markdown:
        return reportMarkdown(report);
    case ReportFormat::CostLinesCsv:
        return costLinesCsv(report);
    case ReportFormat::OptionsCsv:
        return optionsCsv(report);
    case ReportFormat::Pdf:
        break;
    }
    return reportPdf(report, request.paper, logo).map([&](TypesetReport typeset) {
        if (!typeset.missingCharacters.isEmpty()) {
            warnings.push_back(
                "No installed font has " + inQuotes(typeset.missingCharacters.toStdString()) +
                ", so the PDF shows boxes instead. Install one that does (for Chinese, Japanese "
                "and Korean, Noto Sans CJK), and write it again.");
        }
        return std::move(typeset.pdf);
    });
}

} // namespace

QString endingOf(ReportFormat format) {
    constexpr std::array endings{"pdf", "xlsx", "md", "csv", "csv"};
    return endings.at(static_cast<std::size_t>(format));
}

Result<ReportFormat> reportFormatOf(const QString& path) {
    using enum ReportFormat;
    for (const ReportFormat format : {Pdf, Xlsx, Markdown, CostLinesCsv}) {
        if (QFileInfo(path).suffix().toLower() == endingOf(format)) {
            return format;
        }
    }
    return badInput(printable(path.toStdString()), "The name does not say which kind of report to write.",
                    "End it in .pdf, .xlsx, .csv or .md.");
}

Result<std::vector<std::string>> writeReport(const Scenario& scenario, const Advice& advice,
                                             const Knowledge& knowledge, ReportRequest request,
                                             const Effort& effort) {
    std::optional<Logo> logo;
    if (request.format == ReportFormat::Pdf && !request.logoPath.isEmpty()) {
        auto read = Logo::read(request.logoPath);
        if (!read) {
            return failure(read);
        }
        logo = std::move(*read);
    }
    ReportSettings& settings = request.settings;
    std::vector<std::string> warnings;
    if (!advice.options.empty()) {
        const Option* named = advice.option(settings.optionId);
        if (auto doubts =
                priceDoubts((named != nullptr ? *named : advice.options.front()).cost, settings.date)) {
            warnings.push_back(std::move(*doubts));
        }
    }
    settings.warnings = knowledge.warnings;
    settings.warnings.insert(settings.warnings.end(), warnings.begin(), warnings.end());

    const auto cancelled = [&] { return effort.cancelled && effort.cancelled(); };
    const Basis basis{scenario, advice, knowledge.catalog, knowledge.prices};
    const auto breakEvens = breakEvensFor(basis, request, effort);
    if (cancelled()) {
        return stoppedWriting();
    }
    const auto content = reportContent(makeReport(basis, settings, breakEvens), request, logo, warnings);
    if (!content) {
        return failure(content);
    }
    if (cancelled()) {
        return stoppedWriting();
    }
    return writeFileAtomically(request.path.toStdU16String(), *content).map([&] { return warnings; });
}

} // namespace stoker
