#include "core/analysis/calibration/specimen.h"

#include "core/advice/caching.h"
#include "core/scenario/layout_values.h"

#include <fmt/format.h>

namespace stoker {

Result<Specimen> Specimen::of(MeasuredLayout layout, const Catalog& catalog, const PriceBook& prices) {
    auto job = resolveJob(layout.scenario, catalog, prices);
    if (!job) {
        return failure(job);
    }
    job->training.epochs = std::max(1.0, job->training.epochs);
    Specimen specimen;
    specimen.job_ = std::make_unique<Job>(std::move(*job));
    specimen.context_ = std::make_unique<Context>(*specimen.job_, catalog, prices);
    auto evaluation = evaluate(*specimen.context_, specimen.job_->layouts.at(layout.index),
                               fmt::format("layouts[{}]", layout.index));
    if (!evaluation) {
        return failure(evaluation);
    }
    specimen.evaluation_ = std::move(*evaluation);
    specimen.measured_ = std::move(layout);
    return specimen;
}

Result<Specimen> Specimen::with(std::string_view key, const Value& value) const {
    MeasuredLayout changed = measured_;
    if (key.find('.') != std::string_view::npos) {
        changed.scenario.values.set(key, value);
    } else {
        Layout& entered = changed.scenario.layouts.at(changed.index);
        Values values = layoutValues(entered);
        values.set(key, value);
        entered = layoutFromValues(values, entered.storage);
    }
    return of(std::move(changed), context_->catalog(), context_->prices());
}

Pace Specimen::epochPace(bool first) const {
    const Timeline& timeline = evaluation_->run().timeline;
    Phase deciding;
    for (const Phase& phase : timeline.phases()) {
        if (first ? phase.kind == PhaseKind::FirstEpoch && phase.duration > deciding.duration
                  : phase.epochs > 0) {
            deciding = phase;
        }
    }
    const Duration time = first ? timeline.timeIn(PhaseKind::FirstEpoch) : timeline.lastEpoch();
    return {job_->dataset.files.bytes() / time, time, deciding.limit};
}

Routing Specimen::epochRouting(bool first) const {
    const std::vector<RoutedEpochs> schedule = routeEpochs(*context_, plan(), layout());
    return (first ? schedule.front() : schedule.back()).routing;
}

} // namespace stoker
