#pragma once

#include "core/advice/advice.h"

#include <QWidget>

#include <vector>

class QVBoxLayout;

namespace stoker {

class FigureTable;
class Label;
class TileRow;
class Workbench;

/// One tab of the results. The pane around it scrolls it, dims it while it is outdated, and calls `present`
/// only while it is in view. To add one, derive from this and add a line to `makeResultTabs`.
class ResultPage : public QWidget {
    Q_OBJECT

public:
    explicit ResultPage(Workbench& workbench);

    /// `selected` is one of the advice's options. Neither is to be kept beyond the call.
    virtual void present(const Advice& advice, const Option& selected) = 0;
    /// Whether work of the page's own is still to change what it shows.
    [[nodiscard]] virtual bool isBusy() const { return false; }

protected:
    [[nodiscard]] Workbench& workbench() const { return *workbench_; }
    /// For the page's cards, from the top.
    [[nodiscard]] QVBoxLayout* column() const { return column_; }

    void scrollTo(QWidget* part) const;
    /// Starts the page with a sentence, and a muted line under it.
    void addAnswer(const QString& name);
    void setAnswer(const QString& headline, const QString& subline);
    /// A row of tiles that explain themselves.
    [[nodiscard]] TileRow* makeTiles();
    /// Lets the figures of all the page's tables explain themselves too.
    void explainTables();

private:
    Workbench* workbench_;
    QVBoxLayout* column_;
    Label* answer_ = nullptr;
    Label* underAnswer_ = nullptr;
};

struct ResultTab {
    QString id; ///< As `stoker --tab` takes it.
    QString title;
    ResultPage* page;
};

/// Every tab, in order. The caller owns the pages.
std::vector<ResultTab> makeResultTabs(Workbench& workbench);

} // namespace stoker
