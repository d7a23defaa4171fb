#include "core/report/calibration_report.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/scenario/value_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stoker {
namespace {

std::vector<std::string> paceCells(std::string title, const Pace& pace) {
    return {std::move(title), pace.epoch ? formatDuration(*pace.epoch) : "", formatRate(pace.rate),
            std::string(pace.limit ? labelOf(*pace.limit) : "")};
}

nlohmann::ordered_json paceJson(const Pace& pace) {
    return {{"bytes_per_second", numberToJson(pace.rate / units::bytePerSecond)},
            {"epoch_seconds", pace.epoch ? numberToJson(*pace.epoch / units::second) : nullptr},
            {"limit", pace.limit ? nlohmann::ordered_json(nameOf(*pace.limit)) : nullptr}};
}

nlohmann::ordered_json timeOrScaleJson(const Value& value) {
    const auto* time = std::get_if<Duration>(&value);
    return numberToJson(time != nullptr ? *time / units::second : std::get<double>(value));
}

} // namespace

std::string calibrationText(const Calibration& calibration) {
    TextTable comparison({"", calibration.measured.epoch ? ">Epoch" : "", ">Rate", "Limit"});
    comparison.add(paceCells("Measured", calibration.measured));
    comparison.add(paceCells("Predicted", calibration.predicted));
    comparison.add(paceCells("Calibrated", calibration.calibrated));
    TextTable remedies({"", ">Epoch", ">Rate", "Limit"});
    for (const Remedy& remedy : calibration.remedies) {
        remedies.add(paceCells(remedy.change, remedy.pace));
    }
    std::string text = wrapped(fmt::format("Layout {}, calibrated on {}. {}", inQuotes(calibration.layoutId),
                                           calibration.observed, calibration.verdict)) +
                       "\n" + comparison.text() + "\nThe job after calibration\n" + remedies.text() + "\n";
    for (const std::string& note : calibration.notes) {
        text += wrapped(note);
    }
    return text;
}

std::string calibrationJson(const Calibration& calibration) {
    auto remedies = nlohmann::ordered_json::array();
    for (const Remedy& remedy : calibration.remedies) {
        nlohmann::ordered_json entry{{"change", remedy.change},
                                     {"reads_in_flight", numberToJson(remedy.readsInFlight)}};
        entry.update(paceJson(remedy.pace));
        remedies.push_back(std::move(entry));
    }
    const Adjustment& adjustment = calibration.adjustment;
    const nlohmann::ordered_json report{{"format", 1},
                                        {"layout", calibration.layoutId},
                                        {"observed", calibration.observed},
                                        {"measured", paceJson(calibration.measured)},
                                        {"predicted", paceJson(calibration.predicted)},
                                        {"calibrated", paceJson(calibration.calibrated)},
                                        {"adjustment",
                                         {{"key", adjustment.key},
                                          {"before", timeOrScaleJson(adjustment.before)},
                                          {"after", timeOrScaleJson(adjustment.after)}}},
                                        {"verdict", calibration.verdict},
                                        {"notes", calibration.notes},
                                        {"remedies", remedies}};
    return report.dump(2) + "\n";
}

} // namespace stoker
