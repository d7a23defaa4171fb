#include "tests/pricing/support.h"

#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QRandomGenerator>
#include <QThread>

namespace stoker::test {

/// These run the real stoker-cli.
class ProcessesTest : public QObject {
    Q_OBJECT

    static void start(QProcess& process, const PriceSandbox& sandbox, const QStringList& arguments) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("STOKER_DATA_DIR", sandbox.path("store").c_str());
        process.setProcessEnvironment(environment);
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(STOKER_CLI_PATH, QStringList("prices") + arguments);
        process.waitForStarted();
    }
    /// The exit status and then all that was printed.
    static QString run(const PriceSandbox& sandbox, const QStringList& arguments) {
        QProcess process;
        start(process, sandbox, arguments);
        process.waitForFinished(-1);
        return QString::number(process.exitCode()) + " " + process.readAll();
    }
    /// The first and the last item of the store, both at `usd`.
    static QString bothEndsAt(const PriceSandbox& sandbox, int usd) {
        const QString table =
            "region,service,item,usd\naf-south-1,ec2,a.b,%1\nus-west-2,s3_standard_ia,transition,%1\n";
        return sandbox.write(table.arg(usd).toUtf8()).c_str();
    }

private slots:
    void importPreviewsUntilToldToApply() {
        const PriceSandbox sandbox;
        const QString file =
            sandbox.write("region,service,item,usd\nus-east-1,ec2,p5.48xlarge,98.32\n").c_str();
        VERIFY_MENTIONS(run(sandbox, {"import", file, "--scenario",
                                      STOKER_SOURCE_DIR "/resources/examples/vision-pretraining.stoker"}),
                        "and the total goes from");
        QCOMPARE(amounts(sandbox.inForce(), "ec2", "p5.48xlarge"), "55.04");
        VERIFY_MENTIONS(run(sandbox, {"import", file, "--apply", "--name", "dearer"}), "jump over 50 %");
        QCOMPARE(amounts(sandbox.inForce(), "ec2", "p5.48xlarge"), "98.32");
        VERIFY_MENTIONS(run(sandbox, {"rollback"}), "0 added, 1 changed");
        QVERIFY(run(sandbox, {"diff", "unheard-of"}).startsWith("2 "));
        QVERIFY(run(sandbox, {"import", file + ".missing"}).startsWith("3 "));
    }

    void aKilledImportLeavesTheOldVersionOrTheNew() {
        const PriceSandbox sandbox;
        QCOMPARE(sandbox.import(contentOf(bothEndsAt(sandbox, 1).toStdString())), "");
        QElapsedTimer clock;
        clock.start();
        QVERIFY(run(sandbox, {"import", bothEndsAt(sandbox, 2), "--apply"}).startsWith("0 "));
        const auto microseconds = static_cast<int>(clock.nsecsElapsed() / 1000);
        const std::size_t size = sandbox.inForce().all().size();
        QRandomGenerator random(5);
        QString inForce = "2";
        int caughtWriting = 0;
        for (int usd = 3; usd < 53; ++usd) {
            QProcess process;
            start(process, sandbox, {"import", bothEndsAt(sandbox, usd), "--apply"});
            QThread::usleep(random.bounded(microseconds * 5 / 4));
            process.kill();
            process.waitForFinished(-1);
            caughtWriting += QFile::exists(sandbox.path("store/prices.sqlite-journal").c_str()) ? 1 : 0;
            const PriceBook book = sandbox.inForce();
            const QString first = amounts(book, "ec2", "a.b", "af-south-1");
            QVERIFY(first == inForce || first == QString::number(usd));
            QCOMPARE(amounts(book, "s3_standard_ia", "transition", "us-west-2"), first);
            QCOMPARE(book.all().size(), size);
            inForce = first;
        }
        qInfo("%d of 50 kills left a write unfinished; %zu imports got through", caughtWriting,
              sandbox.store().versions()->size() - 3);
    }

    void processesShareEvenANewStoreAndLoseNothing() {
        const PriceSandbox sandbox;
        std::array<QProcess, 3> processes;
        const QStringList items{"a.one", "a.two", "a.three"};
        for (int index = 0; index < items.size(); ++index) {
            start(processes.at(index), sandbox, {"set", "us-east-1", "ec2", items[index], "7", "--apply"});
        }
        for (QProcess& process : processes) {
            process.waitForFinished(-1);
            QVERIFY2(process.exitCode() == 0, process.readAll());
        }
        for (const QString& item : items) {
            QCOMPARE(amounts(sandbox.inForce(), "ec2", item.toStdString()), "7");
        }
    }
};

STOKER_TEST(ProcessesTest)

} // namespace stoker::test

#include "processes_test.moc"
