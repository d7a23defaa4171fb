#pragma once

#include "pricing/import/text_source.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace stoker {

/// The keys that lead from the top of a document to a value. An array's element has an empty key.
using JsonPath = std::span<const std::string>;
/// The line being read. It is counted only when asked for.
using LineOf = std::function<std::size_t()>;

struct JsonVisitor {
    /// An object or array begins. Return false to skip all of it.
    std::function<bool(JsonPath, const LineOf&)> enter;
    /// A string, a number as it is written, "true" or "false"; null comes as empty text.
    std::function<void(JsonPath, std::string_view, const LineOf&)> value;
    /// An object or array that was not skipped ends.
    std::function<void(JsonPath)> leave;
};

/// Streams one JSON document past the visitor, in constant memory. Throws Refusal.
void walkJson(TextSource& source, const JsonVisitor& visitor);

} // namespace stoker
