#include "core/platform/workload.h"

#include "core/base/text.h"
#include "core/scenario/inputs/platform_inputs.h"

#include <cmath>

namespace stoker::platform {

double Growth::over(int months, Pace pace) const {
    return std::pow(1 + perMonth.at(static_cast<std::size_t>(pace)), months);
}

std::vector<Item> Workload::items() const {
    std::vector<Item> all;
    all.reserve(datasets.size() + 2);
    while (all.size() < datasets.size()) {
        all.push_back(all.size());
    }
    if (std::ranges::any_of(jobs, [](const PlannedJob& each) { return each.job.checkpoints.has_value(); })) {
        all.push_back(checkpointsItem());
    }
    if (homes) {
        all.push_back(homesItem());
    }
    return all;
}

std::string Workload::nameOf(Item item) const {
    if (isDataset(item)) {
        return datasets[item].id;
    }
    return std::string(item == checkpointsItem() ? checkpointsName : homesName);
}

std::optional<Item> Workload::itemNamed(std::string_view text) const {
    const std::string wanted = printable(trimmed(text)); // As the ids are.
    for (Item item = 0; item <= homesItem(); ++item) {
        if (equalIgnoringCase(nameOf(item), wanted)) {
            return item;
        }
    }
    return std::nullopt;
}

bool Workload::growsOtherwiseAt(Pace pace) const {
    const auto differs = [pace](const Growth& growth) {
        return growth.over(1, pace) != growth.over(1, Pace::AsEntered);
    };
    return std::ranges::any_of(datasets, differs, &PlannedDataset::growth) ||
           (homes && differs(homes->growth));
}

double Workload::runScale(const PlannedJob& job, int month, Pace pace) const {
    if (!job.months.has(month)) {
        return 0;
    }
    return job.job.training.computeTimeEntered ? 1 : datasets[job.dataset].scaleIn(month, pace);
}

Job withDataScaled(Job job, double factor) {
    job.dataset.files = job.dataset.files.times(factor);
    job.training.epochs /= job.training.computeTimeEntered ? factor : 1;
    return job;
}

} // namespace stoker::platform
