#include "core/storage/client.h"

namespace stoker {

const ClientTraits& traitsOf(Client client) {
    static constexpr std::array<ClientTraits, spellings(Client{}).size()> traits{{
        {.label = "SDK", .changesLoader = true},
        {.label = "PyTorch connector", .changesLoader = true},
        {.label = "Mountpoint", .ownCache = true},
        {.label = "s3fs", .pageCache = true, .ownCache = true},
        {.label = "FastFile"},
        {.label = "SageMaker File"},
        {.label = "NFS", .pageCache = true, .ownCache = true},
        {.label = "efs-utils", .pageCache = true},
        {.label = "pNFS", .pageCache = true, .ownCache = true},
        {.label = "Lustre client", .pageCache = true},
        {.label = "EFA", .pageCache = true},
        {.label = "GPUDirect", .changesLoader = true},
        {.label = "SMB", .pageCache = true},
        {.label = "block device", .pageCache = true},
    }};
    return traits.at(static_cast<std::size_t>(client));
}

} // namespace stoker
