#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace stoker::ui {

/// A dialog that is deleted when it closes.
class Dialog : public QDialog {
public:
    Dialog(const QString& name, const QString& title, QWidget* parent);

    /// Cancel and `accepting`, which is the default; or with none, only Close.
    QDialogButtonBox* makeButtons(QPushButton* accepting = nullptr);
    /// Fills the dialog with `content` over a row of buttons, in as much of `size` as its parent has room
    /// for.
    QDialogButtonBox* holdForReading(QWidget* content, QSize size);

    /// Unless a control has been given the focus, it starts in the first of the form.
    void setVisible(bool visible) override;
};

/// Offers only files with the ending of `suggestion`. Empty if the user cancels.
QString askForFileToSave(QWidget* parent, const QString& title, const QString& suggestion);

} // namespace stoker::ui
