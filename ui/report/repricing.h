#pragma once

#include "core/analysis/sign_off/comparison.h"
#include "ui/state/latest_task.h"

#include <QObject>

namespace stoker {

class Workbench;

/// Follows the document's sign-off, and reprices it whenever there is a new result.
class Repricing : public QObject {
    Q_OBJECT

public:
    explicit Repricing(Workbench& workbench);

    /// Empty if the scenario is not signed off. Known at once, and whether or not the inputs have an answer.
    [[nodiscard]] const std::optional<Result<SignOff>>& signOff() const { return signOff_; }
    /// Empty unless it is of the present inputs and prices.
    [[nodiscard]] const std::optional<Result<Comparison>>& comparison() const { return comparison_; }

signals:
    void changed();

private:
    void follow();

    Workbench* workbench_;
    std::string signOffText_;
    std::optional<Result<SignOff>> signOff_;
    std::optional<Result<Comparison>> comparison_;
    std::uint64_t round_ = 0;
    LatestTask task_;
};

} // namespace stoker
