#include "tests/core/providers/benchmarks/benchmarks.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <fmt/format.h>

namespace stoker::test {

/// `predict` and `advise` give one figure for the same work, so a benchmark tests the advice.
class OnePathTest : public QObject {
    Q_OBJECT

    static double predicted(const std::string& json) {
        return orThrow(predictJson(quotedJson("{'id': 'x', " + json + "}"))).likely;
    }

    static training::Option own(const std::string& keys) {
        return optionNamed(
            ownLayouts(
                parsed("{'format': 1, 'compute': {'instance': 'p4d.24xlarge', 'gpus': 16}, " + keys + "}")),
            "own");
    }

private slots:
    void aTrainingCaseIsItsScenario_data() {
        QTest::addColumn<QString>("inCase");
        QTest::addColumn<QString>("inLayout");
        QTest::newRow("SDK") << "'service': 's3', 'client': 'sdk'"
                             << "'storage': {'service': 's3'}, 'client': 'sdk'";
        QTest::newRow("Mountpoint") << "'service': 's3_express', 'client': 'mountpoint'"
                                    << "'storage': {'service': 's3_express'}, 'client': 'mountpoint'";
        QTest::newRow("EFS") << "'service': 'efs', 'client': 'efs_utils', 'throughput_mode': 'elastic'"
                             << "'storage': {'service': 'efs'}, 'client': 'efs_utils'";
        QTest::newRow("OpenZFS") << "'service': 'fsx_openzfs', 'client': 'nfs', 'deployment': 'SINGLE_AZ_2', "
                                    "'provisioned_bytes_per_second': 5120e6, 'capacity_bytes': 43980465111040"
                                 << "'storage': {'service': 'fsx_openzfs', 'deployment': 'SINGLE_AZ_2', "
                                    "'throughput': '5120 MB/s', 'capacity': '40960 GiB'}";
    }

    void aTrainingCaseIsItsScenario() {
        QFETCH(QString, inCase);
        QFETCH(QString, inLayout);
        const double asCase = predicted(
            "'kind': 'training', 'storage': {" + inCase.toStdString() +
            "}, 'clients': {'instance_type': 'p4d.24xlarge', 'nodes': 2, 'concurrency_per_node': 32},"
            "'data': {'operation': 'read', 'pattern': 'whole_file', 'file_count': 1e7, 'file_size_bytes': "
            "2e5},"
            "'compute': {'count': 16, 'batch_size': 4, 'unstarved_samples_per_second': 16000, "
            "'unstarved_rate_origin': 'declared_step_time'}, 'measured': {'metric': 'duration'}");
        const training::Option option =
            own("'dataset': {'files': 1e7, 'file_size': '200 KB', 'prefixes': 2}, 'training': "
                "{'samples_per_second_per_gpu': 1000, 'batch_size': 4, 'workers_per_gpu': 4},"
                "'layouts': [{'id': 'own', " +
                inLayout.toStdString() + "}]");
        COMPARE_WITHIN(asCase, option.figures.firstEpoch / units::second, 1e-6);
    }

    void aCheckpointCaseIsItsScenario() {
        const training::Option option = own(
            "'dataset': {'size': '1 GB', 'files': 1000}, 'checkpoint': {'size': '160 GB', 'mode': 'sync'},"
            "'layouts': [{'id': 'own', 'storage': {'service': 's3'}, 'client': 's3_connector'}]");
        const auto asCase = [](const std::string& operation) {
            return predicted(
                "'kind': 'checkpoint', 'storage': {'service': 's3', 'client': 's3_connector'}, 'clients': "
                "{'instance_type': 'p4d.24xlarge', 'nodes': 2, 'concurrency_per_node': 8},"
                "'data': {'operation': '" +
                operation + "', 'total_bytes': 160e9, 'file_count': 16}, 'measured': {'metric': 'duration'}");
        };
        COMPARE_WITHIN(asCase("write"), option.figures.checkpointPause / units::second, 1e-3);
        COMPARE_WITHIN(asCase("read"), option.figures.checkpointRestore / units::second, 1e-3);
    }
};

STOKER_TEST(OnePathTest)

} // namespace stoker::test

#include "one_path_test.moc"
