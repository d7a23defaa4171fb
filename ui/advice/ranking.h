#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/card.h"

class QComboBox;
class QLineEdit;
class QToolButton;

namespace stoker {

class SideBySide;
class FigureTable;
class Workbench;

/// The options in a table to sort and filter, and why each lost.
class Ranking : public Card {
    Q_OBJECT

public:
    /// The options that are ticked go into `comparison`.
    Ranking(Workbench& workbench, SideBySide& comparison);
    void present(const Advice& advice, const Option& selected);

private:
    void addFilters();
    void addFooter();
    void presentAgain();
    [[nodiscard]] bool isFiltered() const;
    [[nodiscard]] bool passesFilter(const Option& option) const;
    void useSelectedAsToday();
    void useSelectedAsOwn();
    void enableEdits();

    Workbench* workbench_;
    SideBySide* comparison_;
    FigureTable* table_;
    QLineEdit* search_;
    QComboBox* kind_;
    Label* verdict_;
    QToolButton* useAsOwn_;
    QToolButton* useAsToday_;
    QToolButton* showAll_;
};

} // namespace stoker
