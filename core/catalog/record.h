#pragma once

#include "core/base/units.h"
#include "core/catalog/provenance.h"

#include <optional>
#include <string_view>
#include <vector>

namespace stoker::inline catalog {

/// One JSON value. What it holds follows it in the same list.
struct RecordValue {
    enum class Kind : std::uint8_t { Null, Flag, Number, Text, List, Object };

    std::string_view key; ///< That of its list, if it is in one.
    Kind kind = Kind::Null;
    std::string_view text;
    double number = 0;
    std::size_t extent = 1; ///< Itself and all that it holds.
};

/// A value in a catalogue file. Whatever is missing, of another type or out of range throws
/// std::invalid_argument, naming its key.
class Record {
public:
    explicit Record(const RecordValue& value) : value_(&value) {}

    [[nodiscard]] std::string_view key() const { return value_->key; }
    [[nodiscard]] bool isText() const { return value_->kind == RecordValue::Kind::Text; }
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
    [[nodiscard]] std::vector<Record> parts() const;

    const RecordValue* value_;
};

/// A catalogue file, parsed. Every start reads these, and RapidJSON is several times as fast as
/// nlohmann/json. Its own document class does not compile with Clang in the version that Debian has.
class RecordFile {
public:
    /// Text that is not JSON has no members. It recurses, so a user's text must be known not to nest deeply.
    explicit RecordFile(std::string_view json);
    [[nodiscard]] Record root() const { return Record(values_.front()); }

private:
    std::string text_;
    std::vector<RecordValue> values_;
};

} // namespace stoker::inline catalog
