#include "core/storage/registry.h"

#include "core/storage/services/custom.h"
#include "core/storage/services/ebs.h"
#include "core/storage/services/efs.h"
#include "core/storage/services/file_cache.h"
#include "core/storage/services/fsx_ontap.h"
#include "core/storage/services/fsx_openzfs.h"
#include "core/storage/services/fsx_windows.h"
#include "core/storage/services/lustre/fsx_lustre.h"
#include "core/storage/services/ontap.h"
#include "core/storage/services/s3.h"
#include "core/storage/services/s3_express.h"
#include "core/storage/services/s3_files.h"

namespace stoker {

std::span<const Service* const> services() {
    static const std::array all{
        &s3Service(),         &s3ExpressService(), &s3FilesService(),  &efsService(),
        &fsxLustreService(),  &fileCacheService(), &fsxOntapService(), &fsxOpenZfsService(),
        &fsxWindowsService(), &ebsService(),       &ontapService(),    &customService(),
    };
    return all;
}

const Service* findService(std::string_view id) {
    const auto all = services();
    const auto found = std::ranges::find(all, id, &Service::id);
    return found == all.end() ? nullptr : *found;
}

std::span<const ServiceInputs> serviceInputs() {
    static const std::vector<ServiceInputs> all = [] {
        std::vector<ServiceInputs> each;
        for (const Service* service : services()) {
            each.push_back({service->id(), service->inputs()});
        }
        return each;
    }();
    return all;
}

} // namespace stoker
