#pragma once

#include <string>
#include <vector>

namespace stoker {

/// Rows of cells as lines of aligned text, with any control character made harmless.
std::string alignedColumns(const std::vector<std::vector<std::string>>& rows);

} // namespace stoker
