#include "ui/widgets/dialog.h"

#include "ui/widgets/page_parts.h"
#include "ui/widgets/tab_order.h"

#include <QFileDialog>

namespace stoker::ui {

Dialog::Dialog(const QString& name, const QString& title, QWidget* parent) : QDialog(parent) {
    setObjectName(name);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
}

QDialogButtonBox* Dialog::makeButtons(QPushButton* accepting) {
    // A button must be in the dialog when it is made the default, or Cancel takes that role once it is
    // passed.
    auto* buttons =
        new QDialogButtonBox(accepting != nullptr ? QDialogButtonBox::Cancel : QDialogButtonBox::Close, this);
    if (accepting != nullptr) {
        buttons->addButton(accepting, QDialogButtonBox::AcceptRole);
        accepting->setAutoDefault(true);
        accepting->setDefault(true);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return buttons;
}

QDialogButtonBox* Dialog::holdForReading(QWidget* content, QSize size) {
    QDialogButtonBox* buttons = makeButtons();
    buttons->setContentsMargins(cardPadding, cardGap, cardPadding, cardGap);
    columnIn(this, {content, buttons}, 0);
    resize(size.boundedTo(parentWidget()->window()->size()));
    return buttons;
}

void Dialog::setVisible(bool visible) {
    if (visible && focusWidget() == nullptr) {
        const QWidgetList stops = tabStopsOf(this);
        const auto first = std::ranges::find_if(stops, [this](const QWidget* stop) {
            return stop->isEnabled() && stop->isVisibleTo(this) && !stop->inherits("QScrollArea");
        });
        if (first != stops.end() && !(*first)->inherits("QPushButton")) {
            (*first)->setFocus(Qt::TabFocusReason);
        }
    }
    QDialog::setVisible(visible);
}

QString askForFileToSave(QWidget* parent, const QString& title, const QString& suggestion) {
    const QString ending = QFileInfo(suggestion).suffix();
    QFileDialog dialog(parent, title, suggestion, QString("%1 (*.%2)").arg(ending.toUpper(), ending));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace stoker::ui
