#include "ui/training/inputs/editors.h"

#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QListView>
#include <QStandardItemModel>
#include <QStylePainter>

#include <chrono>

namespace stoker::ui {
namespace {

/// Long enough that "20 TB" is not judged at "2", short enough to feel live.
constexpr std::chrono::milliseconds typingPause{300};
constexpr int editorIndent = gridStep + 1;
constexpr int arrowRoom = 3 * gridStep;

void paintEditorText(QPainter& painter, const QRect& room, const QString& text, report::Tone tone) {
    painter.setPen(colourOf(tone));
    painter.drawText(room, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
}

/// The tag is left out where the value needs its room.
void paintPlaceholder(QPainter& painter, const QRect& room, const Placeholder& placeholder) {
    paintEditorText(painter, room, placeholder.text, report::Tone::Muted);
    const int free = room.width() - painter.fontMetrics().horizontalAdvance(placeholder.text) - gridStep / 2;
    QFont small = fontOf(TextStyle::Small);
    small.setPixelSize(small.pixelSize() - 1);
    small.setItalic(true);
    painter.setFont(small);
    if (painter.fontMetrics().horizontalAdvance(placeholder.tag) <= free) {
        painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, placeholder.tag);
    }
}

bool opensList(const QKeyEvent& event) {
    return event.key() == Qt::Key_F4 ||
           (event.key() == Qt::Key_Down && event.modifiers().testFlag(Qt::AltModifier));
}

int stepsOf(const QKeyEvent& event) {
    constexpr int page = 10; // A factor of ten.
    switch (event.key()) {
    case Qt::Key_Up:
        return 1;
    case Qt::Key_Down:
        return -1;
    case Qt::Key_PageUp:
        return page;
    case Qt::Key_PageDown:
        return -page;
    default:
        return 0;
    }
}

} // namespace

TextEditor::TextEditor() {
    pause_.setSingleShot(true);
    pause_.setInterval(typingPause);
    connect(this, &QLineEdit::textEdited, &pause_, qOverload<>(&QTimer::start));
    connect(this, &QLineEdit::editingFinished, this, &TextEditor::flush);
    connect(this, &QLineEdit::textChanged, this,
            [this] { setStyleProperty(this, "assumed", text().isEmpty()); });
    connect(&pause_, &QTimer::timeout, this, [this] { emit typed(text()); });
    setProperty("assumed", true);
}

void TextEditor::setPlaceholder(const Placeholder& placeholder) {
    placeholder_ = placeholder;
    update();
}

void TextEditor::setEntered(const QString& text) {
    pause_.stop();
    if (text != this->text()) {
        setText(text);
        setCursorPosition(hasFocus() ? static_cast<int>(text.size()) : 0);
    }
}

void TextEditor::flush() {
    if (pause_.isActive()) {
        pause_.stop();
        emit typed(text());
    }
}

bool TextEditor::holdsUnacceptedText() const {
    return hasPendingText() || property("typo").toBool();
}

bool TextEditor::event(QEvent* event) {
    // Undo and Redo belong to the document, unless there is text that it has not taken.
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
        event->setAccepted(holdsUnacceptedText());
        return true;
    }
    // On X11, a field would take shortcuts of the window's as keys of Emacs's.
    if (key != nullptr && key->modifiers() == Qt::ControlModifier &&
        (key->key() == Qt::Key_E || key->key() == Qt::Key_D)) {
        event->ignore();
        return true;
    }
    return QLineEdit::event(event);
}

void TextEditor::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel) || event->matches(QKeySequence::Undo)) {
        // With nothing to drop, Escape is for the dialog around the field.
        event->setAccepted(holdsUnacceptedText());
        emit abandoned();
    } else if (opensList(*event) && button() != nullptr) {
        button()->trigger();
    } else if (const int steps = stepsOf(*event); steps != 0) {
        flush();
        emit stepped(steps);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

QAction* TextEditor::button() const {
    QAction* first = actions().value(0);
    return first != nullptr && first->isVisible() ? first : nullptr;
}

void TextEditor::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (text().isEmpty()) {
        QPainter painter(this);
        paintPlaceholder(
            painter,
            rect().adjusted(editorIndent, 0, button() == nullptr ? -editorIndent : -arrowRoom - gridStep, 0),
            placeholder_);
    }
}

ChoiceEditor::ChoiceEditor() {
    setMinimumContentsLength(0);
    connect(this, &QComboBox::activated, this, [this] { emit chosen(currentData().toString()); });
}

void ChoiceEditor::setChoices(const std::vector<FieldChoice>& choices) {
    clear();
    addItem(tr("Leave it to Stoker"), QString());
    for (const FieldChoice& choice : choices) {
        addItem(choice.label, choice.text);
    }
    offered_ = count();
    if (required_) {
        require();
    }
}

void ChoiceEditor::require() {
    required_ = true;
    qobject_cast<QStandardItemModel*>(model())->item(0)->setEnabled(false); // The keys pass over it.
    qobject_cast<QListView*>(view())->setRowHidden(0, true);
}

void ChoiceEditor::setPlaceholder(const Placeholder& placeholder) {
    placeholder_ = placeholder;
    update();
}

void ChoiceEditor::setEntered(const FieldChoice& choice) {
    const QString& text = choice.text;
    removeItem(offered_);
    if (!text.isEmpty() && findData(text) < 0) {
        addItem(choice.label, text);
    }
    setCurrentIndex(text.isEmpty() ? 0 : findData(text));
    setStyleProperty(this, "assumed", text.isEmpty());
}

void ChoiceEditor::keyPressEvent(QKeyEvent* event) {
    if (!required_ && (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace)) {
        emit chosen({});
    } else {
        QComboBox::keyPressEvent(event);
    }
}

void ChoiceEditor::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    const QRect room = rect().adjusted(editorIndent, 0, -arrowRoom, 0);
    if (currentIndex() == 0) {
        paintPlaceholder(painter, room, placeholder_);
        return;
    }
    // "p5.48xlarge (8 × H100)" does without its brackets rather than be cut short.
    const bool fits = fontMetrics().horizontalAdvance(currentText()) <= room.width();
    paintEditorText(painter, room, fits ? currentText() : currentText().section(" (", 0, 0),
                    report::Tone::Plain);
}

} // namespace stoker::ui
