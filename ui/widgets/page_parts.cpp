#include "ui/widgets/page_parts.h"

namespace stoker {

QPushButton* makeButton(const QString& objectName, const QString& text,
                        const std::function<void()>& pressed) {
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, [pressed] { pressed(); });
    return button;
}

QLineEdit* makeField(const QString& objectName, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(objectName);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    return field;
}

Card* makeFilledCard(const QString& title, QWidget* view) {
    Card* card = makeTableCard(title, view);
    card->body()->setStretchFactor(view, 1000);
    return card;
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout;
    row->setSpacing(gridStep);
    for (QWidget* widget : widgets) {
        if (widget == nullptr) {
            row->addStretch(1);
        } else {
            row->addWidget(widget);
        }
    }
    return row;
}

QVBoxLayout* columnIn(QWidget* page) {
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(cardGap);
    return column;
}

} // namespace stoker
