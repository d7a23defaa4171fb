#include "pricing/import/price_file.h"

#include "core/base/text.h"
#include "pricing/aws/offer_csv.h"
#include "pricing/aws/offer_json.h"
#include "pricing/import/figures.h"
#include "pricing/import/refusal.h"
#include "pricing/pack/pack.h"
#include "pricing/table/table_reader.h"

#include <QFileInfo>

#include <algorithm>

namespace stoker {
namespace {

constexpr std::size_t mostUnmatchedKinds = 1000;

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

/// A table's title may start with a bracket too, as in "[Draft] Prices".
bool startsJsonArray(std::string_view start) {
    return start.starts_with('[') && trimmed(start.substr(1)).find_first_of("{]") == 0;
}

PriceFile readAnyFormat(TextSource& text, const ImportOptions& options) {
    const std::string_view start = trimmed(text.peek());
    if (start.empty()) {
        refuse("", "The file is empty.", "Check that the download or export finished.");
    }
    if (start.starts_with("PK\x03\x04") || start.starts_with("\xD0\xCF\x11\xE0")) {
        refuse("", "This is a workbook or an archive.", "Save the sheet as CSV, or unpack the archive.");
    }
    if (start.starts_with(packSignature)) {
        return readPack(text.rest());
    }
    if (start.starts_with('{')) {
        return mentionsAny(start, {R"("offerCode")", R"("products")", R"("terms")", R"("PriceList")"})
                   ? readOfferJson(text, options)
                   : readPackContent(text.rest());
    }
    if (startsJsonArray(start)) {
        return readTableJson(text);
    }
    if (const auto separator = offerCsvSeparator(start)) {
        return readOfferCsv(text, *separator, options);
    }
    return readTableCsv(text.rest());
}

} // namespace

void Unmatched::add(const std::string& what, std::size_t times) {
    total_ += times;
    if (kinds_.size() < mostUnmatchedKinds || kinds_.contains(what)) {
        kinds_[what] += times;
    }
}

void Unmatched::add(const Unmatched& other) {
    const std::size_t total = total_ + other.total_;
    for (const auto& [what, times] : other.kinds_) {
        add(what, times);
    }
    total_ = total;
}

Result<PriceFile> readPriceFile(const std::string& path, const ImportOptions& options) {
    auto file = unlessRefused([&] {
        PriceFile read = readAnyFormat(*openText(path, options.progress), options);
        std::ranges::for_each(read.prices, checkFigures);
        return read;
    });
    if (!file) {
        file.error().place = file.error().place.empty() ? path : path + ", " + file.error().place;
        return file;
    }
    file->origin = QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString();
    for (IncomingPrice& incoming : file->prices) {
        incoming.place = path + ", " + incoming.place;
    }
    return file;
}

} // namespace stoker
