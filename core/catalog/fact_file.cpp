#include "core/base/quantity_text.h"
#include "core/catalog/facts.h"
#include "core/catalog/record.h"

#include <fmt/format.h>

#include <stdexcept>

namespace stoker::inline catalog {
namespace {

template <typename T>
T parsedOrThrow(const Result<T>& parsed) {
    if (!parsed) {
        throw std::invalid_argument(parsed.error().message);
    }
    return *parsed;
}

/// Text that starts with a digit is a quantity, whose unit gives its dimension.
Datum datumFromText(std::string_view text) {
    if (text.empty() || text.front() < '0' || text.front() > '9') {
        return std::string(text);
    }
    if (text.ends_with("B/s") || text.ends_with("bps")) {
        return parsedOrThrow(parseRate(text));
    }
    if (text.ends_with("/s")) {
        return parsedOrThrow(parseNumber(text.substr(0, text.size() - 2))) * units::perSecond;
    }
    if (text.ends_with('B')) {
        return parsedOrThrow(parseBytes(text));
    }
    return parsedOrThrow(parseDuration(text));
}

Datum datumOf(const Record& record) {
    return record.isText() ? datumFromText(record.asText()) : Datum(record.asNumber());
}

/// A table's numbers are bare; the heading "network, MB/s" gives their unit.
void readFactTable(const Record& record, Fact& fact) {
    std::vector<Datum> columnUnits;
    for (const Record& column : record.part("columns").entries()) {
        const std::string heading(column.asText());
        const auto comma = heading.find(", ");
        fact.columns.push_back(heading.substr(0, comma));
        columnUnits.push_back(comma == std::string::npos ? Datum(1.0)
                                                         : datumFromText("1" + heading.substr(comma + 2)));
    }
    for (const Record& entry : record.part("rows").entries()) {
        const std::vector<Record> cells = entry.entries();
        if (cells.size() < columnUnits.size()) {
            throw std::invalid_argument("A row has fewer cells than the table has columns.");
        }
        auto& row = fact.rows.emplace_back();
        row.reserve(columnUnits.size());
        for (const Datum& unit : columnUnits) {
            const Record& cell = cells[row.size()];
            const auto inUnit = [&]<typename T>(const T& one) -> Datum {
                if constexpr (std::is_same_v<T, std::string>) {
                    throw std::invalid_argument("A column has no valid unit.");
                } else {
                    return one * cell.asNumber();
                }
            };
            row.push_back(cell.isText() ? Datum(std::string(cell.asText())) : std::visit(inUnit, unit));
        }
    }
}

void readFactValue(const Record& record, Fact& fact) {
    fact.value = datumOf(record.part("value"));
    const auto sameDimension = [&](const std::optional<Record>& other) {
        Datum datum = other ? datumOf(*other) : fact.value;
        if (datum.index() != fact.value.index()) {
            throw std::invalid_argument(fmt::format("\"{}\" is not in the value's dimension.", other->key()));
        }
        return datum;
    };
    fact.low = sameDimension(record.find("low"));
    fact.high = sameDimension(record.find("high"));
    if (fact.low > fact.value || fact.value > fact.high) {
        throw std::invalid_argument("The value lies outside its own range.");
    }
    if (const auto better = record.find("better")) {
        fact.better = better->asText() == "higher" ? Fact::Better::Higher : Fact::Better::Lower;
    }
    if (const auto regional = record.find("regional")) {
        for (const Record& entry : regional->entries()) {
            Fact::Regional& added =
                fact.regional.emplace_back(Fact::Regional{.value = sameDimension(entry.part("value"))});
            for (const Record& region : entry.part("regions").entries()) {
                added.regions.emplace_back(region.asText());
            }
        }
    }
}

Fact readFact(std::string key, const Record& record, const Record& sources) {
    const Record source = sources.part(record.part("source").asText());
    Fact fact{.key = std::move(key),
              .about = record.text("about"),
              .provenance = {source.text("source"), source.text("date"), record.confidence("confidence")}};
    if (record.has("columns")) {
        readFactTable(record, fact);
    } else if (const auto list = record.find("list")) {
        for (const Record& entry : list->entries()) {
            fact.rows.push_back({datumOf(entry)});
        }
    } else {
        readFactValue(record, fact);
    }
    return fact;
}

} // namespace

Result<> FactBook::add(std::string_view prefix, std::string_view json) {
    constexpr std::size_t usualFacts = 1024;
    facts_.reserve(usualFacts);
    std::string place(prefix);
    try {
        const RecordFile file(json);
        for (const Record& entry : file.root().part("facts").members()) {
            place.assign(prefix).append(".").append(entry.key());
            set(readFact(place, entry, file.root().part("sources")));
        }
    } catch (const std::invalid_argument& problem) {
        return badInput(place, fmt::format("This fact cannot be read: {}", problem.what()),
                        "The format is described in docs/catalog.md.");
    }
    return {};
}

} // namespace stoker::inline catalog
