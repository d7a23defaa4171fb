#pragma once

#include <QDialog>

class QLineEdit;

namespace stoker {

class Label;
class OptionBox;
class Workbench;

/// Freezes an option in the document, as one step of undo.
class SignOffDialog : public QDialog {
    Q_OBJECT

public:
    SignOffDialog(Workbench& workbench, QWidget* parent);

    void accept() override;

private:
    void refresh();

    Workbench* workbench_;
    OptionBox* option_;
    QLineEdit* by_;
    QLineEdit* note_;
    Label* figures_;
    Label* caveat_;
    QPushButton* approve_ = nullptr;
};

} // namespace stoker
