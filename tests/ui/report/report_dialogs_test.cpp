#include "core/report/document/report_file.h"
#include "core/report/training/periods.h"
#include "pricing/store/price_store.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"
#include "tests/ui/report/pdf_reading.h"
#include "tests/ui/window_driver.h"
#include "ui/report/prompts.h"
#include "ui/report/report_commands.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QAbstractScrollArea>
#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTabWidget>
#include <QTemporaryDir>

namespace stoker {

class ReportDialogsTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 300'000;

    /// The commands in a bare window.
    struct Desk {
        QTemporaryDir folder;
        QString answer;
        ui::Workbench workbench{test::bundledReferenceData()};
        QWidget window;
        ui::ReportCommands* commands = new ui::ReportCommands(workbench, &window);

        Desk() {
            commands->makeBanner()->setParent(&window);
            commands->prompts().reportToSave = [this](QWidget*, const QString&) { return answer; };
            commands->prompts().scenarioToCompare = [this](QWidget*, const QString&) { return answer; };
            window.resize(1000, 800);
            workbench.document().replace(test::parsed(
                "{'name': '<b>x</b>', 'dataset': {'size': '1 TB', 'file_size': '100 MB'},"
                " 'compute': {'gpu': 'H100', 'gpus': 8}, 'training': {'profile': 'resnet50', 'epochs': 30},"
                " 'goal': {'services': ['s3']}, 'layouts': [{'id': 'mine', 'storage': {'service': "
                "'efs'}}]}"));
            settle();
        }

        void settle() const {
            QVERIFY(QTest::qWaitFor([this] { return !workbench.isComputing(); }, patience));
        }
        template <typename Control>
        [[nodiscard]] Control& find(const QString& name) const {
            const auto found = window.findChildren<Control*>(name);
            if (found.isEmpty()) {
                throw std::logic_error("No such control: " + name.toStdString());
            }
            return *found.last();
        }
        void run(const QString& command) const { find<QAction>(command).trigger(); }
        void enter(std::string_view key, const Value& value) {
            Scenario scenario = workbench.document().scenario();
            scenario.values.set(key, value);
            workbench.document().edit(scenario, "edit");
        }
        /// Waits until a label within that widget has the words.
        [[nodiscard]] bool comesToSay(const QString& name, const QString& words) const {
            return QTest::qWaitFor(
                [&] {
                    return std::ranges::any_of(
                        find<QWidget>(name).findChildren<QLabel*>(),
                        [&](const QLabel* label) { return label->text().contains(words); });
                },
                patience / 10);
        }
        [[nodiscard]] QString selectedTotal() const {
            return test::dollarsAndCents(workbench.selectedOption()->cost.totals->total.dollars());
        }
    };

private slots:
    void exportsTheSelectedOptionToTheCent() {
        Desk desk;
        desk.workbench.selectOption("mine");
        desk.run("exportReport");
        desk.find<QComboBox>("export.format").setCurrentIndex(static_cast<int>(report::ReportFormat::Pdf));
        desk.find<QLineEdit>("export.author").setText("Zoë");
        desk.answer = desk.folder.filePath("x.pdf");
        desk.find<QPushButton>("export.start").click();
        QVERIFY(desk.comesToSay("export", "Written to"));
        const QString first = test::pdfPages(desk.answer).first();
        const report::PeriodCosts shown = *report::periodCosts(desk.workbench.selectedOption()->cost);
        QVERIFY(first.contains("Zoë") && first.contains("This report describes option"));
        QVERIFY(first.contains(desk.selectedTotal()) &&
                first.contains(test::dollarsAndCents(shown.year.dollars())));
    }

    void anOutdatedResultIsNeverExported() {
        Desk desk;
        desk.run("exportReport");
        desk.find<QComboBox>("export.format")
            .setCurrentIndex(static_cast<int>(report::ReportFormat::Markdown));
        desk.answer = desk.folder.filePath("x.md");
        auto& start = desk.find<QPushButton>("export.start");
        desk.enter("training.epochs", 60.0);
        QVERIFY(!start.isEnabled());
        desk.find<QDialog>("export").accept();
        desk.settle();
        QVERIFY(!QFile::exists(desk.answer));
        start.click();
        QVERIFY(desk.comesToSay("export", "Written to"));
        QVERIFY(test::bytesOf(desk.answer).contains(desk.selectedTotal().mid(1).toUtf8()));
        desk.enter("compute.gpu", std::string("none such"));
        desk.settle();
        QVERIFY(!start.isEnabled() && !desk.commands->exportReport()->isEnabled());
    }

    void aCancelledExportWritesNothing() {
        Desk desk;
        const QString path = desk.folder.filePath("x.md");
        ui::Workbench& workbench = desk.workbench;
        QVERIFY(!report::writeReport({workbench.document().scenario(), *workbench.advice(),
                                      workbench.referenceData().catalog, workbench.referenceData().prices},
                                     {path.toStdString(), report::ReportFormat::Markdown},
                                     {.cancelled = [] { return true; }}));
        QVERIFY(!QFile::exists(path));
    }

    void aFailureStaysInTheDialog() {
        Desk desk;
        desk.run("exportReport");
        desk.find<QComboBox>("export.format").setCurrentIndex(static_cast<int>(report::ReportFormat::Xlsx));
        desk.answer = test::writtenTo(desk.folder.filePath("file"), "") + "/x.xlsx";
        desk.find<QPushButton>("export.start").click();
        QVERIFY(desk.comesToSay("export", "x.xlsx: "));
        QVERIFY(desk.find<QPushButton>("export.start").isEnabled());
    }

    void aSignOffShowsItsFiguresWhateverHappensLater() {
        Desk desk;
        const QString approved = desk.selectedTotal();
        QVERIFY(desk.find<QWidget>("signedOff").isHidden() && !desk.find<QAction>("reprice").isEnabled());
        desk.run("signOff");
        desk.find<QLineEdit>("signOff.by").setText("<i>Zoë</i>");
        desk.find<QPushButton>("signOff.approve").click();
        QVERIFY(desk.comesToSay("signedOff", "It still costs the same."));
        QVERIFY(desk.comesToSay("signedOff", "<i>Zoë</i>") && desk.workbench.document().isModified());

        pricing::ReferenceData dearer = desk.workbench.referenceData();
        std::vector<Price> prices(dearer.prices.all().begin(), dearer.prices.all().end());
        for (Price& price : prices) {
            price.usd += Money::fromDollars(price.item == "p5.48xlarge" ? 100 : 0);
        }
        dearer.prices = {"dearer", "2026-12-01", prices};
        const QString rise =
            test::dollarsAndCents(100 * (desk.workbench.selectedOption()->figures.run / units::hour));
        desk.workbench.setReferenceData(dearer);
        desk.run("reprice");
        QVERIFY(desk.comesToSay("repricing.difference", rise + " more, all of it from prices. "));

        desk.enter("region", std::string("nowhere"));
        QVERIFY(desk.comesToSay("signedOff", "cannot be repriced") && desk.comesToSay("signedOff", approved));
        QVERIFY(desk.comesToSay("repricing.approved", approved));
        desk.run("withdrawSignOff");
        QVERIFY(desk.find<QWidget>("signedOff").isHidden());
        desk.workbench.document().history().undo();
        QVERIFY(desk.comesToSay("signedOff", approved));
    }

    void negotiatedRatesAreSignedOffOnlyWhenTicked() {
        Desk desk;
        desk.workbench.selectOption("mine"); // At half the price, another option could lead.
        const QString listTotal = desk.selectedTotal();
        const auto list = test::listPrices().all();
        desk.workbench.setReferenceData(
            pricing::referenceDataOf(
                {"half",
                 {.listPrices = {list.begin(), list.end()}, .negotiated = {.percentOff = {{"all", 50}}}}})
                .value());
        desk.settle();
        const std::string& frozen = desk.workbench.document().scenario().signOff;
        desk.run("signOff");
        QVERIFY(desk.comesToSay("signOffDialog", listTotal + " at list prices"));
        if (qEnvironmentVariableIsSet("STOKER_PICTURES")) {
            desk.find<QDialog>("signOffDialog")
                .grab()
                .save(qEnvironmentVariable("STOKER_PICTURES") + "/sign-off-at-list.png");
        }
        desk.find<QPushButton>("signOff.approve").click();
        QVERIFY(desk.comesToSay("signedOff", "at list prices.\nIt still costs the same."));
        QVERIFY(!test::mentions(frozen, "\"negotiated\":true"));

        desk.run("signOff");
        desk.find<QCheckBox>("signOff.withNegotiated").click();
        QVERIFY(desk.comesToSay("signOffDialog", desk.selectedTotal() + " for"));
        desk.find<QPushButton>("signOff.approve").click();
        QVERIFY(test::mentions(frozen, "\"negotiated\":true"));
    }

    // Set STOKER_PICTURES to a folder to keep a picture of each.
    void theDialogsFitInBothThemes() {
        const QString pictures = qEnvironmentVariable("STOKER_PICTURES");
        for (const ui::Theme theme : {ui::Theme::Dark, ui::Theme::Light}) {
            ui::applyTheme(theme);
            Desk desk;
            const auto check = [&](QDialog& dialog, const QString& name) {
                for (int round = 0; round < 10; ++round) { // A new size climbs one layout a round.
                    QCoreApplication::processEvents();
                }
                QVERIFY(pictures.isEmpty() ||
                        dialog.grab().save(pictures + '/' + name + '-' + ui::toQt(nameOf(theme)) + ".png"));
                QVERIFY2(dialog.height() >= dialog.heightForWidth(dialog.width()), qPrintable(name));
                for (const auto* area : dialog.findChildren<QAbstractScrollArea*>()) {
                    QVERIFY2(!area->isVisible() || area->horizontalScrollBar()->maximum() == 0,
                             qPrintable(name));
                }
            };
            desk.run("exportReport");
            desk.find<QComboBox>("export.format")
                .setCurrentIndex(static_cast<int>(report::ReportFormat::Pdf));
            check(desk.find<QDialog>("export"), "export");
            desk.find<QDialog>("export").reject();
            desk.run("signOff");
            check(desk.find<QDialog>("signOffDialog"), "sign-off");
            desk.find<QPushButton>("signOff.approve").click();
            desk.enter("training.epochs", 60.0);
            desk.run("reprice");
            QVERIFY(desk.comesToSay("repricing.difference", "from the workload"));
            auto& repricing = desk.find<QDialog>("repricing");
            check(repricing, "changed");
            repricing.findChild<QTabWidget*>()->setCurrentIndex(1);
            check(repricing, "approved");
        }
    }

    void comparesWithAFile() {
        Desk desk;
        desk.answer = desk.folder.filePath("earlier.stoker");
        QVERIFY(desk.workbench.document().saveAs(desk.answer));
        desk.enter("training.epochs", 60.0);
        desk.run("compare");
        desk.settle();
        QVERIFY(desk.comesToSay("comparison", "The second costs " + desk.selectedTotal()));
        desk.find<QDialog>("comparison").reject();
        test::writtenTo(desk.answer, "{\"epochs\": 3}");
        desk.run("compare");
        QVERIFY(desk.comesToSay("comparison", "earlier.stoker: epochs"));
    }
};

STOKER_TEST(ReportDialogsTest)

} // namespace stoker

#include "report_dialogs_test.moc"
