#pragma once

#include "pricing/import/text_source.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace stoker {

/// Reads RFC 4180 records one at a time, with any of the three line endings. Throws Refusal.
class CsvReader {
public:
    CsvReader(TextSource& source, char separator) : source_(&source), separator_(separator) {}

    /// Moves to the next record that is not blank; false at the end.
    bool next();
    [[nodiscard]] std::span<const std::string> cells() const { return {cells_.data(), count_}; }
    /// Where the record starts.
    [[nodiscard]] std::size_t line() const { return recordLine_; }

private:
    std::optional<char> peek();
    bool take(char wanted);
    void readRecord();
    void readQuoted(std::string& cell);
    void readBare(std::string& cell);
    void append(std::string& cell, std::size_t length);

    TextSource* source_;
    char separator_;
    std::string_view piece_;
    std::vector<std::string> cells_; ///< Kept between records, so that reading allocates nothing.
    std::size_t count_ = 0;
    std::size_t recordBytes_ = 0;
    std::size_t line_ = 1;
    std::size_t recordLine_ = 1;
};

/// A heading with case, spaces and punctuation left out: "Region Code" and "regionCode" are one.
std::string plainHeading(std::string_view heading);

} // namespace stoker
