#pragma once

#include "core/scenario/layout.h"

#include <string_view>

namespace stoker {

struct ClientTraits {
    std::string_view label;
    bool changesLoader = false; ///< The training code must be written for it.
    bool pageCache = false;     ///< The kernel keeps what was read, from one open to the next.
    bool ownCache = false;      ///< It can cache in a local folder, and evicts what was least recently used.
};

const ClientTraits& traitsOf(Client client);

} // namespace stoker
