#pragma once

#include "core/advice/outcome.h"
#include "core/analysis/what_if/baseline.h"
#include "core/analysis/what_if/effort.h"
#include "ui/state/errand.h"

#include <QTimer>
#include <QWidget>

class QProgressBar;
class QToolButton;
class QVBoxLayout;

namespace stoker {

class Label;
class Workbench;

/// One question of the What if tab. It works only while it is in view, off the UI thread, and forgets its
/// answer the moment that the scenario or the prices change.
class Study : public QWidget {
    Q_OBJECT

public:
    /// `name` starts the object names of its controls.
    Study(Workbench& workbench, const QString& name, QString question);

    [[nodiscard]] bool isBusy() const;
    /// Draws what is known so far, which may be nothing.
    virtual void draw() = 0;

protected:
    /// Runs on another thread, so it touches the study only through `Line::deliver`.
    using Work = std::function<void(const Baseline&, const Effort&, const Errand::Line&)>;

    /// Reads the controls, and says what to work out.
    virtual Result<Work> plan(const Baseline& baseline) = 0;
    virtual void forget() = 0;

    /// Drops the answer and works it out again, as after a change of a control.
    void renew();
    /// Soon, and once for many calls.
    void drawSoon();
    void setAnswer(const QString& headline, const QString& subline);
    /// Ends the work with this in place of an answer.
    void fail(const Error& error);
    /// Shows a link that makes `scenario` the document's, less the layouts that its `outcome` found unfit.
    void offer(const QString& value, Scenario scenario, const Outcome& outcome);
    void withdrawOffer();

    /// What the answer rests on. Null while there is none.
    [[nodiscard]] const Baseline* baseline() const;
    /// For a chart that has nothing to show yet.
    [[nodiscard]] QString notice() const;
    [[nodiscard]] Workbench& workbench() const { return *workbench_; }
    [[nodiscard]] QVBoxLayout* column() const { return column_; }
    /// Above the answer.
    void addControl(QWidget* control);

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class State : std::uint8_t { Due, Running, Done, Cancelled, Failed };
    struct Ground;

    void buildHead();
    void startIfDue();
    void start();
    void enter(State state);

    Workbench* workbench_;
    QString question_;
    State state_ = State::Due;
    std::shared_ptr<const Ground> ground_;
    Scenario offered_;
    QVBoxLayout* column_;
    QVBoxLayout* controls_;
    Label* headline_;
    Label* subline_;
    QProgressBar* progress_;
    QToolButton* stopOrGo_;
    QToolButton* offer_;
    QTimer calm_;
    QTimer redraw_;
    Errand errand_;
};

} // namespace stoker
