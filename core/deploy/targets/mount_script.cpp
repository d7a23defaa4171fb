#include "core/deploy/targets/targets.h"
#include "core/storage/client.h"

#include <fmt/format.h>

namespace stoker::deploy {

void writeMount(const DeployPlan& plan, Bundle& bundle) {
    if (!plan.mount) {
        bundle.addGap(Stage::Mount,
                      plan.isManaged()
                          ? fmt::format("Nothing is mounted by hand: {} presents the data at {}.",
                                        plan.platform().name, plan.route.read.path)
                          : fmt::format("Nothing is mounted: the {} reads the bucket directly. For a mount, "
                                        "choose {} as the client.",
                                        plan.client().shortName,
                                        plan.traits().clients.front().client->shortName));
        return;
    }
    bundle.add(Stage::Mount, "mount/mount.sh",
               "The mount alone, for a node that has the client already. Run it as root.", plan.values);
    if (!plan.mount->command.empty()) {
        return;
    }
    bundle.add(Stage::Mount, "mount/fstab",
               "The same for /etc/fstab, on nodes that do not run node/setup.sh.", plan.values);
}

} // namespace stoker::deploy
