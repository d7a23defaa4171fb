#include "core/base/format.h"
#include "core/providers/benchmarks/prediction_report.h"
#include "tests/accuracy/accuracy_report.h"
#include "tests/accuracy/constants.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

namespace stoker::accuracy {
namespace {

constexpr std::string_view summaryHeading = "| Cases | Count | Sources | Median error | Within a factor of "
                                            "two | In range | Median width | Too fast |\n"
                                            "|---|--:|--:|--:|--:|--:|--:|--:|\n";

std::vector<Scored> among(std::span<const Scored> scored, std::initializer_list<Set> sets) {
    std::vector<Scored> chosen;
    std::ranges::copy_if(scored, std::back_inserter(chosen), [&](const Scored& each) {
        return std::ranges::count(sets, each.measurement->set) > 0;
    });
    return chosen;
}

Summary summaryOfAll(std::span<const Scored> scored) {
    if (scored.empty()) {
        return {};
    }
    std::vector<benchmarks::Comparison> comparisons;
    std::vector<double> widths;
    for (const Scored& each : scored) {
        comparisons.push_back(each.outcome.comparison);
        widths.push_back(each.outcome.comparison.range.high / each.outcome.comparison.range.low);
    }
    const auto tooFast = static_cast<double>(std::ranges::count_if(scored, &Scored::isTooFast));
    return {benchmarks::accuracyOf(comparisons), tooFast / static_cast<double>(scored.size()),
            benchmarks::medianAmong(widths)};
}

std::string summaryRow(std::string_view name, std::span<const Scored> scored) {
    std::set<std::string> sources;
    for (const Scored& each : scored) {
        sources.insert(each.measurement->source);
    }
    const auto [accuracy, tooFast, width] = summaryOfAll(scored);
    return fmt::format("| {} | {} | {} | {} | {} | {} | × {:.2f} | {} |\n", name, accuracy.cases,
                       sources.size(), formatPercent(accuracy.medianError),
                       formatPercent(accuracy.withinTwofold), formatPercent(accuracy.inRange), width,
                       formatPercent(tooFast));
}

std::string setTable(std::span<const Scored> scored) {
    return std::string(summaryHeading) +
           summaryRow("**`advise`: whole runs, saves and restores**",
                      among(scored, {Set::Runs, Set::MoreRuns})) +
           summaryRow("– those of `runs.json`", among(scored, {Set::Runs})) +
           summaryRow("– those of `more_runs.json`", among(scored, {Set::MoreRuns})) +
           summaryRow("`advise`: S3 from a Local Zone, never fitted", among(scored, {Set::LocalZone})) +
           summaryRow("`advise`: the lab, never fitted", among(scored, {Set::Lab})) +
           summaryRow("`predict`: complete benchmarks", among(scored, {Set::CompleteBenchmarks})) +
           summaryRow("`predict`: partial benchmarks, never fitted", among(scored, {Set::PartialBenchmarks}));
}

std::string kindTable(std::span<const Scored> scored) {
    std::map<std::string, std::vector<Scored>> kinds;
    for (const Scored& each : scored) {
        kinds[each.measurement->kind].push_back(each);
    }
    std::string table(summaryHeading);
    for (const auto& [kind, cases] : kinds) {
        table += summaryRow(kind, cases);
    }
    return table;
}

std::string missTable(std::vector<Scored> scored, std::size_t shown) {
    std::ranges::stable_sort(
        scored, {}, [](const Scored& each) { return -std::abs(std::log(each.outcome.comparison.ratio())); });
    return everyCaseTable(std::span(scored).first(std::min(shown, scored.size())));
}

double medianErrorOf(std::span<const AfterCalibration> results,
                     benchmarks::Comparison AfterCalibration::* which) {
    std::vector<benchmarks::Comparison> comparisons;
    std::ranges::transform(results, std::back_inserter(comparisons), which);
    return benchmarks::accuracyOf(comparisons).medianError;
}

std::string calibrationTable(std::span<const AfterCalibration> results) {
    std::map<std::string, std::vector<AfterCalibration>> kinds;
    for (const AfterCalibration& each : results) {
        kinds[each.measurement->kind].push_back(each);
    }
    std::string table =
        "| Cases | Pairs of runs | Median error before | Median error after |\n|---|--:|--:|--:|\n";
    const auto row = [&](std::string_view name, std::span<const AfterCalibration> pairs) {
        table += fmt::format("| {} | {} | {} | {} |\n", name, pairs.size(),
                             formatPercent(medianErrorOf(pairs, &AfterCalibration::before)),
                             formatPercent(errorAfterCalibration(pairs)));
    };
    std::vector<AfterCalibration> published;
    std::ranges::copy_if(results, std::back_inserter(published),
                         [](const AfterCalibration& each) { return each.measurement->set != Set::Lab; });
    row("**All published runs**", published);
    for (const auto& [kind, pairs] : kinds) {
        row(kind, pairs);
    }
    return table;
}

std::string errorTable(const FactBook& book) {
    const auto factor = [facts = Facts(book, "")](std::string_view key) {
        return fmt::format("× {:.2f}", std::exp(facts.number(key)));
    };
    std::string table = "| Work | At a rated limit | The same, with one source or none | At any other limit "
                        "| The same, with one source or none |\n|---|--:|--:|--:|--:|\n";
    for (const auto& [name, kind] : {std::pair("A job's reads", WorkKind::Reading),
                                     {"A save or a restore", WorkKind::Checkpoint},
                                     {"A benchmark", WorkKind::Benchmark}}) {
        table += fmt::format("| {} | {} | {} | {} | {} |\n", name, factor(errorFacts(kind, 2).rated),
                             factor(errorFacts(kind, 1).rated), factor(errorFacts(kind, 2).estimated),
                             factor(errorFacts(kind, 1).estimated));
    }
    return table +
           fmt::format("| GPUs that do not wait | {0} | {0} | {0} | {0} |\n", factor(keepingUpErrorFact));
}

std::string fittedValueText(const Datum& datum) {
    if (const auto* time = std::get_if<Duration>(&datum)) {
        return formatDuration(*time);
    }
    if (const auto* size = std::get_if<Bytes>(&datum)) {
        return formatBytes(*size);
    }
    if (const auto* frequency = std::get_if<Frequency>(&datum)) {
        return formatNumber(*frequency / units::perSecond) + "/s";
    }
    const auto* rate = std::get_if<ByteRate>(&datum);
    return rate != nullptr ? formatRate(*rate) : formatNumber(std::get<double>(datum));
}

std::string fittedConstantTable(std::span<const Fact* const> constants) {
    std::string table = "| Fact | Meaning | Fitted | Allowed |\n|---|---|--:|---|\n";
    for (const Fact* fact : constants) {
        table += fmt::format("| `{}` | {} | {} | {} to {} |\n", fact->key, fact->about,
                             fittedValueText(fact->value), fittedValueText(fact->low),
                             fittedValueText(fact->high));
    }
    return table;
}

} // namespace

Summary summaryOf(std::span<const Scored> scored, std::initializer_list<Set> sets) {
    return summaryOfAll(among(scored, sets));
}

double errorAfterCalibration(std::span<const AfterCalibration> results) {
    return medianErrorOf(results, &AfterCalibration::after);
}

std::string everyCaseTable(std::span<const Scored> scored) {
    std::string table = "| Case | Predicted | Range | Measured | Error |\n|---|--:|--:|--:|--:|\n";
    for (const auto& [measurement, outcome] : scored) {
        const benchmarks::Comparison& each = outcome.comparison;
        const auto shown = [metric = measurement->metric](double value) {
            return benchmarks::formatMetric(metric, value);
        };
        table += fmt::format("| `{}` | {} | {} to {} | {} | {} |\n", measurement->id, shown(each.likely),
                             shown(each.range.low), shown(each.range.high), shown(each.measured),
                             benchmarks::formatMiss(each.ratio()));
    }
    return table;
}

std::string withAccuracyTables(std::string page, const Refit& fit) {
    const auto fill = [&](std::string_view name, const std::string& table) {
        const std::string opening = fmt::format("<!-- {} -->", name);
        const auto start = page.find(opening);
        if (const auto end = page.find("<!-- end -->", start); end != std::string::npos) {
            page.replace(start, end - start, fmt::format("{}\n\n{}\n", opening, table));
        }
    };
    const auto runs = among(fit.leftOut, {Set::Runs, Set::MoreRuns});
    const auto benchmarks = among(fit.leftOut, {Set::CompleteBenchmarks});
    fill("summary", setTable(fit.leftOut));
    fill("runs", kindTable(runs));
    fill("benchmarks", kindTable(benchmarks));
    fill("run misses", missTable(runs, 8));
    fill("benchmark misses", missTable(benchmarks, 4));
    fill("calibration", calibrationTable(fit.calibrated));
    fill("errors", errorTable(fit.catalog.facts));
    fill("constants", fittedConstantTable(fittedConstants(fit.catalog.facts)));
    return page;
}

} // namespace stoker::accuracy
