#include "core/training/decision/loss.h"

#include "core/storage/service.h"
#include "core/training/bill/node_charges.h"

#include <cmath>

namespace stoker::training {
namespace {

/// The GPUs wait while it is mended, though after a day they are given up, and data that has moved moves
/// again.
Money costOfSetback(const Context& context, const DurableCopies& copies, Duration rented) {
    const Usage& usage = context.job().usage;
    const Duration lost = std::min(units::day, rented * usage.runs());
    return clusterHourPrice(context).value_or(Money{}) * (lost / units::hour) +
           (copies.migration ? usage.engineerPerHour * usage.hours[WorkStep::Migration] : Money{});
}

/// The GPUs wait for a new copy, though for no more than a day before they are given up, and then redo work.
Duration gpuTimeLost(const EvaluationInputs& inputs, const Run& run) {
    const ProvisionedStorage& provisioned = inputs.provisioned();
    const Duration reload =
        provisioned.store.traits.createTime + (provisioned.load ? provisioned.load->duration : Duration{});
    const double segments = *inputs.saves ? (*inputs.saves)->saves : 1;
    return std::min(reload, units::day) + run.timeline.rented() / (2 * segments);
}

} // namespace

Frequency lossRateOf(const StorageSystem& store) {
    constexpr Duration year = 12 * units::month;
    if (store.traits.lossRate || store.traits.multiAz) {
        return store.traits.lossRate.value_or(Frequency{});
    }
    return store.facts.number("files.zone_loss_a_year") / year;
}

Duration lifeOf(const EvaluationInputs& inputs, const Run& run) {
    const Duration running = run.timeline.elapsed() * inputs.job().usage.runs();
    return inputs.rebuildsEachRun() ? running : std::max(inputs.context->horizon(), run.timeline.elapsed());
}

double chanceOfLoss(const EvaluationInputs& inputs, const Run& run) {
    return -std::expm1(-(lossRateOf(inputs.provisioned().store) * lifeOf(inputs, run)));
}

Money lossIfUnfit(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout,
                  Duration rented) {
    const StorageSystem& store = provisioned.store;
    const Layout* today = context.job().today();
    const bool isNew = provisioned.role == Role::Copy ? !keepsExisting(provisioned, layout)
                                                      : provisioned.copies->migration.has_value();
    const bool serviceIsKnown = (today != nullptr && today->storage.service == store.service->id()) ||
                                context.isMeasured(*store.service);
    if (!isNew || layout.current || store.service->info().kind == ServiceKind::Described ||
        layout.hasMeasuredReads() || (serviceIsKnown && !store.traits.unmeasuredKind)) {
        return {};
    }
    return costOfSetback(context, *provisioned.copies, rented) *
           context.facts().number("files.untested_failure");
}

ExpectedLosses expectedLossesOf(const EvaluationInputs& inputs, const Run& run) {
    const Context& context = *inputs.context;
    const Usage& usage = inputs.job().usage;
    const double homeLost = std::min(1.0, lossRateOf(inputs.copies().home) * context.horizon());
    Money loss = usage.engineerPerHour * (usage.hours[WorkStep::DataLoss] * homeLost);
    if (inputs.provisioned().role == Role::Copy) {
        const Frequency rate = lossRateOf(inputs.provisioned().store);
        const double duringRuns = rate * run.timeline.rented() * usage.runs();
        loss += usage.engineerPerHour * (usage.hours[WorkStep::Recovery] * (rate * lifeOf(inputs, run)));
        loss += clusterHourPrice(context).value_or(Money{}) *
                (duringRuns * (gpuTimeLost(inputs, run) / units::hour));
    }
    const Duration rented = run.timeline.rented();
    const Money inMigration = inputs.copies().migration
                                  ? costOfSetback(context, inputs.copies(), rented) *
                                        context.facts().number("files.migration_failure")
                                  : Money{};
    return {loss, lossIfUnfit(context, inputs.provisioned(), *inputs.layout, rented), inMigration};
}

} // namespace stoker::training
