#include "core/report/audit/audit_file.h"

#include "core/base/text.h"
#include "core/io/files.h"
#include "core/report/audit/audit_pages.h"
#include "core/report/audit/audit_results.h"
#include "core/report/formats/formats.h"

namespace stoker::report {
namespace {

Result<std::string> auditContent(const audit::Audit& audit, const std::string& path,
                                 const ReportSettings& settings, const Typesetter& typesetter) {
    const std::string ending = lowered(path.substr(path.rfind('.') + 1));
    const ReportDocument document = auditDocument(audit, settings);
    if (ending == "pdf") {
        return typesetter(document).map([](TypesetReport typeset) { return std::move(typeset.pdf); });
    }
    if (ending == "xlsx") {
        return auditWorkbook(audit, document);
    }
    if (ending == "csv") {
        return std::string(byteOrderMark) + auditCsv(audit);
    }
    if (ending == "md" || ending == "json") {
        return ending == "md" ? reportMarkdown(document) : auditJson(audit);
    }
    return badInput(printable(path), "The name does not say what to write.",
                    "End it in .pdf, .xlsx, .csv, .md, .json or .stoker.");
}

} // namespace

Result<> writeAudit(const audit::Audit& audit, const std::string& path, const ReportSettings& settings,
                    const Typesetter& typesetter) {
    return auditContent(audit, path, settings, typesetter).and_then([&](const std::string& content) {
        return writeFileAtomically(utf8Path(path), content);
    });
}

} // namespace stoker::report
