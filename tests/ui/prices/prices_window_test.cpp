#include "tests/pricing/loopback_server.h"
#include "tests/support/test.h"
#include "ui/prices/loading.h"
#include "ui/prices/prices_window.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QTimer>

namespace stoker::test {

class PricesWindowTest : public QObject {
    Q_OBJECT

    template <typename Widget>
    Widget* find(const char* name) {
        return window_->findChild<Widget*>(name);
    }
    void settle() {
        QVERIFY(QTest::qWaitFor([this] { return !window_->isBusy(); }, 120000));
    }
    void press(const char* name) {
        QTRY_VERIFY_WITH_TIMEOUT(find<QPushButton>(name)->isEnabled(), 60000);
        QTest::mouseClick(find<QPushButton>(name), Qt::LeftButton);
        settle();
    }
    QString text(const char* name) { return find<QLabel>(name)->text(); }
    QString p5InForce() {
        return prices_.find("us-east-1", "ec2", "p5.48xlarge").front().usd.decimal().c_str();
    }
    /// Set STOKER_SCREENSHOTS to a folder to see what the test sees.
    void photograph(const QString& name) {
        if (qEnvironmentVariableIsSet("STOKER_SCREENSHOTS")) {
            QTest::qWait(50); // for the layout to settle
            window_->grab().save(qEnvironmentVariable("STOKER_SCREENSHOTS") + "/prices-" + name + ".png");
        }
    }
    void typePrice(int column, const char* price) {
        find<QLineEdit>("priceSearch")->setText("P5.48 ec2");
        auto* table = find<QTableView>("priceTable");
        table->edit(table->model()->index(0, column));
        const QPointer<QLineEdit> editor = table->viewport()->findChildren<QLineEdit*>().last();
        QTest::keyClicks(editor, price);
        QTest::keyClick(editor, Qt::Key_Return);
        QTRY_VERIFY_WITH_TIMEOUT(editor.isNull(), 60000);
    }

    std::unique_ptr<QTemporaryDir> folder_;
    std::unique_ptr<ui::PricesWindow> window_;
    PriceBook prices_;

private slots:
    void initTestCase() { ui::applyTheme(ui::Theme::Light); }

    void init() {
        folder_ = std::make_unique<QTemporaryDir>();
        window_ = std::make_unique<ui::PricesWindow>(
            ui::PricesWindow::Context{.locations = {folder_->path().toStdString(), {}},
                                      .today = "2026-12-25",
                                      .region = "us-east-1",
                                      .chooseFile = [this](const QString&, const QString&) {
                                          return folder_->filePath("chosen.csv");
                                      }});
        connect(window_.get(), &ui::PricesWindow::pricesRead, this,
                [this](const pricing::ReferenceData& read) { prices_ = read.prices; });
        window_->show();
        settle();
    }

    void filtersByDoubt() {
        photograph("table");
        find<QComboBox>("regionFilter")->setCurrentIndex(0);
        find<QComboBox>("doubtFilter")->setCurrentText("inferred");
        QCOMPARE(find<QTableView>("priceTable")->model()->rowCount(), 252);
    }

    void anEditIsPreviewedStoredAndTakenBack() {
        typePrice(3, "cheap");
        QVERIFY(text("problem").contains("not a plain number"));
        const QAbstractItemModelTester tester(find<QTableView>("priceTable")->model());
        typePrice(3, "$98.32");
        press("reviewEdits");
        photograph("preview");
        QVERIFY(text("previewSummary").startsWith("0 added, 1 changed"));
        QCOMPARE(p5InForce(), "55.04");
        press("applyChange");
        QCOMPARE(p5InForce(), "98.32");

        find<QTabBar>("priceTabs")->setCurrentIndex(2);
        find<QTableView>("versionTable")->selectRow(1);
        photograph("history");
        press("rollBack");
        press("applyChange");
        QCOMPARE(p5InForce(), "55.04");
    }

    void negotiatedPricesAreSetAndEnded() {
        typePrice(4, "40");
        press("reviewEdits");
        press("applyChange");
        find<QTabBar>("priceTabs")->setCurrentIndex(1);
        find<QLineEdit>("discountPercent")->setText("50");
        press("setDiscount");
        press("applyChange");
        QCOMPARE(p5InForce(), "40");
        find<QTableView>("negotiatedTable")->selectRow(1);
        photograph("negotiated");
        press("endNegotiated");
        press("applyChange");
        QCOMPARE(p5InForce(), "27.52");
    }

    void anEditOutlastsAnotherChange() {
        typePrice(3, "100");
        find<QTabBar>("priceTabs")->setCurrentIndex(1);
        find<QLineEdit>("discountPercent")->setText("50");
        press("setDiscount");
        press("applyChange");
        find<QTabBar>("priceTabs")->setCurrentIndex(0);
        press("reviewEdits");
        press("applyChange");
        QCOMPARE(p5InForce(), "50");
        QVERIFY(!find<QPushButton>("reviewEdits")->isEnabled());
    }

    void anExportImportsUnchanged() {
        press("importPrices");
        QVERIFY(text("problem").contains("Cannot be read"));
        press("exportPrices");
        press("importPrices");
        QCOMPARE(text("previewSummary"), "0 added, 0 changed, 0 removed, 8029 unchanged, 0 unmatched.");
        QVERIFY(!find<QPushButton>("applyChange")->isEnabled());
    }

    void negotiatedPricesAreExportedOnlyWhenTicked() {
        typePrice(4, "31.2345");
        press("reviewEdits");
        press("applyChange");
        const auto exportHoldsIt = [this] {
            press("exportPrices");
            QFile file(folder_->filePath("chosen.csv"));
            return file.open(QIODevice::ReadOnly) && file.readAll().contains("31.2345");
        };
        QVERIFY(!exportHoldsIt());
        QVERIFY(text("versionInForce").contains("without negotiated prices"));
        find<QCheckBox>("shareNegotiated")->click();
        QVERIFY(exportHoldsIt());
    }

    void theWindowWaitsForADamagedStoreToBeMended() {
        const QTemporaryDir own;
        QFile store(own.filePath("prices.sqlite"));
        QVERIFY(store.open(QIODevice::WriteOnly | QIODevice::Unbuffered) &&
                store.write(QByteArray(4096, 'x')) > 0);
        QString said;
        const auto loadAnswering = [&](QMessageBox::StandardButton answer) {
            QTimer::singleShot(0, this, [&, answer] {
                auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
                said = box->text();
                if (answer == QMessageBox::Retry) {
                    store.remove();
                }
                box->button(answer)->click();
            });
            return ui::loadReferenceDataOrAsk({own.path().toStdString(), {}}).has_value();
        };
        QVERIFY(!loadAnswering(QMessageBox::Close));
        QVERIFY(said.contains("damaged"));
        QVERIFY(loadAnswering(QMessageBox::Retry));
    }

    void aDownloadCanBeCancelled() {
        QTest::failOnWarning(QRegularExpression("[Tt]imer"));
        LoopbackServer server({});
        press("downloadPrices");
        photograph("download");
        find<QLineEdit>("downloadAddress")->setText(server.address().c_str());
        find<QLineEdit>("downloadProxy")->setText("none");
        QTest::mouseClick(find<QPushButton>("startDownload"), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(server.targets().size(), 1, 60000);
        press("cancelTask");
        QVERIFY(text("problem").startsWith("Cancelled"));
    }

    void theMainWindowFollowsAChange() {
        ui::MainWindow main(pricing::loadReferenceData().value());
        main.show();
        main.findChild<QAction*>("prices")->trigger();
        window_.reset(main.findChild<ui::PricesWindow*>());
        settle();
        find<QTabBar>("priceTabs")->setCurrentIndex(1);
        find<QLineEdit>("discountPercent")->setText("10");
        press("setDiscount");
        press("applyChange");
        window_.reset();
        QTRY_VERIFY_WITH_TIMEOUT(main.findChild<QLabel*>("priceStatus")->text().contains("discount-"), 60000);
    }

    void startsAmongThePricesAndChangesTabsByKey() {
        window_->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(window_.get()));
        QCOMPARE(QApplication::focusWidget(), find<QLineEdit>("priceSearch"));
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_3, Qt::ControlModifier);
        const auto* tabs = window_->findChild<QTabBar*>();
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "History");
    }
};

STOKER_TEST(PricesWindowTest)

} // namespace stoker::test

#include "prices_window_test.moc"
