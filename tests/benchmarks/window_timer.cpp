// Edits an example through the real window, and prints for each edit the tab in view and the milliseconds
// from the key to the repainted result. Usage: window_timer EXAMPLE EDITS
// With a file in place of the number, it opens the example, shows each tab and audits the file, and prints
// the milliseconds for which each of these kept the window from answering at most.

#include "core/providers/providers.h"
#include "core/scenario/examples.h"
#include "ui/audit/audit_window.h"
#include "ui/shell/main_window.h"
#include "ui/shell/result_pane.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QKeyEvent>
#include <QTextStream>
#include <QTimer>

namespace stoker {
namespace {

/// Counts the events by which a change travels through the layouts to the screen.
class DrawingCounter : public QObject {
public:
    /// Handles events until a round of them has neither laid out nor painted.
    void finishDrawing() const {
        for (int before = -1; before != count_;) {
            before = count_;
            QApplication::processEvents();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const QEvent::Type type = event->type();
        count_ +=
            type == QEvent::LayoutRequest || type == QEvent::UpdateRequest || type == QEvent::Paint ? 1 : 0;
        return false;
    }

private:
    int count_ = 0;
};

void awaitRepaintedResult(ui::MainWindow& window, DrawingCounter& drawing) {
    while (window.workbench().isComputing()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    drawing.finishDrawing();
}

int timeEdits(const Example& example, int edits) {
    ui::applyTheme(ui::Theme::Light);
    ui::MainWindow window(pricing::loadReferenceData().value());
    DrawingCounter drawing;
    qApp->installEventFilter(&drawing);
    window.resize(1440, 900);
    window.files().openExample(example);
    window.show();

    // Each input in turn goes some steps down and back up, and then the next tab comes into view.
    constexpr int stepsEachWay = 4;
    const QStringList inputs{"dataset.size", "compute.gpus", "training.epochs"};
    const QStringList tabs = window.results().tabIds();
    QTextStream out(stdout);
    for (int edit = 0; edit < edits; ++edit) {
        const int round = edit / (2 * stepsEachWay);
        const QString& tab = tabs.at(round % tabs.size());
        window.results().showTab(tab);
        auto* field = window.findChild<QWidget*>(inputs.at(round % inputs.size()));
        field->setFocus();
        awaitRepaintedResult(window, drawing);

        const auto before = window.workbench().advice();
        QKeyEvent key(QEvent::KeyPress, edit / stepsEachWay % 2 == 0 ? Qt::Key_Down : Qt::Key_Up, {});
        QElapsedTimer clock;
        clock.start();
        QApplication::sendEvent(field, &key);
        awaitRepaintedResult(window, drawing);
        const double milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
        if (!window.workbench().isCurrent() || window.workbench().advice() == before) {
            qCritical("Edit %d, of %s, brought no new result.", edit, qPrintable(field->objectName()));
            return 2;
        }
        window.workbench().document().endMerging(); // The worst case for memory: a step of undo for each.
        out << tab << ' ' << milliseconds << Qt::endl;
    }
    return 0;
}

/// The longest time between two ticks of a timer, while the window does something to its end.
double longestPauseIn(const std::function<void()>& begin, const std::function<bool()>& isBusy) {
    QElapsedTimer clock;
    qint64 longest = 0;
    QTimer ticks;
    ticks.callOnTimeout([&] { longest = std::max(longest, clock.restart()); });
    clock.start();
    ticks.start(1);
    begin();
    constexpr int roundsOfLayout = 20;
    for (int idle = 0; idle < roundsOfLayout; idle = isBusy() ? 0 : idle + 1) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return static_cast<double>(longest);
}

int timePauses(const Example& example, const QString& bill) {
    ui::applyTheme(ui::Theme::Light);
    ui::MainWindow window(pricing::loadReferenceData().value());
    window.resize(1440, 900);
    window.show();
    QTextStream out(stdout);
    const auto isComputing = [&] { return window.workbench().isComputing() || window.results().isBusy(); };
    out << "opening " << longestPauseIn([&] { window.files().openExample(example); }, isComputing)
        << Qt::endl;
    for (const QString& tab : window.results().tabIds(example.kind)) {
        out << tab << ' ' << longestPauseIn([&] { window.results().showTab(tab); }, isComputing) << Qt::endl;
    }
    ui::AuditWindow& audit = window.openAudit();
    out << "audit " << longestPauseIn([&] { audit.addPaths({bill}); }, [&] { return audit.isBusy(); })
        << Qt::endl;
    return window.workbench().isCurrent() && audit.shown() != nullptr ? 0 : 2;
}

} // namespace
} // namespace stoker

int main(int argc, char** argv) {
    stoker::installProviders();
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const stoker::Example* example = stoker::findExample(arguments.value(1).toStdString());
    if (example != nullptr && QFile::exists(arguments.value(2))) {
        return stoker::timePauses(*example, arguments.value(2));
    }
    if (example == nullptr || arguments.value(2).toInt() < 1) {
        qCritical("Usage: window_timer EXAMPLE EDITS|FILE");
        return 2;
    }
    return stoker::timeEdits(*example, arguments.value(2).toInt());
}
