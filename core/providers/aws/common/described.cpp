#include "core/providers/aws/common/described.h"

#include "core/base/format.h"

#include <fmt/format.h>

namespace stoker::aws {

Input describedNameInput() {
    return {.key = "name",
            .kind = InputKind::Text,
            .label = "Name",
            .help = "What the results call this system."};
}

Input describedCapacityInput() {
    return {.key = "capacity",
            .kind = InputKind::Size,
            .label = "Usable capacity",
            .help = "Left out, it is taken to hold the data."};
}

Input describedLinkInput() {
    return {.key = "link",
            .kind = InputKind::Rate,
            .label = "Link to the cloud",
            .help = "A private line, VPN or the internet, where the system and the nodes are on different "
                    "sides; 10 Gbps by default.",
            .least = units::MBps};
}

Input describedMonthlyPriceInput() {
    return {.key = "usd_per_month",
            .kind = InputKind::Dollars,
            .label = "Cost a month",
            .help = "Hardware, licences and staff. Enter 0 for a system that is paid for anyway; with no "
                    "price it cannot be recommended."};
}

void checkDescribedCapacity(Sizing& sizing) {
    const Bytes stored = sizing.contents().onDisk(false);
    if (const auto capacity = sizing.settings().get<Bytes>("capacity"); capacity && *capacity < stored) {
        sizing.outgrow("capacity", stored,
                       fmt::format("{} does not hold the data and checkpoints, which take {}.",
                                   formatBytes(*capacity), formatBytes(stored)),
                       "Enter a larger capacity, or keep less on this system.");
    }
}

} // namespace stoker::aws
