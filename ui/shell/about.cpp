#include "ui/shell/about.h"

#include "core/catalog/price_book.h"
#include "ui/theme/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog.h"

#include <QGridLayout>

namespace stoker::ui {

void showAbout(const PriceBook& prices, QWidget* parent) {
    auto* dialog = new Dialog("aboutStoker", QObject::tr("About Stoker"), parent);

    auto* icon = new Label;
    icon->setPixmap(QIcon(":/icons/stoker.svg").pixmap(QSize(64, 64), parent->devicePixelRatio()));
    Label* details = makeParagraph(
        QObject::tr(
            "Prices: %1, as of %2. Times and costs are estimates, not a quote.\n\n"
            "Free software under the GNU General Public License, version 3, with no warranty. It runs "
            "on Qt %3.")
            .arg(toQt(prices.version()), toQt(prices.asOf()), qVersion()),
        TextStyle::Small, report::Tone::Muted);
    details->setObjectName("about.details");
    details->setFixedWidth(54 * gridStep);

    auto* grid = new QGridLayout(dialog);
    grid->setSizeConstraint(QLayout::SetFixedSize);
    grid->setContentsMargins(3 * gridStep, 3 * gridStep, 3 * gridStep, cardPadding);
    grid->setHorizontalSpacing(3 * gridStep);
    grid->setVerticalSpacing(cardGap);
    grid->addWidget(icon, 0, 0, 3, 1, Qt::AlignTop);
    grid->addWidget(makeParagraph("Stoker " STOKER_VERSION, TextStyle::Headline), 0, 1);
    grid->addWidget(makeParagraph(QObject::tr("Plans and audits the storage for GPU training and serving.")),
                    1, 1);
    grid->addWidget(details, 2, 1);
    grid->addWidget(dialog->makeButtons(), 3, 1);
    dialog->open();
}

} // namespace stoker::ui
