#include "tests/core/providers/benchmarks/benchmarks.h"
#include "tests/support/test.h"

namespace stoker {

class PredictionTest : public QObject {
    Q_OBJECT

    /// 64 direct readers of a terabyte on a large node, changed by `patch`.
    static nlohmann::json caseWith(const std::string& patch) {
        auto json = test::quotedJson(
            "{'id': 'x', 'kind': 'io', 'storage': {'service': 'ebs', 'client': 'block'},"
            " 'clients': {'nodes': 1, 'nic_bytes_per_second': 12.5e9, 'cpu_threads': 64, 'memory_bytes': "
            "1e11,"
            "  'concurrency_per_node': 64},"
            " 'data': {'operation': 'read', 'pattern': 'sequential', 'total_bytes': 1e12, 'file_count': 100,"
            "  'request_size_bytes': 1048576, 'direct_io': true, 'cache': 'exceeds_cache', 'run_seconds': "
            "60},"
            " 'measured': {'metric': 'throughput'}}");
        json.merge_patch(test::quotedJson("{" + patch + "}"));
        return json;
    }

    static double likely(const std::string& patch) {
        return test::predictJson(caseWith(patch)).value().likely;
    }

    static std::string openZfs(const std::string& more) {
        return "'storage': {'service': 'fsx_openzfs', 'client': 'nfs', 'deployment': 'SINGLE_AZ_2',"
               " 'provisioned_bytes_per_second': 160e6, 'provisioned_iops': 6000, " +
               more + "}";
    }

private slots:
    void documentedLimitsAreReached_data() {
        QTest::addColumn<QString>("patch");
        QTest::addColumn<double>("expected");
        const auto row = [](const char* name, const std::string& patch, double expected) {
            QTest::newRow(name) << QString::fromStdString(patch) << expected;
        };
        constexpr double mib = 1048576;
        const std::string small = ", 'data': {'pattern': 'random', 'request_size_bytes': 4096}, 'measured': "
                                  "{'metric': 'operation_rate'}";
        const std::string gp2 = "'storage': {'deployment': 'gp2', 'capacity_bytes': 107374182400";
        const std::string st1 = "'storage': {'deployment': 'st1', 'capacity_bytes': 1099511627776";
        const std::string drives =
            "'storage': {'service': 'local_nvme', 'drives': 4, 'rated_write_bytes_per_second': 8e9, 'raid': ";
        row("gp3", "'storage': {'deployment': 'gp3'}", 125 * mib);
        row("two gp3", "'storage': {'deployment': 'gp3', 'drives': 2}", 250 * mib);
        row("gp2 bursting", gp2 + "}" + small, 3000);
        row("gp2 spent", gp2 + ", 'burst_credits': 'exhausted'}" + small, 300);
        row("io1", "'storage': {'deployment': 'io1', 'provisioned_iops': 10000}", 500 * mib);
        row("st1 bursting", st1 + "}", 250 * mib);
        row("st1 spent", st1 + ", 'burst_credits': 'exhausted'}", 40 * mib);
        row("sc1 counts a small read as 1 MiB",
            "'storage': {'deployment': 'sc1', 'capacity_bytes': 1099511627776}" + small, 80);
        row("the instance's EBS limit",
            "'storage': {'deployment': 'gp3'}, 'clients': {'ebs_bytes_per_second': 5e7}", 5e7);
        row("raid0", drives + "'raid0'}, 'data': {'operation': 'write'}", 8e9);
        row("raid10", drives + "'raid10'}, 'data': {'operation': 'write'}", 4e9);
        row("raid1", drives + "'raid1'}, 'data': {'operation': 'write'}", 2e9);
        row("FSx spent", openZfs("'burst_credits': 'exhausted'"), 160e6);
        row("FSx from its cache",
            openZfs("'burst_credits': 'exhausted'") + ", 'data': {'cache': 'server_warm'}", 375e6);
        row("one flow", openZfs("'connections': 1") + ", 'data': {'cache': 'server_warm'}", 625e6);
        row("two flows", openZfs("'connections': 2") + ", 'data': {'cache': 'server_warm'}", 1250e6);
        row("EFS reads count a third",
            "'storage': {'service': 'efs', 'client': 'nfs', 'provisioned_bytes_per_second': 1e8}", 3e8);
        row("Lustre",
            "'storage': {'service': 'fsx_lustre', 'client': 'lustre', 'deployment': 'PERSISTENT_2',"
            " 'capacity_bytes': 5153960755200, 'bytes_per_second_per_tib': 250e6, 'burst_credits': "
            "'exhausted'}",
            1200e6);
        row("a copy goes at its slower end",
            "'storage': {'service': 's3', 'client': 's5cmd', 'destination': {'service': 'ebs',"
            " 'deployment': 'gp3'}}, 'data': {'operation': 'copy', 'direct_io': false}",
            125 * mib);
        // 20 minutes at 1,000 MB/s and 40 at 100, of which storage traffic gets nine tenths.
        row("network credits run out",
            "'storage': {'service': 's3', 'client': 'crt'}, 'data': {'run_seconds': 3600},"
            " 'clients': {'nic_bytes_per_second': 1e8, 'nic_burst_bytes_per_second': 1e9}",
            360e6);
        row("GPUs set the pace",
            "'kind': 'training', 'data': {'sample_size_bytes': 1e5}, 'measured': {'metric': 'sample_rate'},"
            " 'compute': {'count': 1, 'unstarved_samples_per_second': 500}",
            500);
        // Little's law: 64 in flight at 3,000 a second.
        row("latency under load",
            "'storage': {'deployment': 'gp3'}, 'data': {'pattern': 'random', 'request_size_bytes': 4096},"
            " 'measured': {'metric': 'latency_mean'}",
            64.0 / 3000);
        // The median of the log-normal that S3's first byte follows.
        row("median latency",
            "'storage': {'service': 's3', 'client': 'crt'}, 'clients': {'concurrency_per_node': 1},"
            " 'data': {'pattern': 'random', 'request_size_bytes': 1000}, 'measured': {'metric': "
            "'latency_p50'}",
            0.0268);
    }

    void documentedLimitsAreReached() {
        QFETCH(QString, patch);
        QFETCH(double, expected);
        COMPARE_WITHIN(likely(patch.toStdString()), expected, 0.03);
    }

    void settingsActTheRightWay_data() {
        QTest::addColumn<QString>("slower");
        QTest::addColumn<QString>("faster");
        const auto row = [](const char* name, const std::string& before, const char* slower,
                            const char* faster, const std::string& after) {
            QTest::newRow(name) << QString::fromStdString(before + slower + after)
                                << QString::fromStdString(before + faster + after);
        };
        const std::string efs =
            "'clients': {'concurrency_per_node': 1}, 'storage': {'service': 'efs', 'client': 'nfs', ";
        const std::string small = "}, 'data': {'pattern': 'random', 'request_size_bytes': 4096}";
        const std::string buffered = "}, 'data': {'direct_io': false}";
        const std::string alone = "'clients': {'concurrency_per_node': 1}, 'storage': {'deployment': 'gp3'}, "
                                  "'data': {'direct_io': false, ";
        row("read-ahead", efs + "'read_ahead_bytes': ", "131072", "15000000", buffered);
        row("zone", efs + "'same_zone': ", "false", "true", small);
        row("TLS", efs + "'tls': ", "true", "false", small);
        row("Max I/O", efs + "'performance_mode': ", "'maxIO'", "'generalPurpose'", small);
        row("year", "'year': ", "2020", "2026", ", " + efs + "'tls': false" + small);
        row("page cache", alone + "'cache': ", "'cold'", "'client_warm'", "}");
        row("sync", alone + "'operation': 'write', 'sync': ", "'each_request'", "'never'", "}");
        row("sharing",
            "'storage': {'deployment': 'gp3'}, 'data': {'direct_io': false, 'sharing': ", "'disjoint'",
            "'same_data'", "}");
        row("copy tool", "'storage': {'service': 's3', 'client': ", "'aws_cli'", "'crt'", "}");
        row("compression", openZfs("'burst_credits': 'exhausted'") + ", 'data': {'compressible': ", "false",
            "true", "}");
        row("lazy loading",
            "'storage': {'service': 'fsx_lustre', 'client': 'lustre', 'loaded_from_s3': ", "false", "true",
            "}, 'clients': {'concurrency_per_node': 1}");
    }

    void settingsActTheRightWay() {
        QFETCH(QString, slower);
        QFETCH(QString, faster);
        QVERIFY(likely(faster.toStdString()) > 1.1 * likely(slower.toStdString()));
    }

    void doubtIsLabelledAndWidensTheRange() {
        const benchmarks::Prediction known = *test::predictJson(caseWith("'storage': {'deployment': 'gp3'}"));
        const benchmarks::Prediction guessed = *test::predictJson(caseWith(""));
        QVERIFY(known.calibrated && known.guessed.empty());
        QCOMPARE(guessed.guessed, std::vector<std::string>{"storage.deployment"});
        QVERIFY(guessed.high / guessed.low > 1.2 * known.high / known.low);
        QVERIFY(!test::predictJson(caseWith(openZfs("'connections': 1")))->calibrated);
    }

    void faultsNameTheirPlace() {
        const auto placeOf = [](const std::string& patch) {
            return test::predictJson(caseWith(patch)).error().place;
        };
        QCOMPARE(placeOf("'storage': {'client': 'nfs'}"), "storage.client");
        QCOMPARE(placeOf("'storage': {'service': 'fsx_lustre', 'client': 'lustre', 'deployment': 'gp3'}"),
                 "storage.deployment");
        QCOMPARE(placeOf("'clients': {'nodez': 2}"), "clients.nodez");
        QCOMPARE(placeOf("'clients': {'nodes': -2}"), "clients.nodes");
        QCOMPARE(placeOf("'data': {'operation': null}"), "data.operation");
        QCOMPARE(
            placeOf("'data': {'total_bytes': null, 'file_count': null}, 'measured': {'metric': 'duration'}"),
            "data.total_bytes");
        QVERIFY(!benchmarks::readBenchmarkCases("{}") && !benchmarks::readBenchmarkCases("[1]") &&
                !benchmarks::readBenchmarkCases("[{"));
    }
};

STOKER_TEST(PredictionTest)

} // namespace stoker

#include "prediction_test.moc"
