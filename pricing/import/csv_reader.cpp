#include "pricing/import/csv_reader.h"

#include "core/base/text.h"
#include "pricing/import/refusal.h"

#include <algorithm>

namespace stoker {
namespace {

constexpr std::size_t largestRecord = 1'000'000;

} // namespace

bool CsvReader::next() {
    while (peek()) {
        readRecord();
        if (std::ranges::any_of(cells(), [](const std::string& cell) { return !trimmed(cell).empty(); })) {
            return true;
        }
    }
    return false;
}

std::optional<char> CsvReader::peek() {
    if (piece_.empty()) {
        piece_ = source_->nextPiece();
    }
    return piece_.empty() ? std::nullopt : std::optional(piece_.front());
}

bool CsvReader::take(char wanted) {
    const bool found = peek() == wanted;
    piece_.remove_prefix(found ? 1 : 0);
    return found;
}

void CsvReader::readRecord() {
    recordLine_ = line_;
    count_ = 0;
    recordBytes_ = 0;
    do {
        cells_.resize(std::max(cells_.size(), count_ + 1));
        std::string& cell = cells_[count_++];
        cell.clear();
        while (take(' ')) {
        }
        if (take('"')) {
            readQuoted(cell);
        }
        readBare(cell);
        ++recordBytes_;
    } while (take(separator_));
    take('\r');
    take('\n');
    ++line_;
}

void CsvReader::readQuoted(std::string& cell) {
    while (peek()) {
        append(cell, std::min(piece_.find('"'), piece_.size()));
        if (piece_.empty()) {
            continue;
        }
        take('"');
        if (!take('"')) {
            line_ += std::ranges::count(cell, '\n');
            return;
        }
        cell += '"';
    }
    refuse(atLine(recordLine_), "The file ends inside a quoted cell, so it is probably cut short.",
           "Download or save it again, or close the quotation marks.");
}

void CsvReader::readBare(std::string& cell) {
    do {
        const auto ends = [this](char c) { return c == separator_ || c == '\n' || c == '\r'; };
        append(cell, std::ranges::find_if(piece_, ends) - piece_.begin());
    } while (piece_.empty() && peek());
}

void CsvReader::append(std::string& cell, std::size_t length) {
    recordBytes_ += length;
    if (recordBytes_ > largestRecord) {
        refuse(atLine(recordLine_), "The row is over a megabyte long.",
               "Look for a quotation mark that is never closed.");
    }
    cell.append(piece_.substr(0, length));
    piece_.remove_prefix(length);
}

std::string plainHeading(std::string_view heading) {
    std::string plain = lowered(heading);
    std::erase_if(plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return plain;
}

} // namespace stoker
