#include "ui/what_if/growing_sweep.h"

#include "ui/text.h"

#include <QStringList>

namespace stoker {

GrowingSweep::GrowingSweep(std::vector<Axis> axes) : sweep{.axes = std::move(axes)} {
    std::size_t cells = 1;
    for (const Axis& axis : sweep.axes) {
        cells *= axis.values.size();
    }
    sweep.cells.resize(cells);
    known.resize(cells);
}

void GrowingSweep::take(std::size_t cell, const Result<Outcome>& outcome) {
    sweep.cells.at(cell) = outcome;
    known.at(cell) = true;
}

QString GrowingSweep::phraseAt(std::size_t cell) const {
    QStringList parts;
    for (const Variation& variation : sweep.variationsAt(cell)) {
        parts << toQt(phraseInput(*variation.input, variation.value));
    }
    return parts.join(", ");
}

} // namespace stoker
