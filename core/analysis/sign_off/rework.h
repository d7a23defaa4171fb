#pragma once

#include "core/advice/evaluation.h"

// Working a layout out again under other inputs, prices or facts than it was sized for.
namespace stoker {

/// As `evaluate`, but a size that is no longer legal, such as a capacity that the data has outgrown, is
/// chosen anew. The service, the client and the kind of cache stay.
Result<std::unique_ptr<Evaluation>> evaluateResizing(const Context& context, Layout layout);

/// Fails if the layout cannot run the workload, or needs a price that is unknown.
Result<Money> reworkedTotal(const Layout& layout, const Scenario& workload, const Catalog& catalog,
                            const PriceBook& prices);

} // namespace stoker
