#include "core/advice/advise.h"
#include "tests/support/test.h"
#include "tests/ui/window_driver.h"
#include "ui/results/result_pane.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <QLineEdit>
#include <QRandomGenerator>
#include <QTemporaryDir>

namespace stoker {

class RandomUseTest : public QObject {
    Q_OBJECT

    QRandomGenerator random_{7};

    QString anyOf(const QStringList& texts) { return texts.at(random_.bounded(texts.size())); }

    /// Good, bad and empty text, with no wait for the answer.
    void typeSomething(test::WindowDriver& ui) {
        const QList<std::pair<QString, QStringList>> texts{
            {"dataset.size", {"1 GB", "300 GB", "5 PB", "12"}},
            {"dataset.file_size", {"2 KB", "140 MB ± 60 MB", "1000 x 5 KB; 30 files in 90 GB", "big"}},
            {"compute.gpus", {"1", "12", "4096", "0", ""}},
            {"training.epochs", {"0.1", "3", "1e5", ""}},
            {"checkpoint.size", {"40 GB", ""}},
            {"goal.deadline", {"1 s", "30 days", ""}}};
        const auto& [key, choices] = texts.at(random_.bounded(texts.size()));
        auto* editor = ui.find<QLineEdit>(key);
        editor->selectAll();
        editor->insert(anyOf(choices));
        QTest::keyClick(editor, Qt::Key_Return);
    }

private slots:
    void theWindowEndsWithTheAnswerForTheSavedFile() {
        test::WindowDriver ui;
        for (int round = 0; round < 12; ++round) {
            for (int edit = 0; edit < 4; ++edit) {
                typeSomething(ui);
            }
            ui.trigger(anyOf({"undo", "redo"}));
            ui.window.results().showTab(anyOf(ui.window.results().tabIds()));
            ui.window.repaint();
        }
        for (auto* editor : ui.window.findChildren<QLineEdit*>()) {
            QTest::keyClick(editor, Qt::Key_Escape);
        }
        ui.type("dataset.file_size", "1 MB");
        ui.type("dataset.size", "40 GB");
        ui.window.results().showTab("advice");
        const QTemporaryDir folder;
        ui.fileAnswer = folder.filePath("random.stoker");
        ui.trigger("save");

        Document saved;
        QVERIFY(saved.open(ui.fileAnswer));
        const Knowledge& knowledge = test::bundledKnowledge();
        const Advice advice = advise(saved.scenario(), knowledge.catalog, knowledge.prices).value();
        QVERIFY(ui.window.workbench().isCurrent());
        QCOMPARE(ui.label("headline"), toQt(advice.headline));
        QCOMPARE(ui.label("totalCost"), totalText(advice.options.front()));
    }
};

STOKER_TEST(RandomUseTest)

} // namespace stoker

#include "random_use_test.moc"
