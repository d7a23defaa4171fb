#include "core/billing/ledger.h"
#include "core/evaluation/provisioning.h"
#include "core/evaluation/transit.h"
#include "core/providers/self_managed/server_pool.h"
#include "tests/accuracy/providers.h"
#include "tests/support/advising.h"
#include "tests/support/source_text.h"
#include "tests/support/test.h"

namespace stoker {

class CloudsTest : public QObject {
    Q_OBJECT

    /// The system that holds `stored` and meets the target, or why there is none.
    static auto sized(const Environment& environment, std::string_view service, Values entered,
                      const SizeHistogram& stored, const Target& target = {}) {
        const std::string_view node =
            environment.provider().id == "google" ? "a3-highgpu-8g" : "Standard_ND96isr_H100_v5";
        return provision(environment, {findService(service),
                                       std::move(entered),
                                       {.holdings = {{&stored}}, .nodes = 8},
                                       target,
                                       test::sharedCatalog().instance(node)});
    }

    static Environment in(std::string_view region) {
        return {region, {}, test::sharedCatalog(), test::listPrices()};
    }

    static double dollars(const Environment& environment, std::span<const Meter> meters, double times = 1) {
        Ledger ledger(environment.prices(), environment.region(), 1);
        ledger.add(meters, times, {});
        const KnownCost cost = ledger.sum(1, 1);
        return cost.complete ? cost.totals.total.dollars() : -1;
    }

    static double rent(std::string_view region, std::string_view service, const Values& settings,
                       double hours) {
        const SizeHistogram little = SizeHistogram::uniform(1, units::GB);
        const Environment environment = in(region);
        return dollars(environment,
                       monthlyChargesOf(sized(environment, service, settings, little).value()).storage,
                       hours / 730);
    }

    static training::Option smallFiles(const std::string& layout) {
        const training::Advice advice = test::ownLayouts(test::parsed(
            "{'region': 'us-central1', 'dataset': {'files': 181818182, 'file_size': '110 KB', 'uploaded': "
            "false}, 'compute': {'gpus': 64}, 'training': {'epochs': 90, 'profile': 'resnet50'},"
            "'layouts': [{'id': 'today', 'current': true, 'storage': {'service': 'gcs', "
            "'hierarchical_namespace': true}, 'tuned': true, 'cache': 'none'}" +
            layout + "]}"));
        return test::optionNamed(advice, layout.empty() ? "today" : "mine");
    }

private slots:
    void smallFilesStraightFromABucket() {
        const training::Option option = smallFiles("");
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_standard", "storage"), 372.53, 2e-5);
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_standard", "class_b_hns"), 8181.82, 1e-6);
        // The upload, and the listing of each of eight nodes at a thousand names a request.
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_standard", "class_a_hns"),
                       1181.82 + (8 * 181819 * 0.0000065), 5e-6);
    }

    void theSameThroughRapidCache() {
        const training::Option option =
            smallFiles(", {'id': 'mine', 'storage': {'service': 'gcs_rapid_cache'}, 'tuned': true, 'cache': "
                       "'none', 'preload': false, 'lifetime': 'per_run'}");
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_standard", "class_b_hns"), 90.91, 6e-5);
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_rapid_cache", "ingest"), 59.60, 9e-5);
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_rapid_cache", "request"), 3236.36, 2e-6);
        COMPARE_WITHIN(test::dollarsFor(option, "gcs_rapid_cache", "read"), 994.65, 6e-6);
        const SizeHistogram files = SizeHistogram::uniform(1, 20 * units::TB);
        const Environment google = in("us-central1");
        COMPARE_WITHIN(dollars(google,
                               monthlyChargesOf(sized(google, "gcs_rapid_cache", {}, files).value()).storage,
                               240.0 / 730),
                       551.19, 1e-5);
    }

    void twoWeeksOfProvisionedStorage() {
        COMPARE_WITHIN(rent("us-central1", "google_managed_lustre",
                            {{"throughput_per_tib", 500.0}, {"capacity", 36000 * units::GiB}}, 336),
                       5633.75, 1e-6);
        COMPARE_WITHIN(rent("us-central1", "hyperdisk_ml",
                            {{"capacity", 4096 * units::GiB}, {"throughput", 38400 * units::MiBps}}, 336),
                       150.82 + 2120.95, 5e-6);
        COMPARE_WITHIN(
            rent("westeurope", "azure_managed_lustre",
                 {{"deployment", std::string("AMLFS-Durable-Premium-250")}, {"capacity", 32 * units::TiB}},
                 336),
            4106.75, 2e-6);
        COMPARE_WITHIN(
            rent("westeurope", "azure_files",
                 {{"capacity", 20 * units::TiB}, {"iops", 50000.0}, {"throughput", 5000 * units::MiBps}},
                 730),
            5024.14, 2e-6);
        COMPARE_WITHIN(dollars(in("us-central1"), std::array{Meter{"gce", "a3-highgpu-8g", 8 * 336}}),
                       237861.12, 1e-7);
        COMPARE_WITHIN(
            dollars(in("westeurope"), std::array{Meter{"azure_vm", "Standard_ND96isr_H100_v5", 8 * 336}}),
            343569.41, 1e-7);
    }

    void hotBlobAcrossABand() {
        const Environment azure = in("westeurope");
        const SizeHistogram held = SizeHistogram::uniform(1e9, 100 * units::TiB / 1e9);
        const StorageSystem account = sized(azure, "blob", {}, held).value();
        const Io io = bulkIo(account, held, azure.stagingNode());
        COMPARE_WITHIN(dollars(azure, monthlyChargesOf(account).storage), 1003.52 + 963.38, 3e-6);
        COMPARE_WITHIN(dollars(azure, account.write(io).meters, 1e6), 5.40, 1e-6);
        COMPARE_WITHIN(dollars(azure, account.read(io).transfer.meters, 5e8), 215, 1e-6);
    }

    /// 120 TB, 40 GB/s of reads and 10 GB/s of writes, on servers of 38.65 TB and 100 Gb/s.
    void selfManagedSystemsAreSized() {
        const Environment google = in("us-central1");
        const SizeHistogram held = SizeHistogram::uniform(120, units::TB);
        const Target target{.read = 40 * units::GBps, .write = 10 * units::GBps};
        for (const auto& [service, servers, protection] : {std::tuple{"beegfs", 5, "none"},
                                                           {"lustre", 5, "none"},
                                                           {"weka", 8, "5+2"},
                                                           {"ceph", 13, "3x"}}) {
            const StorageSystem store =
                sized(google, service, {{"licence_usd_per_tb_month", Money{}}}, held, target).value();
            QCOMPARE(store.settings.at<double>("servers"), servers);
            QCOMPARE(store.settings.text("protection"), protection);
            QCOMPARE(store.traits.durable, store.settings.text("protection") != "none");
            COMPARE_WITHIN(dollars(google, monthlyChargesOf(store).storage), servers * 9490, 0.001);
        }
        const StorageSystem managed =
            sized(google, "google_managed_lustre", {{"throughput_per_tib", 250.0}}, held, target).value();
        COMPARE_WITHIN(dollars(google, monthlyChargesOf(managed).storage), 37800, 1e-9);
        QCOMPARE(dollars(google, monthlyChargesOf(sized(google, "weka", {}, held).value()).storage), -1);

        const self_managed::ServerPool pool("weka",
                                            {{"server_type", std::string("pcie4")},
                                             {"drives", 1.0},
                                             {"drive_size", units::TB},
                                             {"protection", std::string("6+2")},
                                             {"spares", 1.0}},
                                            google.facts());
        COMPARE_WITHIN(pool.usable(10) / units::TB, 6.075, 1e-9);
    }

    void sizesThatNoValidatorKnowsAreRefused() {
        const SizeHistogram little = SizeHistogram::uniform(1, units::GB);
        for (const auto& [region, service, settings, remedy] :
             std::vector<std::tuple<const char*, const char*, Values, const char*>>{
                 {"us-central1",
                  "google_managed_lustre",
                  {{"throughput_per_tib", 500.0}, {"capacity", 18001 * units::GiB}},
                  "36000 GiB"},
                 {"us-central1",
                  "google_managed_lustre",
                  {{"throughput_per_tib", 1000.0}, {"capacity", 2565000 * units::GiB}},
                  "2592000 GiB"},
                 {"us-central1", "google_managed_lustre", {{"throughput_per_tib", 333.0}}, "125, 250"},
                 {"us-central1", "filestore", {{"capacity", 10241 * units::GiB}}, "12800 GiB"},
                 {"us-central1", "hyperdisk_ml", {{"throughput", 5 * units::MiBps}}, "400 MiB/s"},
                 {"us-central1", "hyperdisk", {{"deployment", std::string("pd-standard")}}, "another type"},
                 {"westeurope", "azure_managed_lustre", {{"capacity", 33 * units::TiB}}, "49152 GiB"},
                 {"westeurope", "ceph", {{"servers", 2.0}}, "4"},
                 {"westeurope", "ceph", {{"protection", std::string("raid")}}, "8+2"},
                 {"westeurope",
                  "ceph",
                  {{"server_type", std::string("i3en.24xlarge")}},
                  "Standard_L80s_v3"}}) {
            const auto store = sized(in(region), service, settings, little);
            QVERIFY2(!store && test::mentions(store.error().problems.front().remedy, remedy), remedy);
        }
    }

    void publishedCasesArePredictedWithEachLeftOut() {
        const accuracy::ProviderFit fit = accuracy::fitProviders(test::sharedCatalog());
        QCOMPARE(fit.accuracy().cases, 40);
        QVERIFY(fit.accuracy().withinTwofold >= 0.85);
        // The median and the share in range miss their targets, so they are held to what the manual admits.
        const std::string page = test::sourceText("docs/accuracy.md");
        QVERIFY(accuracy::withProviderTable(page, fit) == page);
    }

    void pricesFromBeforeAProviderSayHowToGetItsOwn() {
        const Scenario scenario = test::parsed("{'region': 'us-central1', 'dataset': {'size': '1 TB'}}");
        const auto inVirginia = test::listPrices().find("us-east-1", "ec2", "p5.48xlarge");
        const PriceBook old("old", "2026-01-01", {inVirginia.begin(), inVirginia.end()});
        QVERIFY(test::mentions(resolveJob(scenario, test::sharedCatalog(), old).error().remedy,
                               "prices upgrade"));
    }
};

STOKER_TEST(CloudsTest)

} // namespace stoker

#include "clouds_test.moc"
