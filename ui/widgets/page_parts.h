#pragma once

#include "ui/widgets/card.h"

#include <QLineEdit>
#include <QPushButton>

#include <functional>

// The few controls that the pages of dialogs are made of.
namespace stoker {

QPushButton* makeButton(const QString& objectName, const QString& text, const std::function<void()>& pressed);
QLineEdit* makeField(const QString& objectName, const QString& placeholder);
/// A card that a scrolling table or list fills.
Card* makeFilledCard(const QString& title, QWidget* view);
/// The widgets side by side. A null one is a gap that takes the spare room.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets);
/// A page's column, with the window's spacing.
QVBoxLayout* columnIn(QWidget* page);

} // namespace stoker
