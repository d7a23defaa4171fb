#include "core/storage/services/s3_express.h"

#include "core/storage/object_client.h"

namespace stoker {
namespace {

constexpr BucketResources expressResources{{"Express read requests", Limit::RequestRate},
                                           {"Express write requests", Limit::RequestRate}};

Bucket directoryBucket(const Facts& facts) {
    return {.resources = &expressResources,
            .firstByte = facts.time("s3_express.first_byte"),
            .lookup = facts.time("s3_express.first_byte"),
            .put = facts.time("s3_express.put"),
            .spread = facts.number("s3_express.spread"),
            .connection = facts.rate("s3_express.connection_rate"),
            .readLimit = facts.frequency("s3_express.reads"),
            .writeLimit = facts.frequency("s3_express.writes"),
            .listRate = facts.frequency("s3_express.list_rate"),
            .getCharge = Meter{"s3_express", "get"},
            .putCharge = Meter{"s3_express", "put"},
            .listCharge = Meter{"s3_express", "list"},
            .readGbCharge = Meter{"s3_express", "retrieval"},
            .writeGbCharge = Meter{"s3_express", "upload"}};
}

class S3Express final : public Service {
public:
    [[nodiscard]] std::string_view id() const override { return "s3_express"; }
    [[nodiscard]] std::string_view name() const override { return "S3 Express One Zone"; }
    [[nodiscard]] std::span<const Input> inputs() const override { return {}; }

    [[nodiscard]] std::vector<Values> variants(const Facts& /*facts*/, const Instance& /*node*/,
                                               std::span<const Values> /*described*/) const override {
        return {Values{}};
    }

    void complete(Sizing& sizing) const override {
        sizing.allowClasses({});
        if (!sizing.facts().listsRegion("s3_express.regions")) {
            sizing.refuseRegion("service", name());
        }
    }

    [[nodiscard]] Traits traits(const Store& store, const Instance& /*node*/) const override {
        Traits traits{.family = "s3_express",
                      .shortName = "S3 Express",
                      .clients = objectClients(),
                      .reach = Reach::S3Endpoint,
                      .posix = false,
                      .deleteTime = store.contents.files() / store.facts.frequency("s3_express.delete_rate")};
        traits.clients.insert(traits.clients.end(), {{Client::FastFile}, {Client::SageMakerFile}});
        return traits;
    }

    [[nodiscard]] std::string title(const Store& /*store*/) const override { return "S3 Express"; }

    [[nodiscard]] ReadPath read(const Store& store, const Io& io) const override {
        return readObjects(directoryBucket(store.facts), io, store.facts);
    }

    [[nodiscard]] Leg write(const Store& store, const Io& io) const override {
        return writeObjects(directoryBucket(store.facts), io, store.facts);
    }

    [[nodiscard]] std::vector<Meter> storageCharges(const Store& store) const override {
        return {{id(), "storage", billedGb(store.contents.onDisk(false))}};
    }

    [[nodiscard]] std::vector<Finding> findings(const Store& store, const Io& io) const override {
        std::vector<Finding> findings = objectClientFindings(store, io);
        findings.push_back(
            {"one_zone", Severity::Info,
             "A directory bucket lies in one zone, and the gateway endpoint for S3 does not cover it.",
             "Create it in the GPUs' zone, by zone ID, and add a gateway endpoint for s3express."});
        return findings;
    }
};

} // namespace

const Service& s3ExpressService() {
    static const S3Express service;
    return service;
}

} // namespace stoker
