#include "core/providers/aws/services/custom/custom.h"

#include "core/providers/aws/common/described.h"
#include "core/providers/aws/common/object_client.h"
#include "core/providers/aws/services/s3/s3.h"
#include "core/providers/aws/terms.h"
#include "core/storage/file_server.h"

namespace stoker::aws {
namespace {

constexpr BucketResources customBucketResources;

bool isObjectStore(const StorageSystem& store) {
    return store.settings.text("kind") == "object";
}

Frequency describedLimit(const StorageSystem& store, std::string_view key) {
    const auto limit = store.settings.get<double>(key);
    return limit ? *limit * units::perSecond : Frequency::unlimited();
}

/// A price that the user did not enter is a charge that the system does not make.
std::optional<Meter> usageCharge(const StorageSystem& store, std::string_view item, std::string_view unit,
                                 std::string_view key, double perUnit = 1) {
    if (!store.settings.has(key)) {
        return std::nullopt;
    }
    Meter meter = ownPriceMeter(store, item, unit, key, 0);
    meter.ownPrice = store.settings.at<Money>(key) * perUnit;
    return meter;
}

/// What the user leaves out is taken to be as on S3.
Bucket customBucket(const StorageSystem& store) {
    constexpr double perRequest = 1e-3;
    Bucket bucket = generalPurposeBucket(store.facts, 1, &standardClass);
    const double slower =
        store.settings.get<Duration>("latency").value_or(bucket.firstByte) / bucket.firstByte;
    bucket.resources = &customBucketResources;
    bucket.firstByte *= slower;
    bucket.lookup *= slower;
    bucket.put *= slower;
    bucket.connection = store.settings.get<ByteRate>("stream_rate").value_or(bucket.connection);
    bucket.readLimit = bucket.writeLimit = describedLimit(store, "iops");
    bucket.getCharge = usageCharge(store, "get", "request", "usd_per_1000_reads", perRequest);
    bucket.putCharge = usageCharge(store, "put", "request", "usd_per_1000_writes", perRequest);
    bucket.listCharge = usageCharge(store, "list", "request", "usd_per_1000_writes", perRequest);
    return bucket;
}

FileServer customServer(const StorageSystem& store) {
    return {.disks = store.settings.at<ByteRate>("throughput"),
            .writes = store.settings.get<ByteRate>("write_throughput").value_or(ByteRate::unlimited()),
            .iops = describedLimit(store, "iops"),
            .opens = describedLimit(store, "opens_per_second"),
            .diskRequest = store.facts.bytes("fsx_lustre.stripe_size")};
}

FileClient customClient(const StorageSystem& store, const Io& io) {
    const Facts& facts = store.facts;
    FileClient client = nfsClient(
        io, facts, store.settings.get<Duration>("latency").value_or(facts.time("files.nfs_round_trip")));
    if (store.settings.text("kind") == "parallel") {
        client.stream = facts.rate("files.parallel_stream");
        client.perNode = ByteRate::unlimited();
        client.requestsPerNode = Frequency::unlimited();
    }
    const auto stream = store.settings.get<ByteRate>("stream_rate");
    if (stream || store.settings.text("kind") == "parallel") {
        client.stream = stream.value_or(client.stream);
        client.requestRate = client.fastestStream = std::nullopt;
    }
    client.perNode = store.settings.get<ByteRate>("client_throughput").value_or(client.perNode);
    return client;
}

void addObjectStoreLimits(Leg& leg, const StorageSystem& store, const Io& io) {
    leg.use(file_servers::disks, io.bytes(), store.settings.at<ByteRate>("throughput"));
    leg.use(file_servers::connections, io.bytes(),
            store.settings.get<ByteRate>("client_throughput").value_or(ByteRate::unlimited()));
}

class Custom final : public Service {
public:
    Custom()
        : Service({.id = "custom",
                   .label = "Custom storage",
                   .colour = 0x6e5c3c,
                   .mark = {6, 5.4, 5.4, 0.25},
                   .kind = ServiceKind::Described}) {}

    [[nodiscard]] std::span<const Input> inputs() const override {
        using enum InputKind;
        static const std::vector<Input> keys{
            describedNameInput(),
            {.key = "kind",
             .kind = Choice,
             .label = "Kind",
             .help = "Decides the clients, and what is assumed for the figures left out.",
             .choices = {{"object", "Object store"},
                         {"nfs", "NFS server"},
                         {"parallel", "Parallel file system"}}},
            describedCapacityInput(),
            {.key = "throughput",
             .kind = Rate,
             .label = "Read throughput",
             .help = "Of the whole system.",
             .least = units::MBps},
            {.key = "write_throughput",
             .kind = Rate,
             .label = "Write throughput",
             .help = "Left out, that of reads.",
             .least = units::MBps},
            {.key = "iops",
             .kind = Whole,
             .label = "Requests a second",
             .help = "Of the whole system. Left out, they set no limit.",
             .least = 1.0},
            {.key = "opens_per_second",
             .kind = Whole,
             .label = "Files opened a second",
             .help = "Of a file system. Left out, they set no limit.",
             .least = 1.0},
            {.key = "latency",
             .kind = Time,
             .label = "Latency",
             .help = "Of one small request. Left out, as on S3 or FSx.",
             .least = units::microsecond,
             .most = units::minute},
            {.key = "stream_rate",
             .kind = Rate,
             .label = "Rate of one stream",
             .help = "Of one reader or connection. Left out, as on S3 or FSx.",
             .least = units::MBps},
            {.key = "client_throughput",
             .kind = Rate,
             .label = "Rate of one node",
             .help = "Left out, what its connections carry.",
             .least = units::MBps},
            {.key = "outside_aws",
             .kind = Flag,
             .label = "Outside the cloud",
             .help = "In another cloud or on premises. By default it is where the nodes are."},
            describedLinkInput(),
            {.key = "multi_az", .kind = Flag, .label = "Outlasts a zone", .help = "False by default."},
            describedMonthlyPriceInput(),
            {.key = "usd_per_gb_month",
             .kind = Dollars,
             .label = "Per GiB and month",
             .help = "On the capacity if one is given, else on what is stored."},
            {.key = "usd_per_gb_read",
             .kind = Dollars,
             .label = "Per GiB read",
             .help = "Retrieval, and the other cloud's egress."},
            {.key = "usd_per_1000_reads",
             .kind = Dollars,
             .label = "Per 1,000 reads",
             .help = "Of an object store."},
            {.key = "usd_per_1000_writes",
             .kind = Dollars,
             .label = "Per 1,000 writes or listings",
             .help = "Of an object store."}};
        return keys;
    }

    [[nodiscard]] std::vector<Values> variants(const Facts& /*facts*/, const Instance& /*node*/,
                                               std::span<const Values> described) const override {
        return {described.begin(), described.end()};
    }

    void complete(Sizing& sizing) const override {
        sizing.allowClasses({});
        if (sizing.required<std::string>("kind", R"("object", "nfs" or "parallel")") != "object") {
            sizing.forbid("usd_per_1000_reads", "A file system");
            sizing.forbid("usd_per_1000_writes", "A file system");
        }
        sizing.required<ByteRate>("throughput", R"("20 GB/s")");
        sizing.settings().setIfAbsent("outside_aws", !sizing.node().inCloud());
        checkDescribedCapacity(sizing);
    }

    [[nodiscard]] Traits traits(const StorageSystem& store, const Instance& /*node*/) const override {
        const Values& settings = store.settings;
        const Reach inCloud = settings.flag("multi_az") ? Reach::Regional : Reach::Zonal;
        Traits traits{.family = "custom",
                      .shortName = "Custom",
                      .goesByOwnName = true,
                      .clients = objectClients(),
                      .reach = settings.flag("outside_aws") ? Reach::OutsideCloud : inCloud,
                      .link = settings.get<ByteRate>("link"),
                      .posix = !isObjectStore(store),
                      .multiAz = settings.flag("multi_az"),
                      .createdOnDemand = false};
        if (!isObjectStore(store)) {
            traits.clients = {{settings.text("kind") == "nfs" ? &clients::nfs : &clients::lustre}};
        }
        return traits;
    }

    [[nodiscard]] std::string title(const StorageSystem& store) const override {
        return store.settings.get<std::string>("name").value_or(isObjectStore(store) ? "Custom object store"
                                                                                     : "Custom file system");
    }

    [[nodiscard]] ReadPath read(const StorageSystem& store, const Io& io) const override {
        ReadPath path = isObjectStore(store)
                            ? readObjects(customBucket(store), io, store.facts)
                            : readFiles(customServer(store), customClient(store, io), io, store.facts);
        if (isObjectStore(store)) {
            addObjectStoreLimits(path.transfer, store, io);
        }
        charge(path.transfer, usageCharge(store, "read", "GB", "usd_per_gb_read"), billedGb(io.bytes()));
        return path;
    }

    [[nodiscard]] Leg write(const StorageSystem& store, const Io& io) const override {
        if (!isObjectStore(store)) {
            return writeFiles(customServer(store), customClient(store, io), io, store.facts);
        }
        Leg leg = writeObjects(customBucket(store), io, store.facts);
        addObjectStoreLimits(leg, store, io);
        return leg.use(file_servers::writes, io.bytes(), customServer(store).writes);
    }

    [[nodiscard]] std::vector<Meter> storageCharges(const StorageSystem& store) const override {
        const bool bySize = store.settings.has("usd_per_gb_month");
        const Bytes billed = store.settings.get<Bytes>("capacity").value_or(store.contents.onDisk(false));
        return {
            ownPriceMeter(store, "system", "month", "usd_per_month",
                          store.settings.has("usd_per_month") || !bySize ? 1 : 0),
            ownPriceMeter(store, "storage", "GB-month", "usd_per_gb_month", bySize ? billedGb(billed) : 0)};
    }

    [[nodiscard]] std::vector<Finding> findings(const StorageSystem& store, const Io& /*io*/) const override {
        if (store.settings.has("iops") && store.settings.has("latency")) {
            return {};
        }
        return {{"assumed_figures", Severity::Info,
                 "With no latency or request limit entered for this system, it is taken to answer like AWS's "
                 "own and to take any number of requests.",
                 "Enter latency and iops from a benchmark, above all for small files."}};
    }
};

} // namespace

const Service& customService() {
    static const Custom service;
    return service;
}

} // namespace stoker::aws
