#include "core/providers/benchmarks/other_providers.h"

#include "core/base/text.h"
#include "core/providers/aws/provider.h"
#include "core/providers/self_managed/terms.h"
#include "core/storage/registry.h"

#include <cmath>

namespace stoker::benchmarks {
namespace {

const Provider& sellerOf(const ServiceInfo& service) {
    return **std::ranges::find_if(
        providers(), [&](const Provider* each) { return std::ranges::count(each->services, &service) > 0; });
}

} // namespace

bool isOfOtherProvider(std::string_view service) {
    const auto* info = findTerm<ServiceInfo>(service);
    return info != nullptr && (info->isSelfManaged || &sellerOf(*info) != &aws::awsProvider());
}

const Provider* cloudOf(const Benchmark& benchmark) {
    const std::string_view service = benchmark.storage.text("service");
    if (const auto* platform = findTerm<Platform>(benchmark.clients.text("platform"))) {
        const Provider* provider = *std::ranges::find_if(providers(), [=](const Provider* each) {
            return std::ranges::count(each->platforms, platform) > 0;
        });
        return provider->isCloud ? provider : nullptr;
    }
    const auto* info = findTerm<ServiceInfo>(service);
    if (info == nullptr) {
        return &aws::awsProvider();
    }
    return info->isSelfManaged || service == "ontap" ? nullptr : &sellerOf(*info);
}

Benchmark withImpliedKeys(Benchmark benchmark) {
    const Values& storage = benchmark.storage;
    const auto* info = findTerm<ServiceInfo>(storage.text("service"));
    const Provider* cloud = cloudOf(benchmark);
    if (isOfOtherProvider(storage.text("service")) || (cloud != nullptr && cloud != &aws::awsProvider())) {
        const Provider* seller = info != nullptr && !info->isSelfManaged ? &sellerOf(*info) : cloud;
        benchmark.storage.setIfAbsent("region",
                                      std::string(seller != nullptr ? seller->usualRegion : "on-premises"));
    }
    // A maker who does not count its clients has brought enough of them.
    if (const auto servers = storage.get<double>("servers")) {
        benchmark.clients.setIfAbsent("nodes", *servers);
        if (const auto network = storage.get<ByteRate>("server_nic_bytes_per_second");
            network && !benchmark.clients.has("instance_type")) {
            benchmark.clients.setIfAbsent("nic_bytes_per_second", *network);
        }
    }
    return benchmark;
}

const Client* clientOnOtherProvider(const Values& described) {
    const Service& service = *findService(described.text("service"));
    const Client& usual = service.usualClient();
    const auto* named = findTerm<Client>(described.text("client"));
    const bool isMount =
        (named != nullptr && named->mountsBucket) || described.text("client") == "other_fuse";
    return usual.readsObjects && !isMount ? &clients::sdk : &usual;
}

Values settingsOnOtherProvider(const Service& service, const Values& described, const Facts& facts) {
    Values settings;
    for (const auto& [key, caseKey] : {std::pair{"capacity", "capacity_bytes"},
                                       {"throughput", "provisioned_bytes_per_second"},
                                       {"iops", "provisioned_iops"},
                                       {"hierarchical_namespace", "hierarchical_namespace"},
                                       {"large_volume", "large_volume"},
                                       {"servers", "servers"},
                                       {"protection", "protection"},
                                       {"server_network", "server_nic_bytes_per_second"}}) {
        if (const Value* value = described.find(caseKey)) {
            settings.set(key, *value);
        }
    }
    if (described.has("deployment")) {
        const Input* input = findInput(service.inputs(), "deployment");
        settings.set("deployment", described.at<std::string>("deployment"));
        for (const Choice& choice : input != nullptr ? input->choices : std::vector<Choice>()) {
            if (equalIgnoringCase(choice.value, described.text("deployment"))) {
                settings.set("deployment", std::string(choice.value));
            }
        }
    }
    settings.setIfAbsent("large_volume", std::string("regular"));
    if (const auto perTib = described.get<ByteRate>("bytes_per_second_per_tib")) {
        settings.set("throughput_per_tib", std::round(*perTib / units::MBps));
    }
    if (!facts.table("self_managed.servers", "type", described.text("server_type")).empty()) {
        settings.set("server_type", described.at<std::string>("server_type"));
    }
    // A block device opens no files, so no metadata server holds it back.
    if (described.text("client") == "librbd" && described.has("servers")) {
        settings.set("metadata_servers", described.at<double>("servers"));
    }
    if (described.has("drives") && described.has("servers")) {
        settings.set("drives", std::ceil(described.at<double>("drives") / described.at<double>("servers")));
    }
    if (!service.info().isSelfManaged && service.info().kind == ServiceKind::Volumes &&
        described.has("drives")) {
        const double volumes = described.at<double>("drives");
        settings.set("volumes", volumes);
        for (const char* key : {"capacity", "throughput", "iops"}) {
            if (const Value* total = settings.find(key)) {
                settings.set(key, scaledSetting(*total, 1 / volumes).value());
            }
        }
    }
    return settings;
}

} // namespace stoker::benchmarks
