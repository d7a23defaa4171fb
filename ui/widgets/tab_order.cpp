#include "ui/widgets/tab_order.h"

#include <QLayout>
#include <QScrollArea>
#include <QSplitter>

namespace stoker::ui {
namespace {

void collectTabStops(QWidget* widget, QWidgetList& stops);

void collectTabStops(const QLayout* layout, QWidgetList& stops) {
    for (int index = 0; layout != nullptr && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        item->widget() != nullptr ? collectTabStops(item->widget(), stops)
                                  : collectTabStops(item->layout(), stops);
    }
}

void collectTabStops(QWidget* widget, QWidgetList& stops) {
    const bool isStop = (widget->focusPolicy() & Qt::TabFocus) != 0;
    if (isStop) {
        stops << widget;
    }
    if (const auto* area = qobject_cast<QScrollArea*>(widget); area != nullptr && area->widget() != nullptr) {
        collectTabStops(area->widget(), stops);
    } else if (const auto* splitter = qobject_cast<QSplitter*>(widget)) {
        for (int index = 0; index < splitter->count(); ++index) {
            collectTabStops(splitter->widget(index), stops);
        }
    } else if (!isStop) {
        collectTabStops(widget->layout(), stops);
    }
}

} // namespace

QWidgetList tabStopsOf(const QWidget* form) {
    QWidgetList stops;
    collectTabStops(form->layout(), stops);
    return stops;
}

void tabInReadingOrder(const QWidget* form) {
    const QWidgetList stops = tabStopsOf(form);
    for (qsizetype index = 1; index < stops.size(); ++index) {
        QWidget::setTabOrder(stops[index - 1], stops[index]);
    }
}

} // namespace stoker::ui
