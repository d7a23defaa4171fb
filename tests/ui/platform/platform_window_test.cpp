#include "core/report/document/report_file.h"
#include "tests/app/cli_process.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"
#include "tests/ui/report/pdf_reading.h"
#include "tests/ui/results/results_driver.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace stoker {

class PlatformWindowTest : public QObject {
    Q_OBJECT

    class Driver : public test::ResultsDriver {
    public:
        Driver() { trigger("newPlatform"); }

        QTableView* table(const QString& name) {
            find<QTabBar>("entries")->setCurrentIndex(
                static_cast<int>(QStringList{"datasets", "jobs", "systems", "lifecycle"}.indexOf(name)));
            return find<QTableView>("entries." + name);
        }

        void typeInto(const QString& name, int row, const QString& title, const QString& text) {
            QTableView* view = table(name);
            int section = 0;
            while (view->model()->headerData(section, Qt::Horizontal) != title &&
                   section < view->model()->columnCount()) {
                ++section;
            }
            view->setCurrentIndex(view->model()->index(row, section));
            QTest::keyClick(view, Qt::Key_Return);
            auto* editor = view->findChild<QLineEdit*>();
            QVERIFY2(editor != nullptr, qPrintable(title));
            editor->selectAll();
            QTest::keyClicks(editor, text);
            QTest::keyClick(editor, Qt::Key_Return);
            settle();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }

        void pasteInto(const QString& name, const QString& cells) {
            QGuiApplication::clipboard()->setText(cells);
            QTest::keySequence(table(name), QKeySequence::Paste);
            settle();
        }

        const platform::Advice& plan() { return std::get<platform::Advice>(*window.workbench().anyAdvice()); }
    };

private slots:
    void buildsAPlanFromNothingAndExportsItsReport() {
        Driver driver;
        QCOMPARE(driver.scenario().kind, DocumentKind::Platform);
        driver.type("platform.months", "6");
        driver.type("platform.homes.users", "12");
        driver.typeInto("datasets", 0, "Name", "photos");
        driver.typeInto("datasets", 0, "Team", "vision");
        driver.typeInto("datasets", 0, "Growth a month", "5 %");
        QCOMPARE(driver.scenario().jobs.front().text("dataset"), "photos");
        driver.pasteInto("datasets",
                         "Our data\n\nName\tTeam\tSize (TB)\tFile size\r\nscans\tmedical\t20\t146 MB\r\n");
        driver.pasteInto(
            "jobs", "job\tteam\tdataset\tGPUs\tprofile\tepochs\nsegment\tmedical\tScans\t16\tunet3d\t5\n");
        driver.table("systems");
        driver.click("entries.add");
        driver.typeInto("systems", 0, "Holds", "scans");

        const platform::Advice& plan = driver.plan();
        QCOMPARE(plan.workload->datasets.at(1).files().bytes() / units::TB, 20.0);
        QCOMPARE(plan.options.front().months.size(), 6U);
        QVERIFY(plan.option("mine") != nullptr);
        QVERIFY(driver.label("plan.headline").contains("photos"));
        for (const auto& [tab, table] :
             {std::pair("jobs", "jobFigures"), {"cost", "teams"}, {"capacity", "calendar"}}) {
            driver.window.results().showTab(tab);
            driver.awaitResults();
            QVERIFY2(std::ranges::any_of(driver.window.findChildren<QWidget*>(table), &QWidget::isVisible),
                     tab);
        }

        const QString text = test::pdfPages(driver.exportPdf()).join(' ');
        QVERIFY(text.contains(test::dollarsAndCents(driver.plan().options.front().total()->dollars())));
        QVERIFY(text.contains("medical") && text.contains("segment") && text.contains("Calendar"));
    }

    void savingEntersTheCellThatIsBeingEdited() {
        Driver driver;
        driver.fileAnswer = driver.folder.filePath("plan.stoker");
        QTableView* view = driver.table("datasets");
        view->setCurrentIndex(view->model()->index(0, 0));
        QTest::keyClick(view, Qt::Key_Return);
        view->findChild<QLineEdit*>()->setText("speech");
        driver.trigger("save");
        QFile saved(driver.fileAnswer);
        QVERIFY(saved.open(QIODevice::ReadOnly));
        QVERIFY(saved.readAll().contains("speech"));
    }

    void aBareNumberBesideAPerCentSignIsAPercentage() {
        Driver driver;
        driver.typeInto("datasets", 0, "Growth a month", "5");
        QCOMPARE(driver.scenario().datasets.front().at<double>("growth_per_month"), 0.05);
    }

    void theKeyboardReachesTheTablesAndTheResults() {
        Driver driver;
        driver.awaitResults();
        auto* tabs = driver.find<QTabBar>("tabs");
        tabs->setFocus();
        for (int press = 0; press < 3; ++press) {
            QTest::keyClick(driver.window.focusWidget(), Qt::Key_Tab);
            QVERIFY(driver.window.results().isAncestorOf(driver.window.focusWidget()));
        }
        QTest::keyClick(driver.find<QToolButton>("plan.questions.datasets[0].growth_per_month"),
                        Qt::Key_Return);
        const auto* datasets = driver.find<QTableView>("entries.datasets");
        QCOMPARE(driver.window.focusWidget(), datasets);
        QCOMPARE(datasets->model()->headerData(datasets->currentIndex().column(), Qt::Horizontal),
                 "Growth a month");
        driver.trigger("addJob");
        QCOMPARE(driver.scenario().jobs.size(), 2U);
        QCOMPARE(driver.window.focusWidget(), driver.find<QTableView>("entries.jobs"));
    }

    void aPasteIsOneStepToUndo() {
        Driver driver;
        const Scenario before = driver.scenario();
        driver.pasteInto("datasets", "Name\tSize\tFile size\na\t1 TB\t1 GB\nb\t2 TB\t1 GB");
        QCOMPARE(driver.column("entries.datasets", "Name"), QStringList({"data", "a", "b"}));
        driver.trigger("undo");
        QVERIFY(driver.scenario() == before);
    }

    void aBadCellRefusesTheWholePaste() {
        Driver driver;
        const Scenario before = driver.scenario();
        driver.pasteInto("datasets", "Name\tSize\tFile size\na\t1 TB\t1 GB\nb\tlots\t1 GB");
        QVERIFY(driver.scenario() == before);
        QVERIFY2(driver.label("entries.message").contains("Pasted row 2"),
                 qPrintable(driver.label("entries.message")));
    }

    void theTableWithTheFaultSaysSo() {
        Driver driver;
        driver.table("datasets")->selectRow(0);
        driver.click("entries.remove");
        QCOMPARE(driver.find<QTabBar>("entries")->tabText(1), "Jobs (to correct)");
    }

    void aTrainingScenarioAndAListingBecomeRows() {
        Driver driver;
        driver.fileAnswer = STOKER_SOURCE_DIR "/resources/examples/vision-pretraining.stoker";
        driver.trigger("entries.addScenario");
        QCOMPARE(driver.column("entries.jobs", "Dataset"), QStringList({"data", "vision-pretraining"}));
        QCOMPARE(driver.plan().workload->jobs.size(), 2U);

        driver.fileAnswer =
            test::writtenTo(driver.folder.filePath("listing.txt"),
                            "2026-03-01 10:00:00       1500 a\n2026-03-01 10:00:00       2500 b\n");
        driver.trigger("entries.addListing");
        QTRY_VERIFY_WITH_TIMEOUT(driver.find<QPushButton>("import.apply")->isEnabled(), 60'000);
        driver.click("import.apply");
        QCOMPARE(driver.plan().workload->datasets.back().files().bytes() / units::byte, 4000.0);
        QCOMPARE(driver.scenario().datasets.size(), 3U);
    }

    void bothPdfsOfEveryExampleAreWritten() {
        const QTemporaryDir folder;
        for (const Example& example : test::examplesOf(DocumentKind::Platform)) {
            const QByteArray text = QByteArray::fromStdString(std::string(example.text));
            QCOMPARE(
                test::runCli({"report", "-", "--finance", "-o", folder.filePath("finance.pdf")}, text).status,
                0);
            QCOMPARE(test::pdfPages(folder.filePath("finance.pdf")).size(), 2);
            QCOMPARE(test::runCli({"report", "-", "-o", folder.filePath("whole.pdf")}, text).status, 0);
            QVERIFY(test::pdfPages(folder.filePath("whole.pdf")).join(' ').contains("By team"));
        }
    }
};

STOKER_TEST(PlatformWindowTest)

} // namespace stoker

#include "platform_window_test.moc"
