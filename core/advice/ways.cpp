#include "core/advice/ways.h"

#include "core/advice/caching.h"
#include "core/advice/evaluation.h"
#include "core/advice/platform.h"
#include "core/advice/transit.h"

namespace stoker {

bool isSearched(const Job& job, const ClientOffer& offer) {
    const bool sageMakerMode = offer.client == Client::FastFile || offer.client == Client::SageMakerFile;
    return offer.searched && platformRuns(job, offer.client) && (job.cluster.sageMaker || !sageMakerMode);
}

std::vector<SavingWay> savingWays(const Context& context, const std::optional<CommonSaves>& saves,
                                  const Layout& layout) {
    if (!saves) {
        return {{}};
    }
    const auto& wanted = context.job().checkpoints->mode;
    const CheckpointRoute direct = layout.checkpointTo.value_or(CheckpointRoute::S3);
    std::vector<SavingWay> ways{{direct, wanted.value_or(CheckpointMode::Sync)}};
    if (!wanted) {
        ways.push_back({direct, CheckpointMode::Async});
    }
    if (direct == CheckpointRoute::S3) {
        ways.push_back({CheckpointRoute::NvmeThenS3, wanted.value_or(CheckpointMode::Sync)});
    }
    std::erase_if(ways, [&](const SavingWay& way) {
        return cannotSave(context, *saves, {.checkpointTo = way.route, .checkpointMode = way.mode})
            .has_value();
    });
    return ways;
}

bool triesDisks(const Context& context, const Site& site) {
    return context.node().disks.size > Bytes{} && !site.isPerNode() && !site.store.traits.straightToGpu;
}

std::vector<Cache> cachesFor(const Context& context, const Site& site, Client client) {
    if (client == Client::SageMakerFile) {
        return triesDisks(context, site) ? std::vector{Cache::NvmeCopy} : std::vector<Cache>();
    }
    std::vector<Cache> caches{Cache::Memory};
    if (triesDisks(context, site) && client != Client::LustreGds) {
        if (context.job().training.epochs > 1) {
            caches.push_back(Cache::NvmeCache);
        }
        // A copy is made by a copy tool, whatever client the loader would have used.
        if (client == bulkIo(site.store, site.files(), context.node()).client) {
            caches.push_back(Cache::NvmeCopy);
        }
    }
    return caches;
}

void chooseSaving(const Context& context, const std::optional<CommonSaves>& saves, const SavingWay& way,
                  const Plan& plan, Layout& layout) {
    layout.checkpointTo = way.route;
    layout.checkpointMode = way.mode;
    layout.cacheSize.reset();
    layout.cachePolicy.reset();
    completeCache(context, plan, saves, layout);
}

} // namespace stoker
