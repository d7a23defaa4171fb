#include "core/providers/benchmarks/prediction_report.h"

#include "core/base/format.h"
#include "core/report/formats/plain_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stoker::benchmarks {
namespace {

nlohmann::ordered_json accuracyJson(const Accuracy& accuracy) {
    return {{"cases", accuracy.cases},
            {"median_error", accuracy.medianError},
            {"within_factor_of_two", accuracy.withinTwofold},
            {"in_range", accuracy.inRange},
            {"group_gaps", accuracy.gaps},
            {"group_gaps_ranked_right", accuracy.gapsRankedRight}};
}

nlohmann::ordered_json predictionJson(const PredictedCase& each) {
    nlohmann::ordered_json json{{"id", each.subject->id}, {"metric", each.subject->metric}};
    if (!each.prediction) {
        json["error"] = each.prediction.error().text();
        return json;
    }
    const Prediction& prediction = *each.prediction;
    json.update({{"low", prediction.low},
                 {"likely", prediction.likely},
                 {"high", prediction.high},
                 {"bottleneck", nameOf(prediction.bottleneck)},
                 {"calibrated", prediction.calibrated},
                 {"guessed", prediction.guessed}});
    return json;
}

std::string accuracySentence(std::string_view which, const Accuracy& accuracy) {
    if (accuracy.cases == 0) {
        return {};
    }
    const std::string ranking = fmt::format(" Gaps within groups ranked the right way round: {} of {}.",
                                            accuracy.gapsRankedRight, accuracy.gaps);
    return report::wrapped(fmt::format(
        "{} ({}): median error {}, {} within a factor of two, {} within their range.{}", which,
        accuracy.cases, formatPercent(accuracy.medianError), formatPercent(accuracy.withinTwofold),
        formatPercent(accuracy.inRange), accuracy.gaps > 0 ? ranking : ""));
}

} // namespace

std::string formatMetric(Metric metric, double value) {
    if (metric == Metric::Throughput) {
        return formatRate(value * units::bytePerSecond);
    }
    return isTime(metric) ? formatDuration(value * units::second) : formatNumber(value) + "/s";
}

std::string formatMiss(double ratio) {
    return fmt::format("{}{:.0f} %", ratio < 1 ? "−" : "+", std::abs(ratio - 1) * 100);
}

std::string predictionsJson(std::span<const PredictedCase> cases) {
    nlohmann::ordered_json json{{"cases", nlohmann::ordered_json::array()}};
    for (const PredictedCase& each : cases) {
        json["cases"].push_back(predictionJson(each));
    }
    if (const Accuracy all = accuracyOf(cases); all.cases > 0) {
        json["summary"] = accuracyJson(all);
    }
    if (const Accuracy complete = accuracyOf(completeAmong(cases)); complete.cases > 0) {
        json["summary"]["complete"] = accuracyJson(complete);
    }
    return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

std::string predictionsText(std::span<const PredictedCase> cases) {
    report::ReportTable table{{{"Case"},
                               {"Low", report::Align::Right},
                               {"Likely", report::Align::Right},
                               {"High", report::Align::Right},
                               {"Measured", report::Align::Right},
                               {"Error", report::Align::Right},
                               {"Limit"}}};
    std::string refusals;
    for (const PredictedCase& each : cases) {
        if (!each.prediction) {
            refusals += report::wrapped(
                fmt::format("{} cannot be predicted. {}", each.subject->id, each.prediction.error().text()));
            continue;
        }
        const Prediction& prediction = *each.prediction;
        const auto shown = [&](double value) { return formatMetric(each.subject->benchmark->metric, value); };
        table.rows.push_back(
            report::rowOfTexts({each.subject->id, shown(prediction.low), shown(prediction.likely),
                                shown(prediction.high), each.isScored() ? shown(*each.subject->measured) : "",
                                each.isScored() ? formatMiss(each.comparison().ratio()) : "",
                                fmt::format("{}{}", nameOf(prediction.bottleneck),
                                            prediction.calibrated ? "" : " (uncalibrated)")}));
    }
    const std::string notes = refusals + accuracySentence("All measured cases", accuracyOf(cases)) +
                              accuracySentence("Complete cases", accuracyOf(completeAmong(cases)));
    return report::plainText({table}) + (notes.empty() ? "" : "\n" + notes);
}

} // namespace stoker::benchmarks
