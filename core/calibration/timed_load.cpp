#include "core/base/format.h"
#include "core/base/quantity_text.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/calibration/calibration.h"
#include "core/serving/advise.h"

#include <cmath>

namespace stoker::calibration {
namespace {

Result<serving::Option> optionNamed(const serving::Adviser& adviser, std::string_view id) {
    return serving::rankOptions(adviser).and_then(
        [&](const serving::Advice& advice) -> Result<serving::Option> {
            if (const serving::Option* option = advice.option(id)) {
                return *option;
            }
            std::vector<std::string> ids;
            std::ranges::transform(advice.options, std::back_inserter(ids), &serving::Option::id);
            return badInput("--layout", "There is no layout or option " + inQuotes(id) + '.',
                            didYouMean(id, ids, "stoker-cli advise lists them."));
        });
}

/// One layout's load under other measurements than it has.
class TimedLoad {
public:
    TimedLoad(const serving::Adviser& adviser, const ServingLayout& layout, double replicas)
        : adviser_(&adviser),
          delivery_(
              serving::deliveryOf(adviser.environment(), adviser.workload(), layout, {}, "layout").value()),
          replicas_(replicas) {}

    [[nodiscard]] serving::ColdStart with(const Values& scales) const {
        serving::Delivery scaled = delivery_;
        for (const auto& [key, scale] : scales) {
            scaled.layout.values.set(key, scale);
        }
        return serving::coldStartOf(adviser_->environment(), adviser_->workload(), scaled, replicas_);
    }

    /// The value of all these keys at which the load takes that time. Empty if there is none.
    [[nodiscard]] std::optional<Values> scalesFor(std::initializer_list<std::string_view> keys,
                                                  Duration time) const {
        constexpr int halvings = 40;
        constexpr double closeEnough = 0.01;
        const auto at = [&](double scale) {
            Values scales;
            for (const std::string_view key : keys) {
                scales.set(key, scale);
            }
            return scales;
        };
        Range<double> span{1e-3, 1e3};
        for (int round = 0; round < halvings; ++round) {
            const double middle = std::sqrt(span.low * span.high);
            (with(at(middle)).weights() > time ? span.low : span.high) = middle;
        }
        const Values found = at(parseNumber(fmt::format("{:.3e}", span.high)).value_or(span.high));
        return std::abs(with(found).weights() / time - 1) < closeEnough ? std::optional(found) : std::nullopt;
    }

private:
    const serving::Adviser* adviser_;
    serving::Delivery delivery_;
    double replicas_;
};

Scenario withScales(Scenario scenario, const serving::Option& option, const Values& scales) {
    const std::vector<ServingLayout> named = serving::withIds(scenario.servingLayouts);
    const auto index = static_cast<std::size_t>(
        std::ranges::find(named, option.id,
                          [](const ServingLayout& each) { return each.values.text("id"); }) -
        named.begin());
    if (index == named.size()) {
        scenario.servingLayouts.emplace_back(option.layout).values.set("id", std::string("measured"));
    }
    for (const auto& [key, scale] : scales) {
        scenario.servingLayouts[index].values.set(key, scale);
    }
    return scenario;
}

} // namespace

Result<Calibration> calibrateLoad(const Scenario& scenario, std::string_view id, const ObservedLoad& observed,
                                  const Catalog& catalog, const PriceBook& prices) {
    if (scenario.kind != DocumentKind::Serving) {
        return badInput("--load-time", "Only a serving document has weights to load.",
                        "Give --epoch-time, --save-time or --result.");
    }
    const auto adviser = serving::Adviser::of(scenario, catalog, prices);
    const auto option = adviser.and_then([&](const serving::Adviser& made) { return optionNamed(made, id); });
    if (!option || !option->start) {
        return option ? badInput("model.name", "There is no model to load.", "Name one.") : failure(option);
    }
    const TimedLoad load(*adviser, option->layout, observed.replicas);
    const serving::ColdStart before = load.with({});
    const bool isShared = before.longestStep().isShared;
    const std::string_view key = isShared ? "throughput_scale" : "node_scale";
    auto scales = load.scalesFor({key}, observed.time);
    scales = scales ? scales : load.scalesFor({"node_scale", "throughput_scale"}, observed.time);
    if (!scales) {
        const Duration least = load.with({{"node_scale", 1e3}, {"throughput_scale", 1e3}}).weights();
        return badInput("--load-time",
                        observed.time < least
                            ? fmt::format("The weights cannot cross the node's link in less than {}.",
                                          formatDuration(least))
                            : "No speed of the node or the storage explains that time.",
                        "Time the weights alone, on a node that has no copy of them, and check the layout.");
    }
    const Bytes weights = adviser->workload().model->size();
    const auto paceOf = [&](const serving::ColdStart& start) {
        return Pace{
            .rate = weights / start.weights(), .limit = start.longestStep().limit, .load = start.weights()};
    };
    const double scale = scales->at<double>(key);
    const std::string_view what = isShared ? "what all nodes share" : "a node's own loader and client";
    Calibration calibration{
        .layoutId = option->usersOwn ? option->id : "measured",
        .observed = "a load on " + pluralised(observed.replicas, "replica"),
        .measured = {.rate = weights / observed.time, .load = observed.time},
        .predicted = paceOf(before),
        .calibrated = paceOf(load.with(*scales)),
        .adjustment = {std::string(key), isShared ? "Storage, measured" : "Node, measured",
                       option->layout.values.get<double>(key).value_or(1), scale},
        .verdict = fmt::format("The speed of {} is set to {} times the catalogue's.",
                               scales->has("node_scale") && scales->has("throughput_scale")
                                   ? "both the node and the storage"
                                   : what,
                               formatNumber(scale)),
        .notes = {"The measurement applies to this layout alone."},
        .scenario = withScales(scenario, *option, *scales)};
    if (constexpr double plausible = 5; scale > plausible || scale < 1 / plausible) {
        calibration.notes.emplace_back("So large a difference more likely comes from a cache, or from "
                                       "another layout than this. Check both before you rely on it.");
    }
    if (observed.replicas < adviser->workload().fleet.replicasAtOnce) {
        calibration.notes.emplace_back("What more replicas do to each other is still modelled.");
    }
    return calibration;
}

} // namespace stoker::calibration
