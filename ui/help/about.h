#pragma once

class QWidget;

namespace stoker {

class PriceBook;

void showAbout(const PriceBook& prices, QWidget* parent);

} // namespace stoker
