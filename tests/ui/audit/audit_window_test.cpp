#include "tests/app/workspace.h"
#include "tests/support/test.h"
#include "tests/ui/report/pdf_reading.h"
#include "tests/ui/results/results_driver.h"
#include "ui/audit/audit_window.h"

#include <QDragEnterEvent>
#include <QMimeData>
#include <QWindow>
#include <nlohmann/json.hpp>

namespace stoker {

class AuditWindowTest : public QObject {
    Q_OBJECT

    test::Workspace workspace_;

    static ui::AuditWindow& finishedAuditOf(test::ResultsDriver& driver) {
        driver.settle();
        auto* window = driver.find<ui::AuditWindow>("audit");
        if (!QTest::qWaitFor([&] { return !window->isBusy(); }, 300'000)) {
            throw std::runtime_error("The audit did not end.");
        }
        driver.settle();
        return *window;
    }

    static void dropOn(test::ResultsDriver& driver, const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({200, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(driver.window.windowHandle(), &enter);
        QDropEvent release({200, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(driver.window.windowHandle(), &release);
    }

    /// For a look at the pages.
    static void takePictures(test::ResultsDriver& driver, QWidget& window) {
        const QString folder = qEnvironmentVariable("STOKER_PICTURES");
        for (int tab = 0; tab < driver.find<QTabBar>("audit.tabs")->count() && !folder.isEmpty(); ++tab) {
            driver.find<QTabBar>("audit.tabs")->setCurrentIndex(tab);
            driver.settle();
            QVERIFY(window.grab().save(QString("%1/audit-%2.png").arg(folder).arg(tab)));
        }
    }

private slots:
    void takesMoreFilesWithoutADrop() {
        QCOMPARE(workspace_.run({"audit", "--synthetic", "-o", workspace_.path("more")}).status, 0);
        test::ResultsDriver driver;
        driver.window.openAudit().filesToAdd = [&] { return QStringList{workspace_.path("more")}; };
        driver.click("audit.add");
        QVERIFY(finishedAuditOf(driver).shown() != nullptr);
    }

    void goesFromADroppedFolderToAPdf() {
        QCOMPARE(workspace_.run({"audit", "--synthetic", "-o", workspace_.path("exports")}).status, 0);
        test::ResultsDriver driver;
        dropOn(driver, workspace_.path("exports"));
        ui::AuditWindow& window = finishedAuditOf(driver);
        const QString headline = driver.label("audit.headline");
        QVERIFY(headline.contains("would save") && driver.label("audit.subline").contains("synthetic"));
        driver.clickCell("recommendations", 1, 1);
        QVERIFY(driver.label("recommendation.title").startsWith("2. "));
        takePictures(driver, window);

        window.fileToSave = [&](const QString& name) { return workspace_.path(name); };
        driver.trigger("audit.export.pdf");
        finishedAuditOf(driver);
        const QString text = test::pdfPages(workspace_.path("audit.pdf")).join(' ');
        QVERIFY(text.contains(headline) && text.contains("update-file-system") &&
                text.contains("The bill by service"));
    }

    void commandsCopiedFromThePdfStayWhole() {
        const QString path = workspace_.path("commands.pdf");
        QCOMPARE(workspace_.run({"audit", "--synthetic", "-o", path}).status, 0);
        QStringList lines = test::outputOf("pdftotext", {"-layout", path, "-"})
                                .remove(QRegularExpression("'\\\\\n *'|\\\\\n *"))
                                .split('\n');
        std::ranges::for_each(lines, [](QString& line) { line = line.simplified(); });
        const auto audit = nlohmann::json::parse(
            workspace_.run({"audit", "--synthetic", "--format", "json"}).output.toStdString());
        std::size_t longest = 0;
        for (const auto& recommendation : audit.at("recommendations")) {
            for (const std::string& command : recommendation.at("commands").get<std::vector<std::string>>()) {
                QVERIFY2(command.starts_with('#') || lines.contains(QString::fromStdString(command)),
                         command.c_str());
                longest = std::max(longest, command.size());
            }
        }
        QVERIFY(longest > 300); // A line of the page holds about 115 characters.
    }

    void plansFromTheEstate() {
        test::ResultsDriver driver;
        driver.trigger("auditSynthetic");
        finishedAuditOf(driver);
        driver.click("audit.plan");
        QCOMPARE(driver.scenario().kind, DocumentKind::Platform);
        QVERIFY(AnyAdvice(*driver.window.workbench().anyAdvice()).today() != nullptr);
    }

    void aFolderWithoutExportsSaysWhatToDo() {
        const QTemporaryDir empty;
        test::ResultsDriver driver;
        driver.fileAnswer = empty.path();
        driver.trigger("auditFolder");
        QVERIFY(finishedAuditOf(driver).shown() == nullptr &&
                driver.label("audit.message").contains("--collect"));
    }

    void theCommandLineWritesEveryFormatAndReplacesOnlyItsOwn() {
        for (const QString ending : {"pdf", "xlsx", "csv", "md", "json", "stoker"}) {
            const QStringList arguments{"audit", "--synthetic", "-o", workspace_.path("out." + ending)};
            QVERIFY2(workspace_.run(arguments).status == 0 && workspace_.run(arguments).status == 0,
                     qPrintable(ending));
        }
        workspace_.write("mine.csv", "my own");
        QCOMPARE(workspace_.run({"audit", "--synthetic", "-o", workspace_.path("mine.csv")}).status, 2);
        QCOMPARE(workspace_.run({"audit", workspace_.path("missing")}).status, 3);
    }
};

STOKER_TEST(AuditWindowTest)

} // namespace stoker

#include "audit_window_test.moc"
