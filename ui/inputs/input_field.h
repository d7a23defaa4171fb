#pragma once

#include "ui/inputs/input_wording.h"

#include <QWidget>

namespace stoker {

class ChoiceEditor;
class Label;
class TextEditor;

/// One input of the form: its label, its editor (whose object name is the key) and what is wrong with it.
class InputField : public QWidget {
    Q_OBJECT

public:
    InputField(const Input& input, const Knowledge& knowledge);

    [[nodiscard]] const Input& input() const { return *input_; }
    /// Empty while the input is left to be assumed.
    [[nodiscard]] const std::optional<Value>& entered() const { return entered_; }
    /// Why the text in the field could not be read.
    [[nodiscard]] const std::optional<Error>& typo() const { return typo_; }

    void offerChoices(const Knowledge& knowledge);
    /// Text that already means `value` is left as typed, and so is a typo while the value stays the same.
    void showEntered(const Value* value);
    void showStandIn(const StandIn& standIn);
    /// Marks the field if it has a typo or `problem` is about it.
    void showProblem(const std::optional<Error>& problem);
    /// Goes back to the entered value.
    void abandonText();
    void flush();

signals:
    void edited();
    void editingFinished();
    void typoChanged();

private:
    /// For a list of choices: a menu that ticks them on and off.
    void pickFromList();
    void choose(const QString& text);
    void read(const QString& text);
    void setTypo(std::optional<Error> typo);

    const Input* input_;
    TextEditor* text_ = nullptr; ///< One of these two is `editor_`.
    ChoiceEditor* choice_ = nullptr;
    QWidget* editor_;
    Label* message_;
    std::optional<Value> entered_;
    std::optional<Error> typo_;
};

} // namespace stoker
