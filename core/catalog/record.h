#pragma once

#include "core/base/units.h"
#include "core/catalog/provenance.h"

#include <rapidjson/document.h>

#include <optional>
#include <string_view>
#include <vector>

namespace stoker::inline catalog {

/// A value in a catalogue file. Whatever is missing, of another type or out of range throws
/// std::invalid_argument, naming its key.
class Record {
public:
    Record(std::string_view key, const rapidjson::Value& json) : key_(key), json_(&json) {}

    [[nodiscard]] std::string_view key() const { return key_; }
    [[nodiscard]] bool isText() const { return json_->IsString(); }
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
    const rapidjson::Value* json_;
};

/// A catalogue file, parsed. RapidJSON does that several times as fast as nlohmann/json, at every start.
class RecordFile {
public:
    /// Text that is not JSON has no members. It recurses, so a user's text must be known not to nest deeply.
    explicit RecordFile(std::string_view json);
    [[nodiscard]] Record root() const { return {"", document_}; }

private:
    std::string text_;
    rapidjson::Document document_;
};

} // namespace stoker::inline catalog
