#pragma once

#include "core/advice/context.h"
#include "core/storage/service.h"

#include <tl/expected.hpp>

namespace stoker {

/// What is asked of a service.
struct Order {
    const Service* service = nullptr;
    Values entered;
    Contents contents;
    Target target;
    std::optional<Client> client;
    std::string_view region; ///< Empty: the job's.
};

/// Why an order cannot be met.
struct OrderRefusal {
    std::vector<Objection> objections;
    std::optional<Store> nextLegal;
};

/// The system that meets an order, with every setting checked or chosen.
tl::expected<Store, OrderRefusal> place(const Context& context, const Order& order);
/// The same in two steps, for a search in which most orders come to a system that it has seen.
Sizing sizeOrder(const Context& context, const Order& order);
tl::expected<Store, OrderRefusal> place(const Context& context, const Order& order, Sizing sizing);

/// A plain bucket in the job's region.
Store bucketHolding(const Context& context, Contents contents);

/// What a store is billed for a month, priced in its own region.
struct Standing {
    std::vector<Meter> storage;
    std::vector<Meter> throughput;
};
Standing standingOf(const Store& store);

/// The refusal in words, with the monthly price of the next legal configuration. `layout` is the place of the
/// layout that made the order, such as "layouts[0]".
Error explain(const Context& context, const OrderRefusal& refusal, std::string_view layout);

} // namespace stoker
