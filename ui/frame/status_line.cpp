#include "ui/frame/status_line.h"

#include "core/base/format.h"
#include "ui/inputs/focus_help.h"
#include "ui/state/workbench.h"
#include "ui/text.h"

namespace stoker {

StatusLine::StatusLine(const Workbench& workbench, const QWidget* inputs)
    : workbench_(&workbench), prices_(new Label({}, TextStyle::Small, Tone::Muted)),
      progress_(new Label({}, TextStyle::Small, Tone::Muted)) {
    Label* help = makeFocusHelp(inputs, Label::Overflow::Elide);
    help->setObjectName("inputHelp");
    help->setTone(Tone::Plain);
    help->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    prices_->setObjectName("priceStatus");
    prices_->setContentsMargins(0, 0, cardPadding, 0);
    progress_->setObjectName("progress");
    setSizeGripEnabled(false);
    setContentsMargins(cardGap + 2, 0, cardPadding, 0);
    addPermanentWidget(prices_);
    addPermanentWidget(help, 1);
    addPermanentWidget(progress_);
    connect(&workbench, &Workbench::statusChanged, this, &StatusLine::refresh);
}

void StatusLine::refresh() {
    const auto advice = workbench_->advice();
    const PriceBook& prices = workbench_->knowledge().prices;
    const QString version = toQt(advice ? advice->priceVersion : prices.version());
    const QString date = toQt(advice ? advice->pricesAsOf : prices.asOf());
    const auto isNegotiated = [](const Option& option) {
        return std::ranges::any_of(option.cost.lines, &CostLine::negotiated);
    };
    const bool negotiated = advice && std::ranges::any_of(advice->options, isNegotiated);
    prices_->setText(tr("Prices: %1, as of %2").arg(version, date) +
                     (negotiated ? tr(" · includes negotiated prices") : "") +
                     (advice ? " · " + toQt(advice->job.region) : ""));

    if (workbench_->isComputing()) {
        progress_->setText(tr("Updating…"));
    } else if (workbench_->isCurrent()) {
        progress_->setText(tr("%1 layouts compared")
                               .arg(toQt(formatWhole(static_cast<double>(advice->candidatesEvaluated)))));
    } else {
        progress_->setText(tr("An input needs correcting"));
    }
}

} // namespace stoker
