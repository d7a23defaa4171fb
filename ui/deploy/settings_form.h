#pragma once

#include "core/deploy/deployment.h"
#include "ui/widgets/card.h"

#include <map>

class QGridLayout;
class QLineEdit;

namespace stoker {

class Fold;

/// The ids and names that the user may enter. It shows only those that the selected option uses.
class SettingsForm : public Card {
    Q_OBJECT

public:
    SettingsForm();

    /// Without what has been refused.
    [[nodiscard]] const Entries& entries() const { return entries_; }
    [[nodiscard]] bool hasProblem() const { return !problem_->text().isEmpty(); }
    void present(const std::vector<Setting>& settings);

signals:
    void changed();

private:
    struct Field {
        QWidget* box = nullptr;
        QLineEdit* edit = nullptr;
        QString problem;
    };
    Field makeField(const DeployInput& input);
    void enter(const DeployInput& input, const QString& text);

    Entries entries_;
    Fold* fold_;
    QGridLayout* grid_;
    Label* problem_;
    std::map<const DeployInput*, Field> fields_;
    std::vector<const DeployInput*> shown_;
};

} // namespace stoker
