#include "core/analysis/sign_off/rework.h"

#include <fmt/format.h>

namespace stoker {
namespace {

Values withoutSizes(const Values& settings) {
    Values choices;
    for (const auto& [key, value] : settings) {
        if (std::holds_alternative<std::string>(value) || std::holds_alternative<bool>(value)) {
            choices.set(key, value);
        }
    }
    return choices;
}

/// Leaves to Stoker again what the error at `place` objects to, if Stoker can choose it.
Layout loosened(Layout layout, std::string_view place) {
    constexpr std::string_view storage = "layout.storage.";
    Values& settings = layout.storage.settings;
    if (place == "layout.cache_size") {
        layout.cacheSize.reset();
    } else if (place == "layout.shard_size") {
        layout.shardSize.reset();
    } else if (place.starts_with("layout.checkpoint_")) {
        layout.checkpointTo.reset();
        layout.checkpointMode.reset();
    } else if (place.starts_with(storage)) {
        const std::string_view key = place.substr(storage.size());
        if (settings.has(key) && !withoutSizes(settings).has(key)) {
            settings.erase(key);
        } else {
            settings = withoutSizes(settings);
        }
    }
    return layout;
}

} // namespace

Result<std::unique_ptr<Evaluation>> evaluateResizing(const Context& context, Layout layout) {
    auto evaluation = evaluate(context, layout);
    while (!evaluation) {
        Layout looser = loosened(layout, evaluation.error().place);
        if (looser == layout) {
            break;
        }
        layout = std::move(looser);
        evaluation = evaluate(context, layout);
    }
    return evaluation;
}

Result<Money> reworkedTotal(const Layout& layout, const Scenario& workload, const Catalog& catalog,
                            const PriceBook& prices) {
    const auto job = resolveJob(workload, catalog, prices);
    if (!job) {
        return failure(job);
    }
    const Context context(*job, catalog, prices);
    const auto evaluation = evaluateResizing(context, layout);
    if (!evaluation) {
        return failure(evaluation);
    }
    const Cost cost = (*evaluation)->cost();
    if (cost.totals) {
        return cost.totals->total;
    }
    const CostLine& line =
        *std::ranges::find_if(cost.lines, [](const CostLine& each) { return !each.amount; });
    return badInput({},
                    fmt::format("The price of {} {} in {} is unknown.", line.service, line.item, line.region),
                    "Import or enter it.");
}

} // namespace stoker
