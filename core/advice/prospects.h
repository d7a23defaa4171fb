#pragma once

#include "core/advice/advice.h"
#include "core/advice/origin.h"

namespace stoker {

/// One size of one service in the grid, for one form of the data.
struct Prospect {
    /// The form, the home's class, and whether checkpoints go to the store. The storage is the store's.
    std::shared_ptr<const Layout> layout;
    std::shared_ptr<const Origin> origin;
    Store store;
    Role role = Role::Copy;
};

struct Prospects {
    std::vector<Prospect> list; ///< In the order of the grid, which settles exact ties.
    std::vector<RuledOut> ruledOut;
};

/// Every system that can be ordered for the job and that its goal allows.
Result<Prospects> prospectsFor(const Context& context);

} // namespace stoker
