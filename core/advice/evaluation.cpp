#include "core/advice/evaluation.h"

#include "core/advice/caching.h"
#include "core/advice/figures.h"
#include "core/base/format.h"
#include "core/storage/local.h"
#include "core/storage/registry.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// Errors about one layout.
class LayoutCheck {
public:
    explicit LayoutCheck(std::string_view place) : place_(place) {}

    [[nodiscard]] tl::unexpected<Error> refuse(std::string_view key, std::string message,
                                               std::string remedy) const {
        return badInput(fmt::format("{}.{}", place_, key), std::move(message), std::move(remedy));
    }
    [[nodiscard]] std::string_view place() const { return place_; }

private:
    std::string_view place_;
};

/// Checkpoints go to the layout's own storage unless every node has its own, and are synchronous unless
/// the job says otherwise.
Result<> completeCheckpoints(const Context& context, const std::optional<CommonSaves>& saves, Layout& layout,
                             const LayoutCheck& check) {
    if (!saves) {
        layout.checkpointTo.reset();
        layout.checkpointMode.reset();
        return {};
    }
    const auto& wanted = context.job().checkpoints->mode;
    const bool sharesNothing = layout.storage.service == "s3" || layout.storage.service == "ebs";
    layout.checkpointTo =
        layout.checkpointTo.value_or(sharesNothing ? CheckpointRoute::S3 : CheckpointRoute::Shared);
    layout.checkpointMode = layout.checkpointMode.value_or(wanted.value_or(CheckpointMode::Sync));
    if (const auto reason = cannotSave(context, *saves, layout)) {
        return check.refuse("checkpoint_to", *reason, "Save synchronously, to \"shared\" or \"s3\".");
    }
    return {};
}

Target targetFor(const Context& context, const Form& form, const Layout& layout) {
    Target target = layout.cache == Cache::NvmeCopy ? Target{} : demandOf(context, form);
    if (savesOnStorage(context, layout)) {
        target.write = context.job().checkpoints->size / context.job().checkpoints->every;
    }
    return target;
}

Result<std::shared_ptr<const Site>> siteFor(const Context& context, Layout& layout,
                                            const LayoutCheck& check) {
    const Form form = formOf(context, layout);
    const Role role = roleOf(context, layout);
    auto store = place(context, orderFor(context, form, layout, targetFor(context, form, layout)));
    if (!store) {
        return tl::unexpected(explain(context, store.error(), check.place()));
    }
    layout.storage.settings = store->settings;
    const auto origin =
        role == Role::Home ? originAt(context, form, layout, *store) : originApart(context, form, layout);
    if (!origin) {
        return failure(origin);
    }
    if (const auto reason = unusable(context, **origin, *store, role)) {
        return check.refuse("storage.service", *reason, "Choose another service.");
    }
    return std::make_shared<const Site>(makeSite(context, *origin, std::move(*store), role));
}

Result<> completeClient(const Context& context, const Site& site, Layout& layout, const LayoutCheck& check) {
    const auto& offers = site.store.traits.clients;
    layout.client = layout.client.value_or(offers.front().client);
    if (std::ranges::find(offers, *layout.client, &ClientOffer::client) == offers.end()) {
        std::vector<std::string> names;
        names.reserve(offers.size());
        for (const ClientOffer& offer : offers) {
            names.emplace_back(nameOf(offer.client));
        }
        return check.refuse("client",
                            fmt::format("{} cannot read {} with the client {}.", context.node().type,
                                        site.store.service->title(site.store), nameOf(*layout.client)),
                            fmt::format("Use {}.", joinWords(names, "or")));
    }
    // File mode is a download before the job starts.
    layout.cache = layout.client == Client::SageMakerFile ? Cache::NvmeCopy : layout.cache;
    return {};
}

Result<> checkUse(const Context& context, const Site& site, Layout& layout, const LayoutCheck& check) {
    const Instance& node = context.node();
    if (layout.lifetime == Lifetime::PerRun && !site.canBePerRun()) {
        return check.refuse(
            "lifetime",
            site.role == Role::Home
                ? "This layout is on the data's home, which is never deleted between runs."
                : "This storage is not created for one run.",
            site.role == Role::Home
                ? "Use \"always\", or set dataset.home to the service that the data is loaded from."
                : "Use \"always\".");
    }
    if (site.isPerNode() && savesOnStorage(context, layout)) {
        return check.refuse("checkpoint_to",
                            "Each node has volumes of its own, which the others cannot restore from.",
                            "Use \"s3\" or \"nvme_then_s3\".");
    }
    if (usesDisks(layout) && node.disks.size <= Bytes{}) {
        return check.refuse("cache", fmt::format("{} has no local NVMe.", node.type),
                            "Use \"memory\", or an instance type with drives.");
    }
    const Bytes installed = usesDisks(layout) ? node.disks.size : node.memory;
    if (layout.cacheSize > installed) {
        return check.refuse("cache_size",
                            fmt::format("{} has only {} for this cache.", node.type, formatBytes(installed)),
                            "Enter less, or leave it out.");
    }
    // What cannot fetch by itself has to be loaded first.
    layout.preload = layout.preload || !site.canLoadLazily();
    return {};
}

} // namespace

Evaluation::Evaluation(const Context& context, std::optional<CommonSaves> saves, Plan plan, Layout layout)
    : saves_(std::move(saves)), plan_(std::move(plan)), layout_(std::move(layout)),
      design_{&context, &saves_, &plan_, &layout_}, run_(simulate(design_)), bill_(billOf(design_, run_)),
      knownCost_(bill_.sum(context.job().usage.runs(), billedMonths(context.job(), run_.timeline.elapsed()))),
      score_(scoreOf(design_, run_, knownCost_)) {}

const RunFigures& Evaluation::figures() const {
    if (!figures_) {
        figures_ = figuresOf(*this);
    }
    return *figures_;
}

Cost Evaluation::cost() const {
    const Job& job = design_.job();
    Cost cost = bill_.itemize(job.usage.runs(), billedMonths(job, run_.timeline.elapsed()));
    for (CostLine& line : cost.lines) {
        if (line.purpose == purposes::working || line.purpose == purposes::waiting) {
            line.purpose +=
                fmt::format(": {} × {}", formatWhole(job.cluster.nodes), job.cluster.instance.type);
        }
    }
    return cost;
}

Target demandOf(const Context& context, const Form& form) {
    const Io io{.files = form.files, .randomRequest = form.randomRequest};
    const Frequency reads =
        io.operationsPerPass() / context.fastestEpoch() * context.job().usage.concurrentJobs;
    return {.read = io.bytes() * reads, .opens = reads * io.opens(), .reads = reads};
}

std::optional<std::string> cannotSave(const Context& context, const CommonSaves& saves,
                                      const Layout& layout) {
    const Instance& node = context.node();
    if (layout.checkpointTo == CheckpointRoute::NvmeThenS3 &&
        saves.onEachWriter * 2 > freeDiskSpace(node, context.facts())) {
        return fmt::format("The drives of {} have no room for two checkpoints of {} each.", node.type,
                           formatBytes(saves.onEachWriter));
    }
    if (layout.checkpointMode == CheckpointMode::Async && !context.job().checkpoints->mode &&
        saves.onEachWriter > node.memory) {
        return fmt::format("The memory of {} has no room for its {} of an asynchronous checkpoint.",
                           node.type, formatBytes(saves.onEachWriter));
    }
    return std::nullopt;
}

Result<std::unique_ptr<Evaluation>> evaluate(const Context& context, Layout layout, std::string_view place) {
    const LayoutCheck check(place);
    if (findService(layout.storage.service) == nullptr) {
        return check.refuse("storage.service", "There is no such service.",
                            "The services are listed in docs/scenario.md.");
    }
    std::optional<CommonSaves> saves = commonSaves(context);
    completeShards(context, layout);
    if (const auto done = completeCheckpoints(context, saves, layout, check); !done) {
        return failure(done);
    }
    const auto site = siteFor(context, layout, check);
    if (!site) {
        return failure(site);
    }
    if (const auto done = completeClient(context, **site, layout, check).and_then([&] {
            return checkUse(context, **site, layout, check);
        });
        !done) {
        return failure(done);
    }
    Plan plan = makePlan(context, *site, layout);
    completeCache(context, plan, saves, layout);
    return std::make_unique<Evaluation>(context, std::move(saves), std::move(plan), std::move(layout));
}

} // namespace stoker
