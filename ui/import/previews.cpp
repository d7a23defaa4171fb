#include "ui/import/previews.h"

#include "core/base/format.h"
#include "core/report/scan/scan_report.h"
#include "ui/text.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/page_parts.h"

#include <QFormLayout>
#include <QRegularExpression>

namespace stoker {
namespace {

Label* namedParagraph(const QString& name, const QString& text, TextStyle style = TextStyle::Body,
                      Tone tone = Tone::Plain) {
    Label* label = makeParagraph(text, style, tone);
    label->setObjectName(name);
    return label;
}

QString asParagraphs(const std::vector<std::string>& sentences) {
    static const QRegularExpression command("`([^`]*)`");
    QStringList paragraphs;
    for (const std::string& sentence : sentences) {
        paragraphs << toQt(sentence).replace(command, "“\\1”");
    }
    return paragraphs.join("\n\n");
}

QLayout* scanTiles(const Scan& scan) {
    const QStringList names{"import.files", "import.size", "import.median", "import.mean"};
    const std::vector<ScanFigure> figures = scanFigures(scan);
    auto* row = new QHBoxLayout;
    row->setSpacing(cardGap);
    for (qsizetype index = 0; index < names.size(); ++index) {
        const ScanFigure& figure = figures.at(index);
        const std::string caption = figure.label + (figure.qualifier.empty() ? "" : ", " + figure.qualifier);
        auto* value = new Label(toQt(figure.value), TextStyle::Figure);
        value->setObjectName(names[index]);
        auto* tile = new Card;
        tile->body()->setSpacing(0);
        tile->body()->addWidget(new Label(toQt(caption), TextStyle::Small, Tone::Muted));
        tile->body()->addWidget(value);
        row->addWidget(tile, 1);
    }
    return row;
}

FigureTable* scanHistogram(const Scan& scan) {
    auto* table = new FigureTable("import.histogram", {{QObject::tr("File size")},
                                                       {QObject::tr("Files"), Qt::AlignRight},
                                                       {QObject::tr("Share of files"), Qt::AlignLeft, true},
                                                       {QObject::tr("Bytes"), Qt::AlignRight},
                                                       {QObject::tr("Share of bytes"), Qt::AlignLeft, true}});
    const auto shareCell = [](std::uint64_t part, std::uint64_t all) {
        return FigureCell{.text = toQt(shareText(part, all)),
                          .tone = Tone::Muted,
                          .bar = FigureCell::Bar{.to = static_cast<double>(part) / static_cast<double>(all)}};
    };
    std::vector<FigureRow> rows;
    for (const ScanBin& bin : coarseBins(scan)) {
        const QString label = toQt(binLabel(bin));
        rows.push_back({label,
                        {{.text = label},
                         {.text = toQt(formatWhole(static_cast<double>(bin.files)))},
                         shareCell(bin.files, scan.files),
                         {.text = toQt(formatBytes(static_cast<double>(bin.bytes) * units::byte))},
                         shareCell(bin.bytes, scan.bytes)}});
    }
    table->setRows(std::move(rows));
    return table;
}

Card* scanWarnings(const Scan& scan) {
    QString title = scan.approximate ? QObject::tr("Approximate") : QObject::tr("Worth knowing");
    title = scan.complete ? title : QObject::tr("Incomplete: files are missing");
    auto* card = new Card;
    card->body()->addWidget(namedParagraph("import.verdict", title, TextStyle::Strong,
                                           scan.complete && !scan.approximate ? Tone::Plain : Tone::Warning));
    card->body()->addWidget(namedParagraph("import.warnings", asParagraphs(scan.warnings)));
    return card;
}

} // namespace

QWidget* makeScanPreview(const Scan& scan) {
    auto* page = new QWidget;
    QVBoxLayout* column = columnIn(page);
    column->addLayout(scanTiles(scan));
    if (!scan.warnings.empty()) {
        column->addWidget(scanWarnings(scan));
    }
    column->addWidget(makeTableCard(QObject::tr("Files by size"), scanHistogram(scan)));
    QStringList details;
    for (const ScanFigure& detail : scanDetails(scan)) {
        details << toQt(detail.label + ": " + detail.value + ".");
    }
    if (!details.isEmpty()) {
        column->addWidget(namedParagraph("import.details", details.join(' '), TextStyle::Small, Tone::Muted));
    }
    column->addStretch(1);
    return page;
}

QWidget* makeWorkloadPreview(const ImportedWorkload& workload) {
    auto* page = new QWidget;
    QVBoxLayout* column = columnIn(page);
    auto* form = new QFormLayout;
    form->setHorizontalSpacing(cardPadding);
    for (const WorkloadFigure& figure : workload.figures) {
        form->addRow(new Label(toQt(figure.label), TextStyle::Body, Tone::Muted),
                     namedParagraph("import.figure", toQt(figure.text)));
    }
    auto* card = new Card(QObject::tr("The workload"));
    card->body()->addLayout(form);
    column->addWidget(card);
    if (!workload.notes.empty()) {
        column->addWidget(new Card(QObject::tr("Assumed or left out"),
                                   namedParagraph("import.warnings", asParagraphs(workload.notes))));
    }
    column->addStretch(1);
    return page;
}

QWidget* makeRefusalPreview(const Error& error) {
    auto* page = new QWidget;
    QVBoxLayout* column = columnIn(page);
    auto* card = new Card;
    card->body()->addWidget(namedParagraph("import.verdict", QObject::tr("This cannot be imported"),
                                           TextStyle::Strong, Tone::Bad));
    const std::string place = error.place.empty() ? "" : error.place + ": ";
    card->body()->addWidget(
        namedParagraph("import.problem", asParagraphs({place + error.message, error.remedy})));
    column->addWidget(card);
    column->addStretch(1);
    return page;
}

} // namespace stoker
