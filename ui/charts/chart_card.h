#pragma once

#include "ui/charts/chart_export.h"
#include "ui/widgets/card.h"

class QMenu;

namespace stoker {

class Workbench;

/// A chart under its title, with a menu that copies or saves it while it answers the inputs.
class ChartCard : public Card {
    Q_OBJECT

public:
    ChartCard(const QString& title, ChartView* chart, Workbench& workbench);

    /// Puts a control or a note between the title and the menu.
    void addToHeading(QWidget* widget);

    /// Gives a path to save to, or none if the user cancels. Tests put in an answer of their own.
    std::function<QString(const QString& suggestion, const QString& filter)> askForFile;

private:
    void addCommands();
    [[nodiscard]] bool isExportable() const;
    [[nodiscard]] QString pictureTitle() const;
    void copy(ChartFormat format);
    void save(ChartFormat format);
    void confirm(const QString& words);

    ChartView* chart_;
    Workbench* workbench_;
    QMenu* menu_;
    QToolButton* menuButton_;
    Label* failure_;
};

} // namespace stoker
