#include "core/io/files.h"
#include "core/report/document/report_file.h"
#include "tests/support/test.h"
#include "tests/ui/command_line_agreement.h"
#include "tests/ui/results/results_driver.h"
#include "ui/blocks/chart_view.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QPainter>
#include <QRandomGenerator>
#include <QScrollArea>
#include <QScrollBar>

#include <numbers>

namespace stoker {

/// The day of docs/guide.md, each step going on from the last. With STOKER_PICTURES set to a folder, it also
/// takes the guide's pictures.
class WorkingDayTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 300'000;
    static constexpr int listedFiles = 20'000;

    std::unique_ptr<test::ResultsDriver> ui_;
    QString approvedTotal_;

    [[nodiscard]] QString inFolder(const QString& name) const { return ui_->folder.filePath(name); }

    /// Of the window, or of the dialog of that name.
    void takePicture(const QString& name, const QString& dialog = {}) const {
        const QString folder = qEnvironmentVariable("STOKER_PICTURES");
        if (folder.isEmpty()) {
            return;
        }
        QWidget* subject =
            dialog.isEmpty() ? static_cast<QWidget*>(&ui_->window) : ui_->find<QDialog>(dialog);
        if (QWidget* focused = subject->focusWidget()) {
            focused->clearFocus(); // A blinking cursor would make each run's picture differ.
        }
        QTest::qWait(100);
        QPixmap picture = subject->grab();
        {
            QPainter frame(&picture);
            frame.setPen(ui::colours().outline);
            frame.drawRect(subject->rect().adjusted(0, 0, -1, -1));
        }
        QVERIFY(picture.toImage()
                    .convertToFormat(QImage::Format_RGB888)
                    .save(folder + '/' + name + ".png", "PNG", 0));
    }

    void scrollResultsTo(const QString& part) const {
        const auto* target = ui_->find<QWidget>(part);
        for (const QScrollArea* area : ui_->window.results().findChildren<QScrollArea*>()) {
            if (area->isAncestorOf(target)) {
                area->verticalScrollBar()->setValue(target->mapTo(area->widget(), QPoint()).y() -
                                                    6 * ui::gridStep);
            }
        }
    }

    /// Images of about 150 KB, as `aws s3 ls` lists them. Returns their bytes.
    static qint64 writeListing(const QString& path) {
        QRandomGenerator random(1);
        QString listing;
        qint64 total = 0;
        for (int file = 0; file < listedFiles; ++file) {
            const double radius = std::sqrt(-2 * std::log(1 - random.generateDouble()));
            const double normal = radius * std::cos(2 * std::numbers::pi * random.generateDouble());
            const qint64 size = std::llround(120'000 * std::exp(0.7 * normal));
            listing += QString("2026-03-01 10:00:00 %1 train/%2.jpg\n").arg(size, 10).arg(file);
            total += size;
        }
        return writeFileAtomically(QFileInfo(path).filesystemFilePath(), listing.toStdString()) ? total : -1;
    }

    QString exported(report::ReportFormat format) {
        ui_->fileAnswer = inFolder("report." + QString::fromStdString(std::string(report::endingOf(format))));
        ui_->find<QComboBox>("export.format")->setCurrentIndex(static_cast<int>(format));
        ui_->click("export.start");
        const bool written =
            QTest::qWaitFor([this] { return ui_->find<QWidget>("export.start")->isEnabled(); }, patience);
        const auto text = readFile(QFileInfo(ui_->fileAnswer).filesystemFilePath(), 100 * units::MB);
        return written && text ? ui::toQt(*text) : QString();
    }

private slots:
    void initTestCase() { ui_ = std::make_unique<test::ResultsDriver>("vision-pretraining"); }
    void cleanup() { QCOMPARE(ui_->failures, QStringList()); }
    void cleanupTestCase() { ui_.reset(); }

    void openAnExample() {
        takePicture("window");
        ui_->window.resize(1280, 800);
        ui_->trigger("example.imagenet-jpegs");
        QCOMPARE(ui_->label("title"), "ImageNet as loose JPEGs");
        QCOMPARE(ui_->field("compute.instance"), "p4d.24xlarge");
        QVERIFY(ui_->label("totalCost").startsWith('$') && !ui_->window.isWindowModified());
        takePicture("example");
    }

    void importAListing() {
        ui_->fileAnswer = inFolder("listing.txt");
        const qint64 bytes = writeListing(ui_->fileAnswer);
        ui_->click("importLink");
        QCOMPARE(ui_->label("import.files"), "20,000");
        takePicture("import", "import");
        ui_->click("import.apply");
        QCOMPARE(ui_->advice().job.dataset.files.bytes() / units::byte, static_cast<double>(bytes));

        // The listing was a sample.
        ui_->type("dataset.size", "12 TB");
        COMPARE_WITHIN(ui_->advice().job.dataset.files.files(),
                       listedFiles * 12e12 / static_cast<double>(bytes), 1e-4);
        ui_->type("compute.gpus", "32");
        ui_->type("training.epochs", "30");
        ui_->type("name", "Product images");
        QVERIFY(ui_->window.isWindowModified());
    }

    void enterTodaysLayout() {
        ui_->trigger("addLayout");
        ui_->choose("layout.storage.service", "fsx_lustre");
        ui_->choose("layout.storage.deployment", "PERSISTENT_2");
        ui_->fill("layout.storage.throughput_per_tib", "125");
        ui_->fill("layout.storage.capacity", "14400 GiB");
        const QString total = ui_->label("layout.figure.total");
        takePicture("layout", "layoutEditor");
        ui_->click("layout.apply");
        QCOMPARE(ui_->advice().today()->layout.storage.settings.at<Bytes>("capacity"), 14400 * units::GiB);
        QCOMPARE(ui_->label("totalCost"), total);
    }

    void compare() {
        const QStringList choices = ui_->column("choices", "Choice");
        const int compare = ui_->find<QTableView>("choices")->model()->columnCount() - 1;
        ui_->clickCell("choices", static_cast<int>(choices.indexOf("Today")), compare);
        ui_->clickCell("choices", 0, compare);
        QVERIFY(ui_->isShown("comparison"));
        QTest::qWait(100); // For the page to grow.
        scrollResultsTo("choices");
        takePicture("compare");
        ui_->showRanking();
        const qsizetype today = ui_->column("ranking", "#").indexOf("●");
        const QStringList totals = ui_->column("ranking", "Total cost", ui::FigureModel::sortRole);
        COMPARE_WITHIN(ui_->column("ranking", "Against today", ui::FigureModel::sortRole).front().toDouble(),
                       totals.front().toDouble() - totals.at(today).toDouble(), 1e-9);
        scrollResultsTo("headline");
        ui_->trigger("view.performance");
        takePicture("performance");
        ui_->trigger("view.advice");
        ui_->clickRankingRow(0);
        ui_->trigger("view.cost");
        takePicture("cost");
    }

    void sweep() {
        ui_->showStudy("sweep");
        ui_->choose("sweep.input", "training.epochs");
        ui_->type("sweep.from", "1");
        ui_->type("sweep.to", "300");
        ui_->type("sweep.steps", "7");
        ui_->awaitResults();
        takePicture("sweep");

        const QString copy = inFolder("swept.stoker");
        ui::Document document;
        document.replace(ui_->scenario());
        QVERIFY(document.saveAs(copy));
        const auto cli = test::runCli({"sweep", copy, "--vary", "training.epochs=1..300:7"});
        QCOMPARE(cli.status, 0);
        QCOMPARE(QByteArray::fromStdString(ui_->find<ui::ChartView>("sweepChart")->content().csv),
                 cli.output);
    }

    void tryAStepAndUndo() {
        const Scenario before = ui_->scenario();
        const double total = ui_->advice().options.front().cost.totals->total.dollars();
        ui_->clickCell("sweepTable", 0, 0);
        ui_->click("sweep.adopt");
        QCOMPARE(ui_->field("training.epochs"), "1");
        QVERIFY(ui_->advice().options.front().cost.totals->total.dollars() < total);
        ui_->trigger("view.advice");
        ui_->press(QKeySequence::Undo);
        QVERIFY(ui_->scenario() == before);
        QCOMPARE(ui_->advice().options.front().cost.totals->total.dollars(), total);
    }

    void signOffAndSave() {
        approvedTotal_ =
            QLocale(QLocale::English)
                .toString(ui_->window.workbench().selectedOption()->cost.totals->total.dollars(), 'f', 2);
        ui_->trigger("signOff");
        ui_->fill("signOff.by", "Architecture board");
        ui_->click("signOff.approve");
        ui_->fileAnswer = inFolder("product-images.stoker");
        ui_->press(QKeySequence::Save);
        QCOMPARE(ui_->label("title"), "Product images");
        QVERIFY(!ui_->window.isWindowModified());
    }

    void reopen() {
        const Scenario saved = ui_->scenario();
        ui_->trigger("new");
        QVERIFY(!ui_->isShown("signedOff"));
        ui_->trigger("open");
        QVERIFY(ui_->scenario() == saved);
        QCOMPARE(ui_->timesAskedToSave, 0);
        QVERIFY2(ui_->label("signedOff.text").contains(approvedTotal_),
                 qPrintable(ui_->label("signedOff.text")));
        QTRY_VERIFY_WITH_TIMEOUT(ui_->label("signedOff.text").contains("still costs the same"), patience);
        test::verifyRankingAgainstCommandLine(*ui_);
        ui_->trigger("view.deploy");
        takePicture("signed-off");
    }

    void exportAReport() {
        ui_->click("exportButton");
        takePicture("export", "export");
        QCOMPARE(ui_->find<QComboBox>("export.format")->currentText(), "PDF for finance, two pages");
        QVERIFY(exported(report::ReportFormat::FinancePdf).startsWith("%PDF"));
        QVERIFY(exported(report::ReportFormat::Pdf).startsWith("%PDF"));
        const QString markdown = exported(report::ReportFormat::Markdown);
        QVERIFY(markdown.contains("Product images") && markdown.contains(approvedTotal_));
    }
};

STOKER_TEST(WorkingDayTest)

} // namespace stoker

#include "working_day_test.moc"
