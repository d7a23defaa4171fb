#include "core/deploy/targets/targets.h"

#include <cmath>

namespace stoker {

void writeOntap(const DeployPlan& plan, Bundle& bundle) {
    if (!plan.blanks.holds("svm")) {
        bundle.addGap(Stage::Overview, "This layout has no ONTAP system, so it needs no ONTAP commands.");
        return;
    }
    Blanks blanks = plan.blanks;
    const double inodes = std::ceil(plan.option.placement.files / (1 - plan.facts.number("files.headroom")));
    if (inodes > plan.facts.number("fsx_ontap.default_inodes")) {
        blanks.count("inodes", inodes);
    }
    blanks.flag("large_transfers", plan.layout.tuned || blanks.holds("rdma"));
    bundle.add(Stage::Create, "ontap/commands.txt",
               plan.service == "ontap" ? "Type these into the cluster's command line, before any node mounts."
                                       : "What only ONTAP's own command line can set. Type these once the "
                                         "file system exists, before any node mounts.",
               blanks);
}

} // namespace stoker
