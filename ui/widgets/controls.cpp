#include "ui/widgets/controls.h"

#include "ui/theme/text.h"

#include <QEvent>
#include <QKeyEvent>
#include <QLayout>
#include <QPainter>
#include <QStyle>
#include <QTextDocument>
#include <QToolButton>

#include <memory>

namespace stoker::ui {
namespace {

/// Return follows a link, as it does on the web.
class Link : public QToolButton {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
            QToolButton::keyPressEvent(event);
        } else if (menu() != nullptr) {
            showMenu();
        } else {
            click();
        }
    }
};

/// As QLabel sets it.
int heightOfText(const QString& text, const QFont& font, int width) {
    QTextDocument document(text);
    document.setLayoutEnabled(false);
    document.setDocumentMargin(0);
    document.setDefaultFont(font);
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WordWrap);
    document.setDefaultTextOption(wrapping);
    document.setTextWidth(std::max(0, width));
    document.setLayoutEnabled(true);
    return qCeil(document.size().height());
}

} // namespace

Label::Label(const QString& text, TextStyle style, report::Tone tone, Overflow overflow)
    : overflow_(overflow) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(fontOf(style));
    setWordWrap(overflow == Overflow::Wrap);
    setProperty("tone", toQt(nameOf(tone)));
}

void Label::setTone(report::Tone tone) {
    setStyleProperty(this, "tone", toQt(nameOf(tone)));
}

void Label::setTextOrHide(const QString& text) {
    setText(text);
    setHidden(text.isEmpty());
}

QSize Label::sizeHint() const {
    if (overflow_ != Overflow::Wrap) {
        return QLabel::sizeHint();
    }
    constexpr qsizetype usualLine = 60;
    const auto letters = static_cast<int>(std::min(usualLine, text().size()));
    const auto lines = static_cast<int>(text().size() / usualLine + 1);
    return QSize(letters * fontMetrics().averageCharWidth(), lines * fontMetrics().height())
        .grownBy(contentsMargins());
}

QSize Label::minimumSizeHint() const {
    if (overflow_ == Overflow::Wrap) {
        return QSize(0, fontMetrics().height()).grownBy(contentsMargins());
    }
    const QSize whole = QLabel::minimumSizeHint();
    return overflow_ == Overflow::Grow ? whole : QSize(0, whole.height());
}

int Label::heightForWidth(int width) const {
    if (overflow_ != Overflow::Wrap) {
        return QLabel::heightForWidth(width);
    }
    constexpr qsizetype mostRemembered = 16; // Dragging the window's edge asks for every width.
    if (Typesetting now{text(), font(), contentsMargins(), minimumSize()};
        now != measured_ || heightsByWidth_.size() > mostRemembered) {
        measured_ = std::move(now);
        heightsByWidth_.clear();
    }
    if (!heightsByWidth_.contains(width)) {
        const QMargins& margins = measured_.margins;
        const int typeset = heightOfText(text(), font(), width - margins.left() - margins.right());
        heightsByWidth_.insert(width, std::max(minimumHeight(), typeset + margins.top() + margins.bottom()));
    }
    return heightsByWidth_.value(width);
}

bool Label::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && overflow_ == Overflow::Elide && toolTip() == wholeTextTip_) {
        wholeTextTip_ = sizeHint().width() > width() ? plainToolTip(text()) : QString();
        setToolTip(wholeTextTip_);
    }
    return QLabel::event(event);
}

void Label::paintEvent(QPaintEvent* event) {
    if (overflow_ != Overflow::Elide) {
        QLabel::paintEvent(event);
        return;
    }
    QPainter painter(this);
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width() + 1));
}

Label* makeParagraph(const QString& text, TextStyle style, report::Tone tone) {
    auto* label = new Label(text, style, tone, Label::Overflow::Wrap);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QToolButton* makeLink(const QString& text, const QString& objectName) {
    auto* link = new Link;
    link->setText(text);
    link->setObjectName(objectName);
    link->setProperty("link", true);
    link->setCursor(Qt::PointingHandCursor);
    return link;
}

void setStyleProperty(QWidget* widget, const char* name, const QVariant& value) {
    if (widget->property(name) != value) {
        widget->setProperty(name, value);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

void clearLayout(QLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->setParent(nullptr);
            widget->deleteLater();
        }
    }
}

} // namespace stoker::ui
