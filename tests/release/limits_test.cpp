#include "tests/app/cli_process.h"
#include "tests/support/test.h"

#include <QFile>

namespace stoker::test {

class LimitsTest : public QObject {
    Q_OBJECT

    /// Single quotes stand for double ones.
    static CliOutcome adviseOn(QByteArray scenario) {
        return runCli({"advise", "-"}, scenario.replace('\'', '"'));
    }
    static QByteArray job(const QByteArray& more) {
        return "{'dataset': {'size': '1 TB', 'files': 1000}, 'goal.services': 's3', " + more + "}";
    }
    static QByteArray dataset(const QByteArray& keys) {
        return "{'dataset': {" + keys + "}, 'goal.services': 's3'}";
    }
    static QByteArray list(const QByteArray& item, int times) {
        return "[" + QByteArrayList(times, item).join(",") + "]";
    }
    static QByteArray bins(const QByteArray& bin, int times) {
        return dataset("'file_size': {'bins': " + list(bin, times) + "}");
    }
    static QByteArray layouts(int count) {
        return job("'layouts': " + list("{'storage': {'service': 's3'}}", count));
    }
    /// The scenario's own braces are the first level.
    static QByteArray nested(int depth) {
        return job("'$schema': " + QByteArray(depth - 1, '[') + QByteArray(depth - 1, ']'));
    }
    static QByteArray padded(int size) { return job("'name': 'long'").leftJustified(size, ' '); }

private slots:
    void eachLimitHoldsExactly_data() {
        QTest::addColumn<QByteArray>("atTheLimit");
        QTest::addColumn<QByteArray>("justPastIt");
        QTest::addColumn<QString>("words");
        QTest::newRow("size") << dataset("'size': '1 EB', 'files': 1e9")
                              << dataset("'size': '1.000001 EB', 'files': 1e9")
                              << "dataset.size: 1000001 TB is above the limit. Give 1 EB or less.";
        QTest::newRow("files") << dataset("'size': '1 PB', 'files': 1000000000000")
                               << dataset("'size': '1 PB', 'files': 1000000000001")
                               << "Give 1,000,000,000,000 or less.";
        QTest::newRow("size that follows")
            << dataset("'file_size': '1 GB', 'files': 1000000000")
            << dataset("'file_size': '1 GB', 'files': 1000000001") << "the limits are";
        QTest::newRow("files that follow")
            << dataset("'file_size': '1 KB', 'size': '1 PB'")
            << dataset("'file_size': '999 B', 'size': '1 PB'") << "the limits are";
        QTest::newRow("GPUs") << job("'compute.gpus': 1000000") << job("'compute.gpus': 1000001")
                              << "compute.gpus: 1000001 is above the limit. Give 1,000,000 or less.";
        QTest::newRow("epochs") << job("'training.epochs': 1000000") << job("'training.epochs': 1000000.5")
                                << "training.epochs: 1000000.5 is above the limit.";
        // One GPU takes an epoch a second.
        const QByteArray pace =
            "'compute.gpus': 1, 'training.read_rate_per_gpu': '1 TB/s', 'training.compute_time': ";
        QTest::newRow("epochs that follow")
            << job(pace + "'1000000 s'") << job(pace + "'1000001 s'") << "the limit is 1 million";
        const QByteArray bin = "{'files': 10, 'bytes': 50000}";
        QTest::newRow("bins") << bins(bin, 4096) << bins(bin, 4097) << "more than 4096 bins";
        const QByteArray half = "{'files': 5e11, 'bytes': '500 PB'}";
        QTest::newRow("sum of bins") << bins(half, 2) << bins(half, 3) << "more than the limit of 1 EB";
        QTest::newRow("layouts") << layouts(200) << layouts(201) << "200";
        QTest::newRow("nesting") << nested(32) << nested(33) << "nested more than 32 deep";
        QTest::newRow("nesting by the million")
            << nested(2) << nested(1'000'000) << "nested more than 32 deep";
        QTest::newRow("file") << padded(4'000'000) << padded(4'000'001) << "larger than the limit of 4 MB";
    }
    void eachLimitHoldsExactly() {
        QFETCH(const QByteArray, atTheLimit);
        QFETCH(const QByteArray, justPastIt);
        QFETCH(const QString, words);
        const CliOutcome taken = adviseOn(atTheLimit);
        QVERIFY2(taken.status == 0 && taken.output.contains("Recommended"), qPrintable(taken.messages));
        const CliOutcome refused = adviseOn(justPastIt);
        QCOMPARE(refused.status, 2);
        QCOMPARE(refused.output, "");
        QVERIFY2(refused.messages.contains(words), qPrintable(refused.messages));
    }

    void anEndlessInputIsRefused() {
        if (!QFile::exists("/dev/zero")) {
            QSKIP("Needs a device without end.");
        }
        for (const char* command : {"advise", "workload"}) {
            const CliOutcome refused = runCli({command, "/dev/zero"});
            QCOMPARE(refused.status, 2);
            QVERIFY2(refused.messages.contains("larger than the limit"), qPrintable(refused.messages));
        }
    }
};

STOKER_TEST(LimitsTest)

} // namespace stoker::test

#include "limits_test.moc"
