#include "ui/advice/findings.h"

#include "core/base/format.h"
#include "ui/inputs/input_wording.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/widgets/fold.h"

#include <QGridLayout>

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

QWidget* makeFindingEntry(const Finding& finding) {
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
    grid->addWidget(stake, 0, 2, 2, 1);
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

FindingsCard::FindingsCard() : Card(tr("Findings")), entries_(new QVBoxLayout) {
    setObjectName("findings");
    entries_->setSpacing(cardGap);
    body()->addLayout(entries_);
}

void FindingsCard::present(const std::vector<Finding>& findings) {
    clearLayout(entries_);
    for (const Finding& finding : findings) {
        entries_->addWidget(makeFindingEntry(finding));
    }
    setHidden(findings.empty());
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
