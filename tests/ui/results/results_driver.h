#pragma once

#include "core/report/document/report_file.h"
#include "tests/ui/window_driver.h"
#include "ui/shell/result_pane.h"

#include <QComboBox>
#include <QPushButton>
#include <QTabBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QTest>

namespace stoker::test {

/// The window, with the ways to work its results.
class ResultsDriver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    QTemporaryDir folder;

    /// The JSON may use single quotes, since moc cannot read raw strings.
    void openJson(QByteArray json) { openText(folder.filePath("job.stoker"), json.replace('\'', '"')); }

    void awaitResults() {
        constexpr int patienceInMilliseconds = 300'000;
        settle();
        QVERIFY(QTest::qWaitFor([this] { return !window.results().isBusy(); }, patienceInMilliseconds));
        settle();
    }

    /// Does not wait for the study's answer.
    void beginStudy(const QString& name) {
        window.results().showTab("what-if");
        auto* studies = find<QTabBar>("studies");
        for (int index = 0; index < studies->count(); ++index) {
            if (studies->tabData(index) == name) {
                studies->setCurrentIndex(index);
            }
        }
    }

    void showStudy(const QString& name) {
        beginStudy(name);
        awaitResults();
    }

    [[nodiscard]] QPoint centreOfCell(const QString& table, int row, int section) const {
        const auto* view = find<QTableView>(table);
        return view->visualRect(view->model()->index(row, section)).center();
    }

    void clickCell(const QString& table, int row, int section) {
        QTest::mouseClick(find<QTableView>(table)->viewport(), Qt::LeftButton, {},
                          centreOfCell(table, row, section));
        settle();
    }

    /// Writes the full edition through the dialog, and returns its path.
    QString exportPdf() {
        fileAnswer = folder.filePath("report.pdf");
        trigger("exportReport");
        find<QComboBox>("export.format")->setCurrentIndex(static_cast<int>(report::ReportFormat::Pdf));
        find<QPushButton>("export.start")->click();
        constexpr int patience = 300'000;
        return QTest::qWaitFor([&] { return QFile::exists(fileAnswer); }, patience) ? fileAnswer : QString();
    }

    void tickRankingRow(int row) {
        showRanking();
        clickCell("ranking", row, find<QTableView>("ranking")->model()->columnCount() - 1);
    }

    [[nodiscard]] const training::Advice& advice() { return *window.workbench().advice(); }
};

} // namespace stoker::test
