#pragma once

#include "ui/theme/theme.h"

#include <QHash>
#include <QLabel>

class QToolButton;

namespace stoker::ui {

/// Always plain text, so that nothing a user typed is read as markup.
class Label : public QLabel {
public:
    enum class Overflow : std::uint8_t { Grow, Wrap, Elide };

    explicit Label(const QString& text = {}, TextStyle style = TextStyle::Body,
                   report::Tone tone = report::Tone::Plain, Overflow overflow = Overflow::Grow);

    void setTone(report::Tone tone);
    /// Takes no room while the text is empty.
    void setTextOrHide(const QString& text);

    // For these three, QLabel would typeset wrapping text a dozen times, which is most of a repaint. Layouts
    // go by the height for its width, so its hints can be estimates.
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;
    [[nodiscard]] int heightForWidth(int width) const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// What decides the height, beside the width.
    struct Typesetting {
        QString text;
        QFont font;
        QMargins margins;
        QSize least;
        bool operator==(const Typesetting&) const = default;
    };

    Overflow overflow_;
    mutable Typesetting measured_;
    mutable QHash<int, int> heightsByWidth_;
    QString wholeTextTip_; ///< Any other tooltip was set from outside, and stays.
};

/// A label that wraps and can be selected for copying.
Label* makeParagraph(const QString& text = {}, TextStyle style = TextStyle::Body,
                     report::Tone tone = report::Tone::Plain);
/// A button that looks like a link.
QToolButton* makeLink(const QString& text, const QString& objectName);

/// Sets a property that the style sheet selects on, and restyles the widget if it changed.
void setStyleProperty(QWidget* widget, const char* name, const QVariant& value);
/// Removes all of a layout's widgets. They are deleted later, so one of them may be the caller.
void clearLayout(QLayout* layout);

} // namespace stoker::ui
