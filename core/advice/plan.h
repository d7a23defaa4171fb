#pragma once

#include "core/advice/saving.h"
#include "core/advice/site.h"
#include "core/model/training.h"

namespace stoker {

/// A site as one client reads it. Layouts that differ only in cache, checkpoints or lifetime share one.
struct Plan {
    std::shared_ptr<const Site> site;
    Io io;
    Consumer consumer;
    ReadPath path;
    ReadPath copyPath; ///< Empty unless the dataset is copied to the nodes' drives.
    Leg loader;
    std::vector<Meter> epochWrites;      ///< What the job's other writes are billed in one epoch.
    std::vector<Meter> exportedWrites;   ///< A month of holding those in the bucket that they go on to.
    std::optional<Save> save;            ///< Set if the site holds checkpoints.
    std::optional<Transfer> exportSaves; ///< Copying those to S3 before a site is deleted.
    std::optional<Transfer> volumeLoad;  ///< The GPU nodes filling volumes of their own.
};

/// The layout must name its client.
Plan makePlan(const Context& context, std::shared_ptr<const Site> site, const Layout& layout);
/// The steps of `makePlan`, for a search that can rule out most plans by their reads. The last does nothing
/// if it has been done.
Plan planReads(const Context& context, std::shared_ptr<const Site> site, const Layout& layout);
void planCopy(const Context& context, Plan& plan, const Layout& layout);
void planRest(const Context& context, Plan& plan, const Layout& layout);

/// The time of a read that the storage holds, on an idle system.
Duration warmTimeOf(const ReadPath& path);

/// The path of other reads than the job's, such as a benchmark's, with what was measured on the layout.
ReadPath pathForOtherReads(const Context& context, const Plan& plan, const Layout& layout, const Io& io);

} // namespace stoker
