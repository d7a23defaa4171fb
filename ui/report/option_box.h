#pragma once

#include "ui/widgets/eliding_combo_box.h"

namespace stoker::inline evaluation {
struct CommonOption;
} // namespace stoker::inline evaluation

namespace stoker::ui {

class Workbench;

/// Lists the options of the workbench's advice, starting on the selected one.
class OptionBox : public ElidingComboBox {
    Q_OBJECT

public:
    OptionBox(const Workbench& workbench, const QString& objectName);

    /// Null unless the advice answers the present inputs.
    [[nodiscard]] const CommonOption* currentOption() const;

private:
    void fill();

    const Workbench* workbench_;
};

/// Why there is no result to act on; empty if there is one.
QString whyNotCurrent(const Workbench& workbench);

} // namespace stoker::ui
