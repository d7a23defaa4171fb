#include "core/analysis/accuracy/refit.h"

#include "app/cli/output.h"
#include "app/cli/subcommands.h"
#include "core/base/files.h"
#include "core/report/accuracy_report.h"

namespace stoker {
namespace {

constexpr Bytes largestSourceFile = 16 * units::MiB;

/// Writes one fitted figure into its file, and takes it back as it was rounded there.
Result<> storeFitted(const std::filesystem::path& root, const Fact& fitted, FactBook& book) {
    const std::string prefix = fitted.key.substr(0, fitted.key.find('.'));
    const auto path = root / "resources" / "catalog" / "facts" / (prefix + ".json");
    return readFile(path, largestSourceFile)
        .and_then([&](const std::string& text) {
            return book.add(prefix, text).and_then([&] {
                return withNewValue(text, *book.find(fitted.key), fitted);
            });
        })
        .and_then([&](const std::string& text) {
            return book.add(prefix, text).and_then([&] { return writeFileAtomically(path, text); });
        });
}

Result<ExitStatus> runRefit(const std::filesystem::path& root) {
    const auto pagePath = root / "docs" / "accuracy.md";
    const auto cases = readFile(root / "resources" / "measurements" / "published.json", largestSourceFile)
                           .and_then(readBenchmarkCases);
    if (!cases) {
        return failure(cases);
    }
    const auto page = readFile(pagePath, largestSourceFile);
    if (!page) {
        return failure(page);
    }
    auto fit = bundledCatalog().and_then([&](const Catalog& catalog) { return refit(*cases, catalog); });
    if (!fit) {
        return failure(fit);
    }
    for (const Fact& fact : fit->changed) {
        if (const auto stored = storeFitted(root, fact, fit->catalog.facts); !stored) {
            return failure(stored);
        }
    }
    const auto predicted = predictCases(*cases, fit->catalog);
    return writeFileAtomically(pagePath, withAccuracyTables(*page, predicted, fit->leftOut,
                                                            fittedConstants(fit->catalog.facts)))
        .and_then(
            [&] { return writeFileAtomically(root / "docs" / "accuracy.svg", accuracyPlot(predicted)); })
        .map([] {
            printNote(
                "Wrote the fitted facts, docs/accuracy.md and docs/accuracy.svg. Build again to use them.");
            return ExitStatus::Done;
        });
}

} // namespace

void addRefitCommand(Command program) {
    const auto folder = std::make_shared<std::string>();
    program.subcommand("refit", "For developers: fit the catalogue's constants to the published measurements")
        .required("SOURCE", *folder, "Stoker's source folder, whose facts and accuracy page are rewritten")
        .run([folder] { return runRefit(utf8Path(*folder)); });
}

} // namespace stoker
