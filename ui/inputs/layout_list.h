#pragma once

#include "ui/widgets/fold.h"

namespace stoker {

class Workbench;

/// The user's own layouts, each of which can be removed.
class LayoutList : public Fold {
    Q_OBJECT

public:
    explicit LayoutList(Workbench& workbench);

private:
    void refresh();
    void showProblem();
    QWidget* makeEntry(std::size_t index);

    Workbench* workbench_;
    QVBoxLayout* entries_;
    Label* message_;
};

} // namespace stoker
