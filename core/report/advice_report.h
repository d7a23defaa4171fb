#pragma once

#include "core/advice/advice.h"

#include <string>

// Advice as the command line prints it. The fields are described in docs/cli.md.
namespace stoker {

struct Comparison;

/// For people: the answer, the ranking, and the leading option in detail.
std::string adviceText(const Advice& advice);
/// For scripts: everything, in bytes, seconds and US dollars.
std::string adviceJson(const Advice& advice, const Comparison* repricing = nullptr);
/// The JSON Schema (draft 7) of that.
std::string adviceSchema();
/// For spreadsheets: one row an option.
std::string adviceCsv(const Advice& advice);

} // namespace stoker
