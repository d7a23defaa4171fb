#include "ui/advice/findings.h"

#include "core/advice/findings/cure.h"
#include "core/base/format.h"
#include "ui/inputs/input_wording.h"
#include "ui/results/wording.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/fold.h"

#include <QGridLayout>
#include <QPushButton>

namespace stoker {
namespace {

Label* makeSeverityLabel(Severity severity) {
    const std::array words{FindingsCard::tr("Note"), FindingsCard::tr("Warning"),
                           FindingsCard::tr("Problem")};
    constexpr std::array tones{Tone::Muted, Tone::Warning, Tone::Bad};
    const auto index = static_cast<std::size_t>(severity);
    auto* label = new Label(words.at(index), TextStyle::Strong, tones.at(index));
    label->setMinimumWidth(8 * gridStep);
    return label;
}

QString stakeText(const Finding& finding) {
    QStringList stakes;
    if (finding.moneyAtStake) {
        stakes << FindingsCard::tr("%1 at stake").arg(toQt(formatMoney(*finding.moneyAtStake)));
    }
    if (finding.timeAtStake) {
        stakes << FindingsCard::tr("%1 a run").arg(toQt(formatDuration(*finding.timeAtStake)));
    }
    return stakes.join('\n');
}

/// What the click will enter, so that it holds no surprise.
QString cureText(const Cure& cure) {
    QStringList lines;
    for (const auto& [key, value] : cure.inputs) {
        const Input* input = findInput(scenarioInputs(), key);
        input = input != nullptr ? input : findInput(layoutInputs(), key.substr(key.find('.') + 1));
        if (input != nullptr) {
            lines
                << FindingsCard::tr("Sets “%1” to %2.").arg(inputLabel(*input), readableValue(*input, value));
        }
    }
    return (lines << FindingsCard::tr("Undo takes it back.")).join('\n');
}

QWidget* makeFindingEntry(const Finding& finding, QWidget* cure) {
    auto* stake = new Label(stakeText(finding), TextStyle::Strong);
    stake->setAlignment(Qt::AlignRight | Qt::AlignTop);
    stake->setMinimumWidth(15 * gridStep);

    auto* entry = new QWidget;
    entry->setObjectName("finding." + toQt(finding.code));
    auto* grid = new QGridLayout(entry);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(cardGap);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeSeverityLabel(finding.severity), 0, 0, Qt::AlignTop);
    grid->addWidget(makeParagraph(withInputLabels(finding.text)), 0, 1);
    if (!finding.remedy.empty()) {
        grid->addWidget(makeParagraph(withInputLabels(finding.remedy), TextStyle::Body, Tone::Muted), 1, 1);
    }
    if (cure != nullptr) {
        grid->addWidget(cure, 2, 1, Qt::AlignLeft);
    }
    grid->addWidget(stake, 0, 2, 3, 1);
    return entry;
}

QWidget* makeRuledOutEntry(const RuledOut& ruledOut) {
    auto* service =
        new Label(serviceTitle(ruledOut.service), TextStyle::Body, Tone::Plain, Label::Overflow::Elide);
    service->setFixedWidth(23 * gridStep);
    auto* entry = new QWidget;
    auto* row = new QHBoxLayout(entry);
    row->setContentsMargins(cardPadding, 0, 0, 0);
    row->addWidget(service, 0, Qt::AlignTop);
    row->addWidget(makeParagraph(withInputLabels(ruledOut.reason), TextStyle::Body, Tone::Muted), 1);
    return entry;
}

} // namespace

FindingsCard::FindingsCard(Workbench& workbench)
    : Card(tr("Findings")), workbench_(&workbench), entries_(new QVBoxLayout) {
    setObjectName("findings");
    entries_->setSpacing(cardGap);
    body()->addLayout(entries_);
    connect(&workbench, &Workbench::statusChanged, this, &FindingsCard::enableCures);
}

void FindingsCard::present(const std::vector<Finding>& findings) {
    clearLayout(entries_);
    for (const Finding& finding : findings) {
        entries_->addWidget(makeFindingEntry(finding, finding.cure ? makeCureButton(finding) : nullptr));
    }
    setHidden(findings.empty());
    enableCures();
}

QWidget* FindingsCard::makeCureButton(const Finding& finding) {
    auto* button = new QPushButton(plainMenuText(toQt(finding.cure->label)));
    button->setObjectName("cure." + toQt(finding.code));
    button->setProperty("cure", true);
    button->setToolTip(plainToolTip(cureText(*finding.cure)));
    button->setAccessibleDescription(cureText(*finding.cure));
    connect(button, &QPushButton::clicked, this, [this, cure = *finding.cure] { applyCure(cure); });
    return button;
}

void FindingsCard::applyCure(const Cure& cure) {
    if (workbench_->isCurrent()) {
        Document& document = workbench_->document();
        document.edit(
            withCure(document.scenario(), cure, workbench_->advice()->job, *workbench_->selectedOption()),
            toQt(cure.label));
    }
}

void FindingsCard::enableCures() {
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setEnabled(workbench_->isCurrent());
    }
}

RuledOutCard::RuledOutCard() : fold_(new Fold(tr("Ruled out"), "ruledOut")) {
    body()->setContentsMargins(cardPadding, gridStep, cardPadding, gridStep);
    body()->addWidget(fold_);
}

void RuledOutCard::present(const std::vector<RuledOut>& ruledOut) {
    clearLayout(fold_->body());
    QStringList names;
    for (const RuledOut& each : ruledOut) {
        fold_->body()->addWidget(makeRuledOutEntry(each));
        names << serviceTitle(each.service);
    }
    names.removeDuplicates();
    fold_->setSummary(names.join(", "));
    setHidden(ruledOut.empty());
}

} // namespace stoker
