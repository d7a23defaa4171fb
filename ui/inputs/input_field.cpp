#include "ui/inputs/input_field.h"

#include "ui/inputs/editors.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QMenu>

namespace stoker {
namespace {

constexpr int fieldLabelWidth = 132;

} // namespace

InputField::InputField(const Input& input, const Knowledge& knowledge)
    : input_(&input), message_(makeParagraph({}, TextStyle::Small, Tone::Bad)) {
    if (fieldChoices(input, knowledge).empty()) {
        editor_ = text_ = new TextEditor;
        connect(text_, &TextEditor::typed, this, &InputField::read);
        connect(text_, &TextEditor::abandoned, this, &InputField::abandonText);
        connect(text_, &TextEditor::editingFinished, this, &InputField::editingFinished);
        if (input.kind == InputKind::Choices) {
            connect(text_->addAction(QIcon(":/icons/chevron-down.svg"), QLineEdit::TrailingPosition),
                    &QAction::triggered, this, &InputField::pickFromList);
        }
    } else {
        editor_ = choice_ = new ChoiceEditor;
        offerChoices(knowledge);
        connect(choice_, &ChoiceEditor::chosen, this, &InputField::choose);
    }
    editor_->setObjectName(toQt(input.key));
    editor_->setAccessibleName(toQt(input.label));
    message_->setObjectName(toQt(input.key) + ".problem");

    auto* label = new Label(toQt(input.label), TextStyle::Body, Tone::Muted, Label::Overflow::Wrap);
    label->setFixedWidth(fieldLabelWidth);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(gridStep / 2);
    grid->addWidget(label, 0, 0);
    grid->addWidget(editor_, 0, 1);
    grid->addWidget(message_, 1, 0, 1, 2);
    message_->hide();
}

void InputField::offerChoices(const Knowledge& knowledge) {
    if (choice_ != nullptr) {
        choice_->setChoices(fieldChoices(*input_, knowledge));
        abandonText();
    }
}

void InputField::pickFromList() {
    const auto* list = entered_ ? std::get_if<std::vector<std::string>>(&*entered_) : nullptr;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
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

void InputField::choose(const QString& text) {
    read(text);
    abandonText();
    emit editingFinished();
}

void InputField::read(const QString& text) {
    std::optional<Value> value;
    if (!text.trimmed().isEmpty()) {
        auto parsed = parseInput(*input_, text.trimmed().toStdString());
        if (!parsed) {
            setTypo(parsed.error());
            return;
        }
        value = std::move(*parsed);
    }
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
    const QString text = entered_ ? toQt(inputText(*input_, *entered_)) : QString();
    if (text_ != nullptr) {
        text_->setEntered(text);
    } else {
        choice_->setEntered(text);
    }
    setTypo(std::nullopt);
}

void InputField::flush() {
    if (text_ != nullptr) {
        text_->flush();
    }
}

void InputField::showStandIn(const StandIn& standIn) {
    if (text_ != nullptr) {
        text_->setStandIn(standIn);
    } else {
        choice_->setStandIn(standIn);
    }
    QString help = toQt(input_->help);
    if (!entered_ && !standIn.tag.isEmpty()) {
        help += "\n\n" + tr("%1: %2. %3").arg(capitalised(standIn.tag), standIn.text, standIn.why);
    }
    editor_->setAccessibleDescription(help);
    setToolTip(plainToolTip(help));
}

void InputField::showProblem(const std::optional<Error>& problem) {
    const std::optional<Error>& shown = typo_ ? typo_ : problem;
    message_->setTextOrHide(shown ? problemText(*shown) : QString());
    setStyleProperty(editor_, "invalid", shown.has_value());
}

} // namespace stoker
