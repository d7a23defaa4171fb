#include "ui/layouts/layout_figures.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/widgets/card.h"

#include <QGridLayout>

namespace stoker {
namespace {

QString gravestFindings(const Option& option) {
    constexpr qsizetype mostShown = 2;
    QStringList texts;
    for (const std::string& unmet : option.unmet) {
        texts << toQt(unmet);
    }
    for (const Finding& finding : option.findings) {
        if (finding.severity != Severity::Info) {
            texts << toQt(finding.text);
        }
    }
    return texts.mid(0, mostShown).join("\n\n");
}

} // namespace

LayoutFigures::LayoutFigures()
    : title_(makeParagraph({}, TextStyle::Strong)),
      sentence_(makeParagraph({}, TextStyle::Body, Tone::Muted)), grid_(new QGridLayout),
      total_(addFigure("total", tr("Total cost"))),
      difference_(addFigure("difference", tr("Against the best so far"))),
      time_(addFigure("time", tr("Time to finish"))), busy_(addFigure("busy", tr("GPUs busy"))),
      limit_(addFigure("limit", tr("Limited by"))),
      standing_(addFigure("standing", tr("Standing cost a month"))),
      findings_(makeParagraph({}, TextStyle::Small, Tone::Warning)) {
    title_->setObjectName("layout.figure.title");
    total_->setFont(fontOf(TextStyle::Figure));
    grid_->setVerticalSpacing(gridStep);
    auto* card = new Card;
    card->body()->addLayout(grid_);

    // The figures come first, so that they stay in place while the words change length.
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(gridStep);
    column->addWidget(card);
    column->addSpacing(gridStep / 2);
    column->addWidget(title_);
    column->addWidget(sentence_);
    column->addWidget(findings_);
    present(nullptr, nullptr);
}

Label* LayoutFigures::addFigure(const QString& name, const QString& caption) {
    const int row = static_cast<int>(figures_.size());
    Label* figure = figures_.emplace_back(new Label({}, TextStyle::Strong));
    figure->setObjectName("layout.figure." + name);
    grid_->addWidget(new Label(caption, TextStyle::Body, Tone::Muted), row, 0);
    grid_->addWidget(figure, row, 1, Qt::AlignRight);
    return figure;
}

void LayoutFigures::present(const Option* option, const Option* best) {
    for (Label* figure : figures_) {
        figure->setText("–");
        figure->setTone(Tone::Plain);
    }
    title_->setTextOrHide(option != nullptr ? toQt(option->name) : QString());
    sentence_->setTextOrHide(option != nullptr ? toQt(option->sentence) : QString());
    findings_->setTextOrHide(option != nullptr ? gravestFindings(*option) : QString());
    if (option == nullptr) {
        return;
    }
    const RunFigures& figures = option->figures;
    total_->setText(totalText(*option));
    time_->setText(toQt(formatDuration(figures.elapsed)));
    busy_->setText(toQt(formatPercent(figures.gpuUtilization)));
    limit_->setText(toQt(labelOf(figures.bottleneck)));
    limit_->setTone(busyTone(figures.gpuUtilization, figures.bottleneck));
    if (const auto& totals = option->cost.totals) {
        standing_->setText(toQt(formatMoney(totals->month)));
        if (best != nullptr && best->cost.totals) {
            const Money difference = totals->total - best->cost.totals->total;
            difference_->setText(signedMoney(difference));
            difference_->setTone(differenceTone(difference));
        }
    }
}

} // namespace stoker
