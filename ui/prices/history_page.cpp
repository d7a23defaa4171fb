#include "ui/prices/history_page.h"

#include "ui/prices/scrolling_table.h"
#include "ui/text.h"
#include "ui/widgets/page_parts.h"

namespace stoker {
namespace {

FigureCell momentCell(const Stamp& stamp) {
    return {toQt(stamp.when).replace('T', ' ').replace('Z', " UTC")};
}

FigureCell originCell(const std::string& origin) {
    return {.text = toQt(origin), .tone = Tone::Muted, .toolTip = toQt(origin)};
}

} // namespace

HistoryPage::HistoryPage()
    : versions_(
          new ScrollingTable("versionTable", {{tr("Version")}, {tr("Made")}, {tr("By")}, {tr("From")}})),
      trail_(new ScrollingTable(
          "auditTable", {{tr("When")}, {tr("Who")}, {tr("Action")}, {tr("Put in force")}, {tr("From")}})),
      compare_(makeButton("compareVersions", tr("Compare"),
                          [this] {
                              const QStringList names = versions_->selectedIds();
                              emit comparisonWanted(names.last(),
                                                    names.size() == 2 ? names.first() : inForce_);
                          })),
      rollBack_(makeButton("rollBack", tr("Put in force…"),
                           [this] { emit rollbackWanted(versions_->selectedIds().first()); })) {
    versions_->setSelectionMode(QTableView::ExtendedSelection);
    QVBoxLayout* column = columnIn(this);
    column->addWidget(makeFilledCard(tr("Versions"), versions_), 1);
    column->addLayout(
        rowOf({new Label(tr("Select two to compare them, or one to compare it with the prices in force."),
                         TextStyle::Small, Tone::Muted),
               nullptr, compare_, rollBack_}));
    column->addWidget(makeFilledCard(tr("Audit trail"), trail_), 1);
    connect(versions_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &HistoryPage::enableButtons);
}

void HistoryPage::present(const std::vector<VersionEntry>& versions, const std::vector<AuditEntry>& trail) {
    std::vector<FigureRow> rows;
    for (const VersionEntry& each : versions) {
        inForce_ = each.inForce ? toQt(each.name) : inForce_;
        rows.push_back(
            {toQt(each.name),
             {{.text = toQt(each.name), .pill = each.inForce ? tr("in force") : "", .pillTone = Tone::Good},
              momentCell(each.created),
              {toQt(each.created.who)},
              originCell(each.origin)}});
    }
    versions_->setRows(std::exchange(rows, {}));
    for (const AuditEntry& each : trail) {
        rows.push_back({{},
                        {momentCell(each.stamp),
                         {toQt(each.stamp.who)},
                         {toQt(each.action)},
                         {toQt(each.version)},
                         originCell(each.origin)}});
    }
    trail_->setRows(std::move(rows));
    enableButtons();
}

void HistoryPage::enableButtons() {
    const QStringList names = versions_->selectedIds();
    const bool oneOther = names.size() == 1 && names.first() != inForce_;
    compare_->setEnabled(oneOther || names.size() == 2);
    rollBack_->setEnabled(oneOther);
}

} // namespace stoker
