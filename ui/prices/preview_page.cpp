#include "ui/prices/preview_page.h"

#include "core/base/format.h"
#include "ui/prices/scrolling_table.h"
#include "ui/text.h"
#include "ui/widgets/page_parts.h"

namespace stoker {
namespace {

FigureRow differenceRow(const PriceDifference& difference) {
    const Price& price = difference.price();
    const auto figure = [](const std::optional<Price>& side) {
        return side ? toQt(formatUnitPrice(side->usd)) : "–";
    };
    return {{},
            {{.text = toQt(difference.kind()), .tone = Tone::Muted},
             {.text = toQt(itemName(price)),
              .pill = price.negotiated ? PreviewPage::tr("negotiated") : "",
              .pillTone = Tone::Accent},
             {.text = toQt(bandName(price)), .tone = Tone::Muted},
             {figure(difference.before)},
             {.text = figure(difference.after), .strong = true},
             {toQt(difference.change())},
             {.text = toQt(price.unit), .tone = Tone::Muted},
             {toQt(price.provenance.date)},
             {.pill = toQt(joinWords(difference.flags, "and")), .pillTone = Tone::Warning}}};
}

} // namespace

PreviewPage::PreviewPage()
    : title_(new Label({}, TextStyle::Strong, Tone::Plain, Label::Overflow::Elide)),
      summary_(makeParagraph({}, TextStyle::Body, Tone::Muted)),
      effect_(makeParagraph({}, TextStyle::Strong, Tone::Accent)),
      differences_(new ScrollingTable("differenceTable", {{},
                                                          {tr("Price")},
                                                          {tr("Band")},
                                                          {tr("Before"), Qt::AlignRight},
                                                          {tr("After"), Qt::AlignRight},
                                                          {tr("Change"), Qt::AlignRight},
                                                          {tr("Per")},
                                                          {tr("As of")},
                                                          {tr("Flags")}})),
      unmatched_(new ScrollingTable("unmatchedTable", {{tr("Count"), Qt::AlignRight}, {tr("What")}})),
      unmatchedCard_(makeFilledCard(tr("Unmatched, and left out"), unmatched_)),
      name_(makeField("versionName", tr("Name of the new version (optional)"))),
      apply_(
          makeButton("applyChange", tr("Put in force"), [this] { emit accepted(name_->text().trimmed()); })) {
    summary_->setObjectName("previewSummary");
    effect_->setObjectName("previewEffect");
    name_->setMinimumWidth(36 * gridStep);
    QVBoxLayout* column = columnIn(this);
    column->addWidget(title_);
    column->addWidget(summary_);
    column->addWidget(effect_);
    column->addWidget(makeFilledCard({}, differences_), 3);
    differences_->setAccessibleName(tr("Changed prices"));
    column->addWidget(unmatchedCard_, 1);
    column->addLayout(rowOf(
        {nullptr, name_, makeButton("dismissPreview", tr("Back"), [this] { emit dismissed(); }), apply_}));
}

void PreviewPage::present(const QString& title, const Preview& preview, const QString& effect, Offer offer) {
    constexpr std::size_t mostNotes = 8;
    title_->setText(title);
    QString summary = toQt(preview.summary) + '.';
    for (std::size_t index = 0; index < preview.notes.size(); ++index) {
        summary += (index < mostNotes ? '\n' : ' ') + toQt(preview.notes[index]);
    }
    summary_->setText(summary);
    effect_->setTextOrHide(effect);
    std::vector<FigureRow> rows;
    rows.reserve(preview.diff.prices.size());
    for (const PriceDifference& difference : preview.diff.prices) {
        rows.push_back(differenceRow(difference));
    }
    differences_->setRows(std::exchange(rows, {}));
    for (const auto& [what, times] : preview.unmatched.kinds()) {
        rows.push_back({{}, {{toQt(formatWhole(static_cast<double>(times)))}, {toQt(what)}}});
    }
    unmatchedCard_->setVisible(!rows.empty());
    unmatched_->setRows(std::move(rows));
    name_->clear();
    name_->setVisible(offer == Offer::NewVersion);
    apply_->setVisible(offer != Offer::Nothing);
    apply_->setEnabled(offer == Offer::Rollback || preview.changesAnything());
    apply_->setDefault(true);
}

} // namespace stoker
