#include "ui/report/sign_off_dialog.h"

#include "core/base/format.h"
#include "core/report/training/phrases.h"
#include "core/sign_off/list_prices.h"
#include "core/sign_off/sign_off.h"
#include "pricing/price_warnings.h"
#include "pricing/store/price_store.h"
#include "ui/report/option_box.h"
#include "ui/state/workbench.h"
#include "ui/theme/settings.h"
#include "ui/theme/text.h"
#include "ui/widgets/page_parts.h"

#include <QCheckBox>
#include <QDate>
#include <QFormLayout>

namespace stoker::ui {
namespace {

sign_off::AdviceWithInputs basisIn(Workbench& workbench) {
    const pricing::ReferenceData& referenceData = workbench.referenceData();
    return {workbench.document().scenario(), *workbench.anyAdvice(), referenceData.catalog,
            referenceData.prices, referenceData.listPrices.get()};
}

sign_off::NegotiatedRates ratesChosenIn(const QCheckBox& box) {
    return box.isChecked() ? sign_off::NegotiatedRates::Included : sign_off::NegotiatedRates::LeftOut;
}

QString figuresToApprove(const sign_off::PricedLayout& chosen) {
    if (!chosen.months.empty()) {
        return (chosen.negotiatedLeftOut ? SignOffDialog::tr("%1 at list prices for %2")
                                         : SignOffDialog::tr("%1 for %2"))
            .arg(toQt(formatCents(*chosen.total())),
                 toQt(pluralised(static_cast<double>(chosen.months.size()), "month")));
    }
    const QString sentence = chosen.negotiatedLeftOut
                                 ? SignOffDialog::tr("%1 at list prices for %2, taking %3 each")
                                 : SignOffDialog::tr("%1 for %2, taking %3 each");
    const bool serves = std::holds_alternative<ServingLayout>(chosen.layout);
    return sentence.arg(toQt(formatCents(*chosen.total())),
                        toQt(pluralised(chosen.cost.runs, serves ? "start" : "run")),
                        toQt(formatDuration(chosen.elapsed)));
}

} // namespace

SignOffDialog::SignOffDialog(Workbench& workbench, QWidget* parent)
    : Dialog("signOffDialog", tr("Sign off"), parent), workbench_(&workbench),
      option_(new OptionBox(workbench, "signOff.option")),
      by_(new QLineEdit(windowSettings().value("report/approver").toString())),
      note_(makeField("signOff.note", tr("Such as a ticket or a budget line"))),
      withNegotiated_(new QCheckBox(tr("&Include negotiated rates, for anyone who gets the file to read"))),
      figures_(makeParagraph({}, TextStyle::Strong)),
      caveat_(makeParagraph({}, TextStyle::Body, report::Tone::Warning)),
      approve_(makeButton("signOff.approve", tr("Sign off"))) {
    note_->setAccessibleName(tr("Note"));
    by_->setObjectName("signOff.by");
    withNegotiated_->setObjectName("signOff.withNegotiated");
    figures_->setObjectName("signOff.figures");
    caveat_->setObjectName("signOff.caveat");

    auto* form = new QFormLayout;
    form->setSpacing(gridStep);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(tr("&Option"), option_);
    form->addRow(tr("Approved &by"), by_);
    form->addRow(tr("&Note"), note_);

    Label* effect =
        makeParagraph(tr("The layout, its figures, the workload and the prices are kept in the scenario. "
                         "Once saved, it shows them on any machine, and what has changed since."),
                      TextStyle::Body, report::Tone::Muted);
    paddedColumnIn(this, {effect, withNegotiated_, figures_, caveat_, nullptr, makeButtons(approve_)})
        ->insertLayout(1, form);
    withNegotiated_->hide();
    by_->setFocus();
    setMinimumSize(68 * gridStep, 38 * gridStep);

    connect(option_, &QComboBox::currentIndexChanged, this, &SignOffDialog::refresh);
    connect(withNegotiated_, &QCheckBox::toggled, this, &SignOffDialog::refresh);
    connect(&workbench, &Workbench::statusChanged, this, &SignOffDialog::refresh);
    refresh();
}

void SignOffDialog::refresh() {
    const CommonOption* option = option_->currentOption();
    approve_->setEnabled(false);
    figures_->setTextOrHide({});
    QStringList caveats{whyNotCurrent(*workbench_)};
    if (option != nullptr) {
        const sign_off::AdviceWithInputs basis = basisIn(*workbench_);
        withNegotiated_->setVisible(sign_off::revealsNegotiatedRates(basis, *option));
        if (const auto design = sign_off::designToApprove(basis, *option, ratesChosenIn(*withNegotiated_))) {
            approve_->setEnabled(true);
            figures_->setTextOrHide(figuresToApprove(design->chosen));
        } else {
            caveats += toQt(design.error().text());
        }
        std::ranges::transform(option->unmet, std::back_inserter(caveats), toQt);
        caveats += toQt(
            pricing::priceWarning(decidingPrices(basis.advice, *option), pricing::Authorship::now().day())
                .value_or(""));
    }
    if (!workbench_->document().scenario().signOff.empty()) {
        caveats += tr("This replaces the earlier sign-off.");
    }
    caveat_->setTextOrHide(caveats.join(' ').simplified());
}

void SignOffDialog::accept() {
    const CommonOption* option = option_->currentOption();
    if (option == nullptr) {
        return;
    }
    Document& document = workbench_->document();
    auto approved = sign_off::signedOff(basisIn(*workbench_), *option,
                                        {by_->text().trimmed().toStdString(),
                                         QDate::currentDate().toString(Qt::ISODate).toStdString(),
                                         note_->text().trimmed().toStdString()},
                                        ratesChosenIn(*withNegotiated_));
    if (!approved) {
        caveat_->setTextOrHide(toQt(approved.error().text()));
        return;
    }
    windowSettings().setValue("report/approver", by_->text());
    document.edit(std::move(*approved), tr("sign-off"));
    QDialog::accept();
}

} // namespace stoker::ui
