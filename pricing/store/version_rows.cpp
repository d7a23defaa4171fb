#include "pricing/store/version_rows.h"

#include "pricing/store/database.h"

#include <zlib.h>

#include <array>
#include <bit>
#include <unordered_map>

namespace stoker {
namespace {

/// Gathers fields into one buffer, as zlib is far quicker over one long run than many short ones.
class Checksum {
public:
    void add(std::string_view text) { bytes_.append(text).push_back('\0'); }
    void add(double number) {
        const auto bits = std::bit_cast<std::array<char, sizeof number>>(number);
        bytes_.append(bits.data(), bits.size());
    }
    void add(std::span<const Price> prices) {
        for (const Price& price : prices) {
            for (const std::string* text : {&price.region, &price.service, &price.item, &price.unit,
                                            &price.provenance.source, &price.provenance.date}) {
                add(*text);
            }
            add(nameOf(price.provenance.confidence));
            add(price.usd.dollars());
            add(price.tierFrom.value_or(-1));
            add(price.tierTo.value_or(-1));
        }
    }
    template <typename Map>
    void addEntries(const Map& map) {
        for (const auto& [key, value] : map) {
            add(key);
            add(value);
        }
    }
    [[nodiscard]] std::uint32_t value() const {
        return static_cast<std::uint32_t>(
            crc32_z(0, reinterpret_cast<const Bytef*>(bytes_.data()), bytes_.size()));
    }

private:
    std::string bytes_;
};

QVariant sqlTier(std::optional<double> tier) {
    return tier ? QVariant(*tier) : QVariant();
}

std::optional<double> tierAt(const QSqlQuery& query, int column) {
    const QVariant value = query.value(column);
    return value.isNull() ? std::nullopt : std::optional(value.toDouble());
}

QVariant sourceId(Database& database, const Provenance& provenance) {
    const QVariantList fields{sqlText(provenance.source), sqlText(provenance.date),
                              sqlText(nameOf(provenance.confidence))};
    database.run("INSERT OR IGNORE INTO sources (source, as_of, confidence) VALUES (?, ?, ?)", fields);
    return database.value("SELECT id FROM sources WHERE source = ? AND as_of = ? AND confidence = ?", fields);
}

void writePriceRows(Database& database, qint64 version, bool negotiated, std::span<const Price> prices) {
    std::map<std::tuple<std::string_view, std::string_view, Confidence>, QVariant> sources;
    QSqlQuery insert = database.prepare("INSERT INTO prices VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    int position = 0;
    for (const Price& price : prices) {
        QVariant& source =
            sources[{price.provenance.source, price.provenance.date, price.provenance.confidence}];
        if (source.isNull()) {
            source = sourceId(database, price.provenance);
        }
        database.run(insert, {version, negotiated, position++, sqlText(price.region), sqlText(price.service),
                              sqlText(price.item), sqlText(price.unit), sqlText(price.usd.decimal()),
                              sqlTier(price.tierFrom), sqlTier(price.tierTo), source});
    }
}

std::unordered_map<int, Provenance> readSources(Database& database) {
    std::unordered_map<int, Provenance> sources;
    QSqlQuery rows = database.run("SELECT id, source, as_of, confidence FROM sources");
    while (database.next(rows)) {
        sources[rows.value(0).toInt()] = {textAt(rows, 1), textAt(rows, 2),
                                          named<Confidence>(textAt(rows, 3)).value_or(Confidence::Estimate)};
    }
    return sources;
}

/// What cannot be read here is left for the checksum to refuse.
std::vector<Price> readPriceRows(Database& database, qint64 version, bool negotiated) {
    auto sources = readSources(database);
    std::vector<Price> prices;
    QSqlQuery rows =
        database.run("SELECT region, service, item, unit, usd, tier_from, tier_to, source FROM prices "
                     "WHERE version = ? AND negotiated = ? ORDER BY position",
                     {version, negotiated});
    while (database.next(rows)) {
        prices.push_back({.region = textAt(rows, 0),
                          .service = textAt(rows, 1),
                          .item = textAt(rows, 2),
                          .unit = textAt(rows, 3),
                          .usd = Money::parse(textAt(rows, 4)).value_or(Money::fromDollars(-1)),
                          .tierFrom = tierAt(rows, 5),
                          .tierTo = tierAt(rows, 6),
                          .provenance = sources[rows.value(7).toInt()]});
    }
    return prices;
}

} // namespace

std::uint32_t checksumOf(const PriceSet& content) {
    Checksum checksum;
    checksum.add(content.listPrices);
    checksum.addEntries(content.negotiated.percentOff);
    checksum.add(content.negotiated.overrides);
    checksum.addEntries(content.catalog.instances);
    checksum.addEntries(content.catalog.limits);
    return checksum.value();
}

void writeVersionRows(Database& database, std::int64_t version, const PriceSet& content) {
    const qint64 id = version;
    writePriceRows(database, id, false, content.listPrices);
    writePriceRows(database, id, true, content.negotiated.overrides);
    for (const auto& [service, percent] : content.negotiated.percentOff) {
        database.run("INSERT INTO discounts VALUES (?, ?, ?)", {id, sqlText(service), percent});
    }
    for (const auto& [type, json] : content.catalog.instances) {
        database.run("INSERT INTO catalog_changes VALUES (?, 'instance', ?, ?)",
                     {id, sqlText(type), sqlText(json)});
    }
    for (const auto& [key, json] : content.catalog.limits) {
        database.run("INSERT INTO catalog_changes VALUES (?, 'limit', ?, ?)",
                     {id, sqlText(key), sqlText(json)});
    }
}

Result<PriceSet> readVersionRows(Database& database, std::int64_t version) {
    const qint64 id = version;
    PriceSet content{.listPrices = readPriceRows(database, id, false),
                     .negotiated = {.overrides = readPriceRows(database, id, true)}};
    QSqlQuery discounts = database.run("SELECT service, percent FROM discounts WHERE version = ?", {id});
    while (database.next(discounts)) {
        content.negotiated.percentOff[textAt(discounts, 0)] = discounts.value(1).toDouble();
    }
    QSqlQuery changes = database.run("SELECT kind, key, json FROM catalog_changes WHERE version = ?", {id});
    while (database.next(changes)) {
        auto& entries = textAt(changes, 0) == "instance" ? content.catalog.instances : content.catalog.limits;
        entries[textAt(changes, 1)] = textAt(changes, 2);
    }
    QSqlQuery head = database.run("SELECT bundle, checksum FROM versions WHERE id = ?", {id});
    if (!database.next(head) || head.value(1).toUInt() != checksumOf(content)) {
        return database.damaged();
    }
    content.bundle = textAt(head, 0);
    return content;
}

} // namespace stoker
