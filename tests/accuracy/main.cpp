// Fits the catalogue's constants to the published measurements, and rewrites them in the source tree.
#include "core/base/format.h"
#include "core/io/files.h"
#include "core/providers/benchmarks/prediction_report.h"
#include "core/providers/providers.h"
#include "pricing/bundled_prices.h"
#include "tests/accuracy/accuracy_report.h"
#include "tests/accuracy/fact_values.h"
#include "tests/accuracy/loads.h"
#include "tests/accuracy/providers.h"
#include "tests/accuracy/refit.h"

#include <fmt/format.h>

#include <iostream>

namespace stoker::accuracy {
namespace {

constexpr Bytes largestSourceFile = 16 * units::MiB;

/// Writes one fitted figure into its file, and takes it back as it was rounded there.
Result<> storeFitted(const std::filesystem::path& root, const Fact& fitted, FactBook& book) {
    const std::string prefix = fitted.key.substr(0, fitted.key.find('.'));
    const auto path = fileOfFact(root, fitted);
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

Result<> writeFit(const std::filesystem::path& root, Refit fit) {
    for (const Fact& fact : fit.changed) {
        if (const auto stored = storeFitted(root, fact, fit.catalog.facts); !stored) {
            return failure(stored);
        }
    }
    std::cout << everyCaseTable(fit.leftOut)
              << "\n| Calibrated on | Case | Error before | After |\n|---|---|--:|--:|\n";
    for (const AfterCalibration& pair : fit.calibrated) {
        std::cout << fmt::format("| `{}` | `{}` | {} | {} |\n", pair.calibratedOn->id, pair.measurement->id,
                                 benchmarks::formatMiss(pair.before.ratio()),
                                 benchmarks::formatMiss(pair.after.ratio()));
    }
    const auto page = root / "docs" / "accuracy.md";
    return readFile(page, largestSourceFile)
        .and_then(
            [&](const std::string& text) { return writeFileAtomically(page, withAccuracyTables(text, fit)); })
        .and_then(
            [&] { return writeFileAtomically(root / "docs" / "accuracy.svg", accuracyPlot(fit.leftOut)); });
}

Result<> writeLoadFit(const std::filesystem::path& root, Catalog catalog, const PriceBook& prices) {
    const LoadFit fit = fitLoads(catalog, prices);
    for (const Fact& fact : fit.changed) {
        if (const auto stored = storeFitted(root, fact, catalog.facts); !stored) {
            return failure(stored);
        }
    }
    std::cout << "| Load | Measured | Predicted | In range |\n|---|--:|--:|---|\n";
    for (const ScoredLoad& each : fit.leftOut) {
        std::cout << fmt::format("| `{}` | {} | {} | {} |\n", each.id, formatDuration(each.measured),
                                 formatDuration(each.predicted), each.isInRange());
    }
    const auto page = root / "docs" / "accuracy.md";
    return readFile(page, largestSourceFile).and_then([&](const std::string& text) {
        return writeFileAtomically(page, withLoadTable(text, fit));
    });
}

Result<> writeProviderFit(const std::filesystem::path& root, Catalog catalog) {
    const ProviderFit fit = fitProviders(catalog);
    for (const Fact& fact : fit.changed) {
        if (const auto stored = storeFitted(root, fact, catalog.facts); !stored) {
            return failure(stored);
        }
    }
    const auto page = root / "docs" / "accuracy.md";
    return readFile(page, largestSourceFile).and_then([&](const std::string& text) {
        return writeFileAtomically(page, withProviderTable(text, fit));
    });
}

Result<> refitSourceTree(const std::filesystem::path& root) {
    const Catalog catalog = bundledCatalog().value();
    const PriceBook prices = pricing::bundledPrices().value();
    return writeProviderFit(root, catalog)
        .and_then([&] { return writeLoadFit(root, catalog, prices); })
        .and_then([&] { return readMeasurements(root / "resources" / "measurements", catalog, prices); })
        .and_then([&](const std::vector<Measurement>& measurements) {
            return writeFit(root, refit(measurements, catalog, prices));
        });
}

} // namespace
} // namespace stoker::accuracy

int main() {
    stoker::installProviders();
    const auto done = stoker::accuracy::refitSourceTree(stoker::utf8Path(STOKER_SOURCE_DIR));
    if (!done) {
        std::cerr << done.error().text() << '\n';
    }
    return done ? 0 : 1;
}
