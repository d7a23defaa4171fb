#include "ui/training/inputs/input_field.h"

#include "core/scenario/inputs/stepping.h"
#include "ui/theme/text.h"
#include "ui/training/inputs/drag_label.h"
#include "ui/training/inputs/editors.h"

#include <QGridLayout>
#include <QMenu>

namespace stoker::ui {
namespace {

constexpr int fieldLabelWidth = 132;

template <typename Amount>
bool isLessAs(const Value& a, const Value& b) {
    return std::holds_alternative<Amount>(a) && std::holds_alternative<Amount>(b) &&
           std::get<Amount>(a) < std::get<Amount>(b);
}

bool isLessAmount(const Value& a, const Value& b) {
    return isLessAs<double>(a, b) || isLessAs<Bytes>(a, b) || isLessAs<ByteRate>(a, b);
}

/// `from` need not be one of the amounts.
Value steppedAmong(const std::vector<Value>& amounts, const Value& from, int steps) {
    const auto origin = steps > 0
                            ? std::ranges::upper_bound(amounts, from, isLessAmount) - amounts.begin() - 1
                            : std::ranges::lower_bound(amounts, from, isLessAmount) - amounts.begin();
    return amounts.at(std::clamp<std::ptrdiff_t>(origin + steps, 0, std::ssize(amounts) - 1));
}

QMenu* makeFieldMenu(QWidget* field) {
    auto* menu = new QMenu(field);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

} // namespace

InputField::InputField(const Input& input, const QString& name, const std::vector<FieldChoice>& choices)
    : input_(&input), label_(new DragLabel(inputLabel(input))),
      message_(makeParagraph({}, TextStyle::Small, report::Tone::Bad)) {
    if (choices.empty()) {
        makeTextEditor();
        followDrags();
    } else {
        editor_ = choice_ = new ChoiceEditor;
        offerChoices(choices);
        connect(choice_, &ChoiceEditor::chosen, this, &InputField::choose);
    }
    editor_->setObjectName(name);
    editor_->setAccessibleName(inputLabel(input));
    message_->setObjectName(name + ".problem");
    label_->setObjectName(name + ".label");
    label_->setFixedWidth(fieldLabelWidth);
    label_->setBuddy(editor_);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(gridStep / 2);
    grid->addWidget(label_, 0, 0);
    grid->addWidget(editor_, 0, 1);
    grid->addWidget(message_, 1, 0, 1, 2);
    message_->hide();
}

void InputField::makeTextEditor() {
    editor_ = text_ = new TextEditor;
    connect(text_, &TextEditor::typed, this, &InputField::read);
    connect(text_, &TextEditor::abandoned, this, &InputField::abandonText);
    connect(text_, &TextEditor::editingFinished, this, &InputField::editingFinished);
    connect(text_, &TextEditor::stepped, this, [this](int steps) { step(inForce(), steps); });
    if (input_->kind == InputKind::Choices) {
        connect(addButton(QIcon(":/icons/list.svg"), tr("Choose from a list")), &QAction::triggered, this,
                &InputField::pickFromList);
    }
}

void InputField::followDrags() {
    connect(label_, &DragLabel::dragStarted, this, [this] {
        flush();
        draggedFrom_ = inForce();
        enteredBeforeDrag_ = entered_;
        emit editingFinished();
        emit draggingChanged(true);
    });
    connect(label_, &DragLabel::dragged, this, [this](int steps) {
        if (steps != 0) {
            step(draggedFrom_, steps);
            return;
        }
        entered_ = enteredBeforeDrag_;
        emit edited();
        abandonText();
    });
    connect(label_, &DragLabel::dragEnded, this, [this] {
        emit draggingChanged(false);
        emit editingFinished();
    });
}

QAction* InputField::addButton(const QIcon& icon, const QString& text) {
    QAction* button = text_->addAction(icon, QLineEdit::TrailingPosition);
    button->setText(text);
    return button;
}

void InputField::offerChoices(const std::vector<FieldChoice>& choices) {
    if (choice_ != nullptr) {
        choice_->setChoices(choices);
        abandonText();
    }
}

void InputField::requireChoice() {
    choice_->require();
}

void InputField::offerAmounts(std::vector<Value> amounts) {
    amounts_ = std::move(amounts);
    if (amountsButton_ == nullptr && !amounts_.empty()) {
        amountsButton_ = addButton(QIcon(":/icons/list.svg"), tr("Values that can be ordered"));
        connect(amountsButton_, &QAction::triggered, this, &InputField::pickAmount);
    }
    if (amountsButton_ != nullptr) {
        amountsButton_->setVisible(!amounts_.empty());
    }
}

void InputField::pickFromList() {
    const auto* list = entered_ ? std::get_if<std::vector<std::string>>(&*entered_) : nullptr;
    QMenu* menu = makeFieldMenu(this);
    for (const Choice& choice : input_->choices) {
        QAction* action = menu->addAction(plainMenuText(readableValue(*input_, std::string(choice.value))));
        action->setData(toQt(choice.value));
        action->setCheckable(true);
        action->setChecked(list != nullptr && std::ranges::count(*list, choice.value) > 0);
    }
    connect(menu, &QMenu::triggered, this, [this, menu] {
        QStringList ticked;
        for (const QAction* action : menu->actions()) {
            if (action->isChecked()) {
                ticked << action->data().toString();
            }
        }
        choose(ticked.join(", "));
    });
    menu->popup(editor_->mapToGlobal(editor_->rect().bottomLeft()));
}

void InputField::pickAmount() {
    QMenu* menu = makeFieldMenu(this);
    menu->setMinimumWidth(editor_->width());
    for (const Value& amount : amounts_) {
        const QString text = fieldText(*input_, amount);
        QAction* action = menu->addAction(text, this, [this, text] { choose(text); });
        if (amount == inForce()) {
            menu->setActiveAction(action);
        }
    }
    menu->popup(editor_->mapToGlobal(editor_->rect().bottomLeft()));
}

void InputField::choose(const QString& text) {
    read(text);
    abandonText();
    emit editingFinished();
}

void InputField::read(const QString& text) {
    if (text.trimmed().isEmpty()) {
        enter(std::nullopt);
    } else if (entered_ && text == fieldText(*input_, *entered_)) {
        setTypo(std::nullopt); // It may be a summary, which cannot be read back.
    } else if (auto parsed = parseInput(*input_, withShownUnit(*input_, text))) {
        enter(std::move(*parsed));
    } else {
        setTypo(parsed.error());
    }
}

void InputField::step(const std::optional<Value>& from, int steps) {
    if (from && canStep(*input_)) {
        enter(amounts_.empty() ? steppedValue(*input_, *from, steps) : steppedAmong(amounts_, *from, steps));
        abandonText();
    }
}

void InputField::enter(std::optional<Value> value) {
    if (value != entered_) {
        entered_ = std::move(value);
        emit edited();
    }
    setTypo(std::nullopt);
}

void InputField::setTypo(std::optional<Error> typo) {
    if (typo || typo_) {
        typo_ = std::move(typo);
        editor_->setProperty("typo", typo_.has_value());
        emit typoChanged();
    }
}

void InputField::showEntered(const Value* value) {
    auto entered = value != nullptr ? std::optional(*value) : std::nullopt;
    if (entered != entered_) {
        entered_ = std::move(entered);
        abandonText();
    }
}

void InputField::abandonText() {
    if (text_ != nullptr) {
        text_->setEntered(entered_ ? fieldText(*input_, *entered_) : QString());
    } else {
        choice_->setEntered(entered_ ? choiceFor(*input_, *entered_) : FieldChoice());
    }
    setTypo(std::nullopt);
}

void InputField::flush() {
    if (text_ != nullptr) {
        text_->flush();
    }
}

void InputField::showPlaceholder(const Placeholder& placeholder) {
    assumed_ = placeholder.value;
    if (text_ != nullptr) {
        text_->setPlaceholder(placeholder);
    } else {
        choice_->setPlaceholder(placeholder);
    }
    const bool steps =
        canStep(*input_) && inForce() && !std::holds_alternative<std::vector<SizeBin>>(*inForce());
    label_->setDraggable(steps);

    QString help = inputHelp(*input_);
    if (!entered_ && placeholder.value) {
        help +=
            "\n\n" +
            tr("%1: %2. %3").arg(capitalised(placeholder.tag), placeholder.text, placeholder.why).trimmed();
    }
    editor_->setAccessibleDescription(help);
    setToolTip(plainToolTip(steps ? help + "\n\n" + tr("Drag the label, or press Up and Down.") : help));
}

void InputField::showProblem(const std::optional<Error>& problem) {
    const std::optional<Error>& shown = typo_ ? typo_ : problem;
    message_->setTextOrHide(shown ? problemText(*shown) : QString());
    setStyleProperty(editor_, "invalid", shown.has_value());
}

} // namespace stoker::ui
