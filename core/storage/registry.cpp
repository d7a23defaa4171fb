#include "core/storage/registry.h"

#include "core/storage/service.h"

namespace stoker::inline storage {
namespace {

std::vector<const ProviderStorage*>& installedStorage() {
    static std::vector<const ProviderStorage*> installed;
    return installed;
}

} // namespace

std::vector<const ServiceInfo*> infosOf(std::span<const Service* const> services) {
    std::vector<const ServiceInfo*> infos;
    for (const Service* service : services) {
        infos.push_back(&service->info());
    }
    return infos;
}

void addProviderStorage(const ProviderStorage& storage) {
    addProvider(*storage.provider);
    installedStorage().push_back(&storage);
}

const ProviderStorage& storageOf(const Provider& provider) {
    return **std::ranges::find(installedStorage(), &provider, &ProviderStorage::provider);
}

const Service* findService(std::string_view id) {
    for (const ProviderStorage* storage : installedStorage()) {
        if (const auto found = std::ranges::find_if(
                storage->services, [&](const Service* each) { return isSameKey(each->id(), id); });
            found != storage->services.end()) {
            return *found;
        }
    }
    return nullptr;
}

std::span<const ServiceInputs> serviceInputs() {
    static const std::vector<ServiceInputs> all = [] {
        std::vector<ServiceInputs> each;
        for (const ServiceInfo* service : allTerms<ServiceInfo>()) {
            each.push_back({service->id, findService(service->id)->inputs()});
        }
        return each;
    }();
    return all;
}

} // namespace stoker::inline storage
