#include "core/deploy/targets/targets.h"
#include "core/storage/client.h"

#include <fmt/format.h>

namespace stoker {

void writeMount(const DeployPlan& plan, Bundle& bundle) {
    if (!plan.mount) {
        bundle.addGap(
            Stage::Mount,
            plan.onSageMaker()
                ? "Nothing is mounted by hand: SageMaker presents the data at " + plan.route.read.path + '.'
                : fmt::format(
                      "Nothing is mounted: the {} reads the bucket directly. See pytorch/loader.py, or "
                      "choose Mountpoint as the client.",
                      traitsOf(plan.client()).label));
        return;
    }
    bundle.add(Stage::Mount, "mount/mount.sh",
               "The mount alone, for a node that has the client already. Run it as root.", plan.blanks);
    bundle.add(Stage::Mount, "mount/fstab",
               "The same for /etc/fstab, on nodes that do not run node/setup.sh.", plan.blanks);
}

} // namespace stoker
