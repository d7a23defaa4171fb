#pragma once

#include "core/base/units.h"
#include "core/catalog/provenance.h"

#include <simdjson.h>

#include <optional>
#include <string_view>
#include <vector>

namespace stoker::inline catalog {

/// A value in a catalogue file. Whatever is missing, of another type or out of range throws
/// std::invalid_argument, naming its key.
class Record {
public:
    using Json = simdjson::simdjson_result<simdjson::dom::element>;

    Record(std::string_view key, Json value) : key_(key), value_(std::move(value)) {}

    /// That of its list, if it is in one.
    [[nodiscard]] std::string_view key() const { return key_; }
    [[nodiscard]] bool isText() const { return value_.is_string(); }
    [[nodiscard]] std::string_view asText() const;
    [[nodiscard]] double asNumber() const;
    [[nodiscard]] std::vector<Record> entries() const;
    [[nodiscard]] std::vector<Record> members() const;

    [[nodiscard]] std::optional<Record> find(std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return find(key).has_value(); }
    [[nodiscard]] Record part(std::string_view key) const;

    [[nodiscard]] std::string text(std::string_view key) const { return std::string(part(key).asText()); }
    [[nodiscard]] bool flag(std::string_view key, bool otherwise = false) const;
    // These four must be above zero.
    [[nodiscard]] double number(std::string_view key) const;
    [[nodiscard]] int count(std::string_view key) const;
    [[nodiscard]] Bytes size(std::string_view key) const;
    [[nodiscard]] ByteRate rate(std::string_view key) const;

    [[nodiscard]] std::optional<Bytes> sizeIfAny(std::string_view key) const {
        return has(key) ? std::optional(size(key)) : std::nullopt;
    }
    [[nodiscard]] Duration time(std::string_view key) const;
    [[nodiscard]] Confidence confidence(std::string_view key) const;
    [[nodiscard]] Provenance provenance() const {
        return {text("source"), text("date"), confidence("confidence")};
    }

private:
    std::string_view key_;
    Json value_;
};

/// A catalogue file, parsed. Every start reads these, and nlohmann/json would add a sixth to a short advice.
class RecordFile {
public:
    /// Text that is not JSON has no members.
    explicit RecordFile(std::string_view json) : root_({}, parser_.parse(json.data(), json.size())) {}
    [[nodiscard]] const Record& root() const { return root_; }

private:
    simdjson::dom::parser parser_;
    Record root_;
};

} // namespace stoker::inline catalog
