#pragma once

#include <string>
#include <string_view>

namespace stoker::inline io {

/// The same commands in lines of at most `columns` characters, for a page that would otherwise break them
/// where a shell reads two commands. The script must have no here-document.
/// A line such as `#rm old`, with no space after the #, still runs whole once every # before it is taken
/// away.
std::string continuedInShell(std::string_view script, std::size_t columns);

} // namespace stoker::inline io
