#include "ui/report/pdf/pdf_report.h"

#include "core/report/formats/formats.h"
#include "ui/report/pdf/glyphs.h"
#include "ui/report/pdf/logo.h"
#include "ui/report/pdf/properties.h"
#include "ui/report/pdf/strips.h"
#include "ui/theme/text.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRawFont>

namespace stoker::ui {
namespace {

constexpr QMarginsF pageMargins(54, 54, 54, 64);
constexpr double sectionGap = 26;
constexpr double sectionNumberWidth = 18;

struct ReportBody {
    std::vector<Strips> pages;
    std::vector<ContentsEntry> contents;
};

Strip sectionHeading(std::size_t number, const std::string& heading, double width) {
    const TextBlock numeral(std::to_string(number), sectionNumberWidth, {face::heading, colours().accent});
    const TextBlock words(heading, width - sectionNumberWidth, {face::heading});
    const auto draw = [=](QPainter& painter) {
        numeral.draw(painter, {});
        words.draw(painter, {sectionNumberWidth, 0});
    };
    return {.spaceBefore = sectionGap,
            .height = words.height() + 2,
            .draw = draw,
            .keepWithNext = true,
            .opensSection = true};
}

Strips sectionStrips(const report::ReportDocument& report, double width) {
    Strips strips;
    std::size_t number = 0;
    for (const report::ReportSection& section : report.sections) {
        strips.push_back(sectionHeading(++number, section.heading, width));
        appendBlocks(strips, section.blocks, width);
    }
    return strips;
}

/// All that `setIn` gives for a width, set smaller until it fits the page, with any footing at the bottom if
/// there is room.
Strip fittedPage(const std::function<Strips(double)>& setIn, QSizeF area,
                 const std::function<Strip(double)>& footingIn = {}) {
    double scale = 1;
    Strips strips = setIn(area.width());
    while (heightOf(strips) * scale > area.height()) {
        scale *= 0.97;
        strips = setIn(area.width() / scale);
    }
    if (footingIn) {
        Strip footing = footingIn(area.width() / scale);
        if (const double room = area.height() / scale - heightOf(strips) - footing.height;
            room >= footing.spaceBefore) {
            footing.spaceBefore = room;
            strips.push_back(std::move(footing));
        }
    }
    return {0, area.height(), [scale, strips](QPainter& painter) {
                painter.scale(scale, scale);
                drawStrips(painter, strips);
            }};
}

ReportBody setFinanceSections(const report::ReportDocument& report, QSizeF area) {
    ReportBody body;
    for (const report::ReportSection& section : report.sections) {
        body.contents.push_back({section.heading, 2});
    }
    const auto setIn = [&](double width) {
        Strips strips = sectionStrips(report, width);
        strips.front().spaceBefore = 0;
        return strips;
    };
    if (!report.sections.empty()) {
        body.pages.push_back({fittedPage(setIn, area)});
    }
    return body;
}

ReportBody setSections(const report::ReportDocument& report, QSizeF area) {
    if (report.edition == report::Edition::Finance) {
        return setFinanceSections(report, area);
    }
    ReportBody body{paginate(sectionStrips(report, area.width()), area.height())};
    for (std::size_t page = 0; page < body.pages.size(); ++page) {
        for (const Strip& strip : body.pages[page]) {
            if (strip.opensSection) {
                body.contents.push_back({report.sections[body.contents.size()].heading, page + 2});
            }
        }
    }
    return body;
}

Strip titleStrip(const report::ReportDocument& report, const std::optional<Logo>& logo, double width) {
    const QSizeF logoSize = logo ? logo->sizeWithin({130, 42}) : QSizeF(0, 0);
    const double room = width - (logo ? logoSize.width() + 18 : 0);
    const bool longTitle = TextBlock::widthOf(report.title, face::title) > 1.8 * room;
    const std::array lines{
        TextBlock("Storage recommendation", room, {face::body.bold(), colours().accent}),
        TextBlock(report.title, room, {.face = face::title.scaled(longTitle ? 0.7 : 1), .mostLines = 3}),
        TextBlock(report.subject, room, {.face = face::body, .mostLines = 3}),
        TextBlock(report.byline(), room, {.face = face::body, .colour = colours().muted, .mostLines = 2})};
    constexpr std::array gaps{1.0, 3.0, 0.0, 11.0};
    double height = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        height += lines.at(index).height() + gaps.at(index);
    }
    const auto draw = [=](QPainter& painter) {
        double top = 0;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            lines.at(index).draw(painter, {0, top});
            top += lines.at(index).height() + gaps.at(index);
        }
        drawRule(painter, {0, height}, {width, height}, colours().text, 0.8);
        if (logo) {
            logo->draw(painter, {QPointF(width - logoSize.width(), 0), logoSize});
        }
    };
    return {0, height, draw};
}

/// In three columns.
Strip contentsStrip(const std::vector<ContentsEntry>& entries, double width) {
    constexpr std::size_t columns = 3;
    constexpr double gutter = 22;
    constexpr double lineHeight = 11.5;
    constexpr double inset = 7;
    const std::size_t rows = (entries.size() + columns - 1) / columns;
    const double columnWidth = (width - gutter * (columns - 1)) / columns;
    const auto draw = [=](QPainter& painter) {
        drawRule(painter, {}, {width, 0}, colours().hairline);
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const std::size_t column = index / rows;
            const QPointF at(static_cast<double>(column) * (columnWidth + gutter),
                             inset + static_cast<double>(index % rows) * lineHeight);
            TextBlock(entries[index].heading, columnWidth - 12,
                      {face::small, colours().muted, Qt::AlignLeft, 1})
                .draw(painter, at);
            TextBlock(std::to_string(entries[index].page), columnWidth,
                      {face::small, colours().muted, Qt::AlignRight})
                .draw(painter, at);
        }
    };
    return {blockGap, inset + static_cast<double>(rows) * lineHeight, draw};
}

/// The summary must stand alone, so one that is too long is set smaller instead of running on.
void drawFirstPage(QPainter& painter, const report::ReportDocument& report, const std::optional<Logo>& logo,
                   const ReportBody& body, QSizeF area) {
    const auto setIn = [&](double width) {
        Strips strips{titleStrip(report, logo, width)};
        appendBlocks(strips, report.summary, width);
        return strips;
    };
    const auto contentsIn = [&](double width) { return contentsStrip(body.contents, width); };
    drawStrips(painter, {report.edition == report::Edition::Full ? fittedPage(setIn, area, contentsIn)
                                                                 : fittedPage(setIn, area)});
}

void drawFooter(QPainter& painter, const report::ReportDocument& report, std::size_t page, std::size_t pages,
                QSizeF area) {
    const QPointF at(0, area.height() + 22);
    TextBlock(report.title, area.width() - 90, {face::small, colours().muted, Qt::AlignLeft, 1})
        .draw(painter, at);
    TextBlock("Page " + std::to_string(page) + " of " + std::to_string(pages), area.width(),
              {face::small, colours().muted, Qt::AlignRight})
        .draw(painter, at);
}

Result<std::string> typesetPages(const report::ReportDocument& report, report::Paper paper,
                                 const std::optional<Logo>& logo, const GlyphSurvey& glyphs) {
    const PaperLook look(face::body.font());
    constexpr int pointsPerInch = 72;
    const QPageSize size(paper == report::Paper::A4 ? QPageSize::A4 : QPageSize::Letter);
    const QSizeF area = size.size(QPageSize::Point).shrunkBy(pageMargins);
    const ReportBody body = setSections(report, area);
    const std::size_t pages = body.pages.size() + 1;

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(pointsPerInch);
    writer.setPageLayout({size, QPageLayout::Portrait, QMarginsF()});
    writer.setTitle(toQt(report.title));
    writer.setCreator("Stoker " STOKER_VERSION);
    QPainter painter(&writer);
    painter.translate(pageMargins.left(), pageMargins.top());
    drawFirstPage(painter, report, logo, body, area);
    std::size_t number = 1;
    drawFooter(painter, report, number, pages, area);
    for (const Strips& page : body.pages) {
        writer.newPage();
        drawStrips(painter, page);
        drawFooter(painter, report, ++number, pages, area);
    }
    painter.end();
    return finishedPdf(buffer.data(), report, body.contents, glyphs);
}

Result<report::TypesetReport> reportPdf(const report::ReportDocument& report, report::Paper paper,
                                        const std::optional<Logo>& logo) {
    // Qt would write the pages without any text, and say nothing. It lists families even where there is no
    // font.
    if (QRawFont::fromFont(face::body.font()).fontTable("cmap").isEmpty()) {
        return ioFailure({}, "No font is installed, so a PDF cannot be set.",
                         "Install one, such as Inter or DejaVu Sans.");
    }
    const GlyphSurvey glyphs(toQt(report::reportMarkdown(report)));
    return typesetPages(report, paper, logo, glyphs).map([&](std::string pdf) {
        return report::TypesetReport{std::move(pdf), glyphs.missing().toStdString()};
    });
}

} // namespace

Result<report::Typesetter> pdfTypesetter(report::Paper paper, const QString& logoPath) {
    std::optional<Logo> logo;
    if (!logoPath.isEmpty()) {
        auto read = Logo::read(logoPath);
        if (!read) {
            return failure(read);
        }
        logo = std::move(*read);
    }
    return [paper, logo](const report::ReportDocument& document) { return reportPdf(document, paper, logo); };
}

} // namespace stoker::ui
