#pragma once

#include "ui/inputs/input_wording.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

// The two controls of the form. Both show a stand-in, in a dashed frame, while nothing is entered.
namespace stoker {

class TextEditor : public QLineEdit {
    Q_OBJECT

public:
    TextEditor();

    void setStandIn(const StandIn& standIn);
    /// Replaces whatever was typed.
    void setEntered(const QString& text);
    /// Announces at once what is waiting for a pause in the typing.
    void flush();
    [[nodiscard]] bool hasPendingText() const { return pause_.isActive(); }

signals:
    void typed(const QString& text);
    /// The user pressed Escape, or Undo on text that is marked as bad.
    void abandoned();
    /// By the arrow and page keys; up is positive.
    void stepped(int steps);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool holdsUnacceptedText() const;
    /// The button inside the field, if it shows one.
    [[nodiscard]] QAction* button() const;

    StandIn standIn_;
    QTimer pause_;
};

/// Its first item stands for "not entered".
class ChoiceEditor : public QComboBox {
    Q_OBJECT

public:
    ChoiceEditor();

    void setChoices(const std::vector<FieldChoice>& choices);
    void setStandIn(const StandIn& standIn);
    /// One that is not on offer, from a file, is added so that it can be seen. With no text, none is entered.
    void setEntered(const FieldChoice& choice);
    /// Takes "not entered" off the list.
    void require();
    void showPopup() override;

signals:
    /// Empty for the first item.
    void chosen(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    StandIn standIn_;
    int offered_ = 0;
    bool required_ = false;
};

} // namespace stoker
