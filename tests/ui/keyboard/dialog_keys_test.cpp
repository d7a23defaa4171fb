#include "tests/support/test.h"
#include "tests/ui/results/results_driver.h"

#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QTableView>

namespace stoker {

class DialogKeysTest : public QObject {
    Q_OBJECT

    static QDialog* openedBy(test::ResultsDriver& driver, const QString& action) {
        driver.awaitResults();
        driver.trigger(action);
        return driver.window.findChild<QDialog*>();
    }

private slots:
    void aDialogStartsInAFieldAndReturnAcceptsItAfterARoundOfTabs_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("action");
        QTest::addColumn<QString>("typed");
        QTest::newRow("sign off") << "new" << "signOff" << "Some One";
        QTest::newRow("calibrate a job") << "new" << "calibrate" << "40 min";
        QTest::newRow("calibrate a load") << "newServing" << "calibrate" << "50 s";
        QTest::newRow("add a layout for serving") << "newServing" << "addLayout" << "mine";
    }
    void aDialogStartsInAFieldAndReturnAcceptsItAfterARoundOfTabs() {
        QFETCH(const QString, kind);
        QFETCH(const QString, action);
        QFETCH(const QString, typed);
        test::ResultsDriver driver;
        driver.trigger(kind);
        const Scenario before = driver.scenario();
        QDialog* dialog = openedBy(driver, action);
        dialog->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(dialog));
        auto* field = qobject_cast<QLineEdit*>(dialog->focusWidget());
        QVERIFY(field != nullptr);
        constexpr int mostStops = 50;
        for (int stop = 0; stop < mostStops && (stop == 0 || dialog->focusWidget() != field); ++stop) {
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Tab);
        }
        QCOMPARE(dialog->focusWidget(), field);
        field->selectAll();
        QTest::keyClicks(field, typed);
        driver.settle();
        QTest::keyClick(field, Qt::Key_Return);
        driver.settle();
        QVERIFY(driver.scenario() != before);
    }

    void theFocusStaysAmongTheInputsWhenTheKindChanges() {
        test::ResultsDriver driver;
        driver.trigger("new");
        driver.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&driver.window));
        driver.find<QLineEdit>("dataset.size")->setFocus();
        driver.trigger("newServing");
        const QWidget* focused = QApplication::focusWidget();
        QVERIFY(focused->isVisible() && (focused->inherits("QLineEdit") || focused->inherits("QComboBox")));
    }

    void aRowAddedByItsShortcutIsTheOnlyOneSelected() {
        test::ResultsDriver driver;
        driver.trigger("newPlatform");
        driver.press(Qt::CTRL | Qt::Key_D);
        driver.press(Qt::CTRL | Qt::Key_D);
        const QModelIndexList selected =
            driver.find<QTableView>("entries.datasets")->selectionModel()->selectedIndexes();
        QCOMPARE(selected.size(), 1);
        QCOMPARE(selected.front().row(), 2);
    }
};

STOKER_TEST(DialogKeysTest)

} // namespace stoker

#include "dialog_keys_test.moc"
