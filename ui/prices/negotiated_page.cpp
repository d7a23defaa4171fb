#include "ui/prices/negotiated_page.h"

#include "core/base/format.h"
#include "pricing/items.h"
#include "ui/prices/scrolling_table.h"
#include "ui/text.h"
#include "ui/widgets/page_parts.h"

#include <QComboBox>

namespace stoker {

NegotiatedPage::NegotiatedPage(std::function<void(const Result<Proposal>&)> propose)
    : propose_(std::move(propose)),
      table_(new ScrollingTable(
          "negotiatedTable",
          {{tr("Applies to")}, {tr("Band")}, {tr("You pay"), Qt::AlignRight}, {tr("Source")}})),
      end_(makeButton("endNegotiated", tr("End the selected…"), [this] { endSelected(); })) {
    auto* service = new QComboBox;
    service->setObjectName("discountService");
    service->setAccessibleName(tr("Service"));
    service->addItems({toQt(Negotiated::everyService), "s3", "fsx"});
    for (const std::string& name : pricedServices()) {
        service->addItem(toQt(name));
    }
    QLineEdit* percent = makeField("discountPercent", tr("Percent"));
    percent->setMaximumWidth(12 * gridStep);
    QPushButton* set = makeButton("setDiscount", tr("Set discount…"), [this, service, percent] {
        propose_(proposeDiscount(service->currentText().toStdString(),
                                 percent->text().trimmed().toStdString(), Stamp::now()));
    });

    QVBoxLayout* column = columnIn(this);
    column->addWidget(
        makeParagraph(tr("These lie over the list prices and outlast every update. The narrowest percentage "
                         "applies. To override one price, type in its Negotiated column under Prices."),
                      TextStyle::Body, Tone::Muted));
    column->addWidget(makeFilledCard({}, table_), 1);
    table_->setAccessibleName(tr("Negotiated prices"));
    column->addLayout(rowOf({percent, new Label(tr("% off")), service, set, nullptr, end_}));
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { end_->setEnabled(!table_->selectedIds().isEmpty()); });
}

void NegotiatedPage::present(const Negotiated& negotiated) {
    negotiated_ = negotiated;
    std::vector<FigureRow> rows;
    rows.reserve(negotiated.percentOff.size() + negotiated.overrides.size());
    for (const auto& [service, percent] : negotiated.percentOff) {
        rows.push_back({toQt(service), {{toQt(service)}, {}, {tr("%1 % off").arg(percent)}}});
    }
    for (std::size_t index = 0; index < negotiated.overrides.size(); ++index) {
        const Price& price = negotiated.overrides[index];
        rows.push_back(
            {QString::number(index),
             {{toQt(itemName(price))},
              {toQt(bandName(price))},
              {tr("%1 per %2").arg(toQt(formatUnitPrice(price.usd)), toQt(price.unit))},
              {.text = toQt(price.provenance.source + ", " + price.provenance.date), .tone = Tone::Muted}}});
    }
    table_->setRows(std::move(rows));
    end_->setEnabled(false);
}

void NegotiatedPage::endSelected() {
    const QString id = table_->selectedIds().value(0);
    if (negotiated_.percentOff.contains(id.toStdString())) {
        propose_(proposeDiscount(id.toStdString(), "none", Stamp::now()));
    } else {
        propose_(proposeEndingOverride(negotiated_.overrides.at(id.toULongLong()), Stamp::now()));
    }
}

} // namespace stoker
