#pragma once

#include "core/scenario/job.h"

#include <algorithm>
#include <array>

// A SageMaker training job makes no mounts of its own: it has only what its input channels offer.
namespace stoker {

inline bool platformReaches(const Job& job, std::string_view service) {
    constexpr std::array<std::string_view, 4> onSageMaker{"s3", "s3_express", "efs", "fsx_lustre"};
    return !job.cluster.sageMaker || std::ranges::find(onSageMaker, service) != onSageMaker.end();
}

inline bool platformRuns(const Job& job, Client client) {
    return !job.cluster.sageMaker || client != Client::Mountpoint;
}

inline bool platformAllows(const Job& job, const Layout& layout) {
    return platformReaches(job, layout.storage.service) && platformRuns(job, *layout.client);
}

} // namespace stoker
