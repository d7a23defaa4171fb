#include "ui/report/sign_off_dialog.h"

#include "core/analysis/sign_off/sign_off.h"
#include "core/base/format.h"
#include "core/report/document/phrases.h"
#include "pricing/doubts.h"
#include "pricing/store/price_store.h"
#include "ui/report/option_box.h"
#include "ui/settings.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"

#include <QDate>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace stoker {

SignOffDialog::SignOffDialog(Workbench& workbench, QWidget* parent)
    : QDialog(parent), workbench_(&workbench), option_(new OptionBox(workbench, "signOff.option")),
      by_(new QLineEdit(windowSettings().value("report/approver").toString())), note_(new QLineEdit),
      figures_(makeParagraph({}, TextStyle::Strong)),
      caveat_(makeParagraph({}, TextStyle::Body, Tone::Warning)) {
    setObjectName("signOffDialog");
    setWindowTitle(tr("Sign off"));
    setAttribute(Qt::WA_DeleteOnClose);
    by_->setObjectName("signOff.by");
    note_->setObjectName("signOff.note");
    note_->setPlaceholderText(tr("Such as a ticket or a budget line"));
    figures_->setObjectName("signOff.figures");
    caveat_->setObjectName("signOff.caveat");

    auto* form = new QFormLayout;
    form->setSpacing(gridStep);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(tr("&Option"), option_);
    form->addRow(tr("Approved &by"), by_);
    form->addRow(tr("&Note"), note_);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    approve_ = buttons->addButton(tr("Sign off"), QDialogButtonBox::AcceptRole);
    approve_->setObjectName("signOff.approve");
    approve_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &SignOffDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(cardPadding, cardPadding, cardPadding, cardPadding);
    column->setSpacing(cardGap);
    column->addWidget(
        makeParagraph(tr("The layout, its figures, the workload and the prices are kept in the scenario. "
                         "Once saved, it shows them on any machine, and what has changed since."),
                      TextStyle::Body, Tone::Muted));
    column->addLayout(form);
    column->addWidget(figures_);
    column->addWidget(caveat_);
    column->addStretch();
    column->addWidget(buttons);
    setMinimumSize(68 * gridStep, 38 * gridStep);

    connect(option_, &QComboBox::currentIndexChanged, this, &SignOffDialog::refresh);
    connect(&workbench, &Workbench::statusChanged, this, &SignOffDialog::refresh);
    refresh();
}

void SignOffDialog::refresh() {
    const Option* option = option_->currentOption();
    const bool priced = option != nullptr && option->cost.totals;
    approve_->setEnabled(priced);
    figures_->setTextOrHide(priced ? tr("%1 for %2, taking %3 a run")
                                         .arg(toQt(formatCents(option->cost.totals->total)),
                                              toQt(pluralised(option->cost.runs, "run")),
                                              toQt(formatDuration(option->figures.elapsed)))
                                   : QString());
    QStringList caveats{whyNotCurrent(*workbench_)};
    if (option != nullptr) {
        caveats += priced ? QString() : tr("A price is unknown, so there is no total to approve.");
        std::ranges::transform(option->unmet, std::back_inserter(caveats), toQt);
        caveats += toQt(priceDoubts(option->cost, Stamp::now().day()).value_or(""));
    }
    if (!workbench_->document().scenario().signOff.empty()) {
        caveats += tr("This replaces the earlier sign-off.");
    }
    caveat_->setTextOrHide(caveats.join(' ').simplified());
}

void SignOffDialog::accept() {
    const Option* option = option_->currentOption();
    if (option == nullptr) {
        return;
    }
    Document& document = workbench_->document();
    const Knowledge& knowledge = workbench_->knowledge();
    auto approved = signedOff(
        {document.scenario(), *workbench_->advice(), knowledge.catalog, knowledge.prices}, *option,
        {by_->text().trimmed().toStdString(), QDate::currentDate().toString(Qt::ISODate).toStdString(),
         note_->text().trimmed().toStdString()});
    if (!approved) {
        caveat_->setTextOrHide(toQt(approved.error().text()));
        return;
    }
    windowSettings().setValue("report/approver", by_->text());
    document.edit(std::move(*approved), tr("sign-off"));
    QDialog::accept();
}

} // namespace stoker
