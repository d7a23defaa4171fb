#include "tests/support/test.h"
#include "tests/ui/window_driver.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>

namespace stoker {

class FileSizeEditorTest : public QObject {
    Q_OBJECT

    static void openAt(test::WindowDriver& ui, int way) {
        ui.trigger("describeFileSizes");
        for (const auto* table : ui.find<QWidget>("fileSizes")->findChildren<QTableView*>()) {
            new QAbstractItemModelTester(table->model(), table->model());
        }
        ui.find<QTabBar>("fileSizes.way")->setCurrentIndex(way);
    }

    static void fillRow(test::WindowDriver& ui, const QString& name, int row, const QStringList& texts) {
        auto* table = ui.find<QTableView>(name);
        for (int column = 0; column < texts.size(); ++column) {
            const QModelIndex cell = table->model()->index(row, column);
            table->setCurrentIndex(cell);
            table->edit(cell);
            auto* editor = qobject_cast<QLineEdit*>(table->indexWidget(cell));
            editor->selectAll();
            QTest::keyClicks(editor, texts[column]);
            table->setCurrentIndex({});
        }
    }

    static const SizeHistogram& filesOf(test::WindowDriver& ui) {
        return ui.window.workbench().advice()->job.dataset.files;
    }

private slots:
    void aMeanAndSpreadKeepTheTotal() {
        test::WindowDriver ui;
        openAt(ui, 1);
        QCOMPARE(ui.field("fileSizes.mean"), "110 KB");
        ui.fill("fileSizes.mean", "2 MB");
        ui.fill("fileSizes.spread", "1 MB");
        QVERIFY(ui.label("fileSizes.summary").startsWith("500,000 files hold 1 TB."));
        QVERIFY(!ui.window.isWindowModified());
        ui.click("fileSizes.apply");
        QCOMPARE(ui.field("dataset.file_size"), "2 MB ± 1 MB");
        QCOMPARE(ui.field("dataset.size"), "1 TB");
    }

    void aMixtureBecomesBinsAndIsUndoneAtOnce() {
        test::WindowDriver ui;
        const Scenario before = ui.scenario();
        openAt(ui, 2);
        fillRow(ui, "fileSizes.mixture", 0, {"100 GB", "100 KB", "50 KB"});
        fillRow(ui, "fileSizes.mixture", 1, {"3 TB"});
        QVERIFY(ui.label("fileSizes.summary").startsWith("Row 2, “Mean file”"));
        QVERIFY(!ui.find<QPushButton>("fileSizes.apply")->isEnabled());
        fillRow(ui, "fileSizes.mixture", 1, {"3 TB", "1 GB"});
        ui.click("fileSizes.apply");
        QCOMPARE(filesOf(ui).files(), 1'003'000.0);
        QCOMPARE(filesOf(ui).bytes(), 3100 * units::GB);
        QVERIFY(ui.field("dataset.file_size").endsWith(" bins"));
        ui.trigger("undo");
        QVERIFY(ui.scenario() == before);
    }

    void binsThatAreNotEditedStayExact() {
        test::WindowDriver ui;
        ui.type("dataset.file_size", "7 files in 1234567 B; 20 x 1 GB; 1 x 5 GB");
        openAt(ui, 0);
        ui.find<QTabBar>("fileSizes.way")->setCurrentIndex(3);
        fillRow(ui, "fileSizes.bins", 1, {"30"});
        ui.find<QTableView>("fileSizes.bins")->selectRow(2);
        ui.click("fileSizes.bins.remove");
        ui.click("fileSizes.apply");
        const std::vector<SizeBin> expected{{7, 1234567 * units::byte}, {30, 30 * units::GB}};
        QVERIFY(ui.scenario().values.at<std::vector<SizeBin>>("dataset.file_size") == expected);
    }

    void aFileLargerThanTheDatasetIsRefused() {
        test::WindowDriver ui;
        openAt(ui, 0);
        ui.type("fileSizes.size", "2 TB");
        QVERIFY(ui.label("fileSizes.summary").contains("larger than the whole dataset"));
        ui.type("fileSizes.size", "2");
        QVERIFY(ui.label("fileSizes.summary").contains("unit"));
        QVERIFY(!ui.window.isWindowModified());
    }
};

STOKER_TEST(FileSizeEditorTest)

} // namespace stoker

#include "file_size_editor_test.moc"
