#include "tests/support/test.h"
#include "tests/ui/results/results_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QScrollArea>
#include <QScrollBar>

namespace stoker {

/// Set STOKER_PICTURES to a folder to keep a picture of each whole page, and STOKER_PICTURE_SIZE to "1920x1080"
/// or STOKER_PICTURE_THEME to "dark" for other than a small, light window.
class LooksTest : public QObject {
    Q_OBJECT

    static void checkPage(test::ResultsDriver& ui, const QString& name) {
        ui.awaitResults();
        for (int round = 0; round < 10; ++round) { // A new size climbs one layout a round.
            QCoreApplication::processEvents();
        }
        const QString folder = qEnvironmentVariable("STOKER_PICTURES");
        for (const QScrollArea* area : ui.window.results().findChildren<QScrollArea*>("page")) {
            if (area->isVisible()) {
                QVERIFY(folder.isEmpty() ||
                        area->widget()->grab().save(folder + '/' + QTest::currentDataTag() + '-' + name + ".png"));
                QVERIFY2(area->horizontalScrollBar()->maximum() == 0, qPrintable(name));
            }
        }
        for (const ChartView* chart : ui.window.findChildren<ChartView*>()) {
            QVERIFY2(!chart->isVisible() || std::ranges::count(chart->csv(), '\n') >= 2, qPrintable(chart->objectName()));
        }
        for (const QTableView* table : ui.window.results().findChildren<QTableView*>()) {
            QVERIFY2(!table->isVisible() || (table->horizontalScrollBar()->maximum() == 0 &&
                                             table->verticalScrollBar()->maximum() == 0),
                     qPrintable(table->objectName()));
        }
    }

private slots:
    void everyPageFitsAndNoChartIsEmpty_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QString>("budget");
        QTest::newRow("usual") << "vision-pretraining" << "";
        QTest::newRow("tiny") << "one-small-gpu" << "";
        QTest::newRow("huge") << "thousands-of-gpus" << "";
        QTest::newRow("impossible") << "unet3d" << "1";
    }

    void everyPageFitsAndNoChartIsEmpty() {
        QFETCH(const QString, example);
        QFETCH(const QString, budget);
        test::ResultsDriver ui(example.toStdString());
        const QStringList size = qEnvironmentVariable("STOKER_PICTURE_SIZE", "1280x720").split('x');
        ui.window.resize(size.value(0).toInt(), size.value(1).toInt());
        ui.trigger("theme." + qEnvironmentVariable("STOKER_PICTURE_THEME", "light"));
        ui.type("goal.budget_usd", budget);
        checkPage(ui, "advice");
        for (const int row : {0, 2, 3, 4}) {
            ui.tickRankingRow(row);
        }
        ui.clickRankingRow(ui.find<QTableView>("ranking")->model()->rowCount() - 1);
        checkPage(ui, "comparison");
        ui.clickRankingRow(4);
        for (const QString tab : {"performance", "cost", "deploy"}) {
            ui.window.results().showTab(tab);
            checkPage(ui, tab);
        }
        for (const QString study : {"sweep", "breakEvens", "map", "influences", "gpus", "regions"}) {
            ui.beginStudy(study);
            checkPage(ui, study);
        }
    }
};

STOKER_TEST(LooksTest)

} // namespace stoker

#include "looks_test.moc"
