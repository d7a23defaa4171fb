#pragma once

#include "core/report/document/report.h"
#include "core/what_if/parallelism.h"

#include <functional>

namespace stoker::report {

enum class ReportFormat : std::uint8_t { FinancePdf, Pdf, Xlsx, Markdown, CostLinesCsv, OptionsCsv };

constexpr bool isPdf(ReportFormat format) {
    return format == ReportFormat::FinancePdf || format == ReportFormat::Pdf;
}

/// "pdf", "xlsx", "md" or "csv".
std::string_view endingOf(ReportFormat format);
/// By the name's ending; a PDF is the full edition, and a CSV is of the cost lines.
Result<ReportFormat> reportFormatOf(const std::string& path);

enum class Paper : std::uint8_t { A4, Letter };
constexpr std::array<std::string_view, 2> spellings(Paper /*tag*/) {
    return {"a4", "letter"};
}

struct TypesetReport {
    std::string pdf;
    std::string missingCharacters; ///< No installed font has these.
};

/// Makes a PDF, which takes the window's libraries.
using Typesetter = std::function<Result<TypesetReport>(const ReportDocument&)>;

struct ReportRequest {
    std::string path;
    ReportFormat format = ReportFormat::Pdf;
    ReportSettings settings;
    bool withBreakEvens = true; ///< They take most of the time. Only the full PDF and Markdown have them.
    std::optional<std::string> priceWarning;
    Typesetter typesetter; ///< Only a PDF needs one.
};

/// Replaces the file in one step, and returns what to warn of. Once the work is cancelled, it fails and
/// writes nothing.
Result<std::vector<std::string>> writeReport(const sign_off::AdviceWithInputs& basis, ReportRequest request,
                                             const what_if::Parallelism& parallelism);

} // namespace stoker::report
