#include "core/base/suggest.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace stoker {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours that turn one word into the other.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> twoAbove = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::optional<std::string> closestWord(std::string_view typed, std::span<const std::string> known) {
    constexpr std::size_t longestWord = 100;
    const std::string word = lowered(trimmed(typed).substr(0, longestWord));
    const std::size_t allowed = std::clamp<std::size_t>((word.size() + 1) / 3, 1, 3);
    std::optional<std::string> closest;
    std::size_t least = std::string::npos;
    for (const std::string& candidate : known) {
        const std::string lower = lowered(candidate);
        const std::size_t distance = editDistance(word, lower);
        const bool partOfIt = word.size() >= 3 && lower.find(word) != std::string::npos;
        if ((distance <= allowed || partOfIt) && distance < least) {
            least = distance;
            closest = candidate;
        }
    }
    return closest;
}

std::string didYouMean(std::string_view typed, std::span<const std::string> known,
                       std::string_view otherwise) {
    constexpr std::size_t mostListed = 24;
    if (const auto closest = closestWord(typed, known)) {
        return "Did you mean " + *closest + "?";
    }
    if (known.empty() || (known.size() > mostListed && !otherwise.empty())) {
        return std::string(otherwise);
    }
    return "Use " + joinWords(known, "or") + ".";
}

} // namespace stoker
