#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/card.h"

class QToolButton;

namespace stoker {

class FigureTable;
class Workbench;

/// The few options that stay in view, in their order: the best, the user's own and the selected one.
std::vector<const Option*> leadingOptions(const Advice& advice, const Option& selected);

/// The options side by side, and under them why the selected one lost.
class Ranking : public Card {
    Q_OBJECT

public:
    explicit Ranking(Workbench& workbench);
    void present(const Advice& advice, const Option& selected);

private:
    void useSelectedAsToday();
    void enableUseAsToday();

    Workbench* workbench_;
    FigureTable* table_;
    Label* verdict_;
    QToolButton* useAsToday_;
    QToolButton* showAll_;
};

} // namespace stoker
