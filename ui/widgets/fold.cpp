#include "ui/widgets/fold.h"

#include "ui/widgets/controls.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

namespace stoker::ui {
namespace {

class FoldHeading : public QAbstractButton {
public:
    explicit FoldHeading(const QString& title) {
        setText(title);
        setCheckable(true);
        setFont(fontOf(TextStyle::Strong));
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed); // The summary can be cut short.
        setFixedHeight(3 * gridStep);
    }

    [[nodiscard]] int titleEnd() const { return indent + fontMetrics().horizontalAdvance(text()); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (hasFocus()) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(colourOf(report::Tone::Accent));
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        }
        (isChecked() ? open_ : shut_).paint(&painter, QRect(-1, 0, 12, height()));
        painter.setPen(colourOf(hasFocus() ? report::Tone::Accent : report::Tone::Plain));
        painter.drawText(rect().adjusted(indent, 0, 0, 0), Qt::AlignVCenter, text());
    }

private:
    static constexpr int indent = 2 * gridStep;
    // Made once, because every new icon adds its own picture to Qt's cache.
    QIcon open_{":/icons/chevron-down.svg"};
    QIcon shut_{":/icons/chevron-right.svg"};
};

} // namespace

Fold::Fold(const QString& title, const QString& objectName)
    : summary_(new Label({}, TextStyle::Body, report::Tone::Muted, Label::Overflow::Elide)) {
    auto* heading = new FoldHeading(title);
    heading_ = heading;
    heading->setObjectName(objectName);
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* headingRow = new QHBoxLayout(heading);
    headingRow->setContentsMargins(heading->titleEnd() + cardGap, 0, 0, 0);
    headingRow->addWidget(summary_);

    auto* content = new QWidget;
    body_ = new QVBoxLayout(content);
    body_->setContentsMargins(0, gridStep / 2, 0, gridStep);
    body_->setSpacing(6);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(heading);
    column->addWidget(content);
    content->hide();
    connect(heading, &QAbstractButton::toggled, content, &QWidget::setVisible);
    connect(heading, &QAbstractButton::toggled, summary_, &QWidget::setHidden);
}

void Fold::setSummary(const QString& summary) {
    summary_->setText(summary);
    heading_->setAccessibleDescription(summary);
}

void Fold::open() {
    heading_->setChecked(true);
}

} // namespace stoker::ui
