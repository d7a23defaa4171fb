#include "core/advice/ordering.h"

#include "core/advice/bill.h"
#include "core/advice/transit.h"
#include "core/base/format.h"
#include "core/storage/services/s3.h"

#include <fmt/format.h>

namespace stoker {

Sizing sizeOrder(const Context& context, const Order& order) {
    const Facts facts = order.region.empty() ? context.facts() : context.facts().in(order.region);
    Sizing sizing(order.service->inputs(), order.entered, order.contents, order.target, facts, context.node(),
                  order.client);
    order.service->complete(sizing);
    return sizing;
}

tl::expected<Store, OrderRefusal> place(const Context& context, const Order& order) {
    return place(context, order, sizeOrder(context, order));
}

tl::expected<Store, OrderRefusal> place(const Context& context, const Order& order, Sizing sizing) {
    if (!sizing.curable()) {
        return tl::unexpected(OrderRefusal{sizing.objections()});
    }
    Store store{order.service, std::move(sizing.settings()), order.contents, sizing.facts()};
    store.traits = order.service->traits(store, context.node());
    if (!sizing.objections().empty()) {
        return tl::unexpected(OrderRefusal{sizing.objections(), std::move(store)});
    }
    return store;
}

Store bucketHolding(const Context& context, Contents contents) {
    return *place(context, {.service = &s3Service(), .contents = std::move(contents)});
}

Standing standingOf(const Store& store) {
    Standing standing{store.service->storageCharges(store), store.service->throughputCharges(store)};
    stampRegion(standing.storage, store);
    stampRegion(standing.throughput, store);
    return standing;
}

Error explain(const Context& context, const OrderRefusal& refusal, std::string_view layout) {
    const std::string& key = refusal.objections.front().key;
    Error error{.place = fmt::format("{}.{}{}", layout, key == "home_class" ? "" : "storage.", key)};
    for (const Objection& objection : refusal.objections) {
        const std::string lead = error.message.empty() ? "" : fmt::format(" For {}: ", objection.key);
        error.message += lead + objection.message;
        error.remedy += lead + objection.remedy;
    }
    if (refusal.nextLegal) {
        const Standing standing = standingOf(*refusal.nextLegal);
        Bill bill(context.prices(), context.job().region, 1);
        bill.add(standing.storage, 1, {.per = Per::Month});
        bill.add(standing.throughput, 1, {.per = Per::Month});
        if (const KnownCost cost = bill.sum(1, 1); cost.complete) {
            error.remedy += fmt::format(" It then costs {} a month.", formatCents(cost.totals.month));
        }
    }
    return error;
}

} // namespace stoker
