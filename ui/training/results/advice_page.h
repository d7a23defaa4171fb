#pragma once

#include "ui/results/line_card.h"
#include "ui/results/result_page.h"

class QScrollBar;

namespace stoker::ui {

class FindingsCard;
class Ranking;
class RuledOutCard;

/// The answer first: what to build, why, what it costs and what could go wrong. Then the choices that differ.
class AdvicePage : public ResultPage {
    Q_OBJECT

public:
    explicit AdvicePage(Workbench& workbench);
    void present(AnyAdvice advice, const CommonOption& selected) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void presentLayout(const training::Advice& advice, const training::Option& selected);
    [[nodiscard]] QScrollBar* scrollBar() const;
    void presentRisks(const training::Advice& advice, const training::Option& selected);
    void presentWork(const Job& job, const training::Option& selected);

    LineCard* questions_;
    Label* headline_;
    Label* subline_;
    BlockPage* figures_;
    LineCard* risks_;
    QToolButton* findingsLink_;
    Ranking* ranking_;
    LineCard* levers_;
    BlockPage* charts_;
    LineCard* work_;
    FindingsCard* findings_;
    RuledOutCard* ruledOut_;
};

} // namespace stoker::ui
