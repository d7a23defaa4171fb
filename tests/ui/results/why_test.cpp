#include "tests/support/test.h"
#include "tests/ui/results/results_driver.h"

#include <QPointer>
#include <QTemporaryDir>
#include <QTextBrowser>

namespace stoker {

class WhyTest : public QObject {
    Q_OBJECT

private slots:
    void aTileExplainsItselfAndKeepsTheUsersTextAsText() {
        const QTemporaryDir folder;
        test::WindowDriver ui;
        ui.openText(
            folder.filePath("own.stoker"),
            QByteArray("{'format': 1, 'dataset': {'size': '1 TB', 'file_size': '1 GB', 'home': 'custom'},"
                       "'compute': {'gpu': 'H100', 'gpus': 8}, 'goal': {'services': ['custom']},"
                       "'layouts': [{'storage': {'service': 'custom', 'kind': 'nfs', 'name': '<b>filer</b>',"
                       "'throughput': '1 GB/s', 'usd_per_month': 1234}}]}")
                .replace('\'', '"'));
        ui.click("why.totalCost");
        QTRY_VERIFY_WITH_TIMEOUT(!ui.find<QTextBrowser>("whyText")->document()->isEmpty(), 60'000);
        const QString text = ui.find<QTextBrowser>("whyText")->toPlainText();
        QVERIFY(text.contains("<b>filer</b>"));
        QVERIFY(text.contains("once + billed months"));
        QVERIFY(text.contains("1 month × $1,234.00 = $1,234.00"));
        if (const QString picture = qEnvironmentVariable("STOKER_PICTURE"); !picture.isEmpty()) {
            QVERIFY(ui.find<QWidget>("whyDialog")->grab().save(picture));
        }
    }

    void aFigureInATableExplainsItsOwnRowUntilItIsOutdated() {
        test::ResultsDriver ui;
        QTest::mouseDClick(ui.find<QTableView>("ranking")->viewport(), Qt::LeftButton, {},
                           ui.centreOfCell("ranking", 2, 4));
        const QPointer browser = ui.find<QTextBrowser>("whyText");
        QVERIFY(browser->document()->isEmpty()); // The window has not waited for it.
        QTRY_VERIFY_WITH_TIMEOUT(!browser->document()->isEmpty(), 60'000);
        QVERIFY(browser->toPlainText().startsWith(ui.column("ranking", "Layout").at(2)));
        ui.window.workbench().setKnowledge(test::bundledKnowledge());
        QVERIFY(!browser || !browser->isVisible());
    }
};

STOKER_TEST(WhyTest)

} // namespace stoker

#include "why_test.moc"
