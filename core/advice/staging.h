#pragma once

#include "core/advice/context.h"
#include "core/model/credits.h"
#include "core/storage/service.h"

namespace stoker {

/// Data moved from one place to another, outside training.
struct Transfer {
    Duration duration;
    ByteRate rate;
    Limit limit = Limit::Throughput;
    double instances = 0;      ///< Rented for the purpose.
    std::vector<Meter> meters; ///< Of the whole transfer, those instances included.
    CreditBalance credits = CreditBalance::ofNewSystem(); ///< As it leaves them.
};

/// The files that a copy tool keeps in flight on one node.
double copyStreams(const Context& context, const Instance& node);

/// The machine that copies between two stores: a CPU instance, or a node of the job if both lie with the
/// nodes outside AWS.
const Instance& copierBetween(const Context& context, const Store& from, const Store& to);

/// Reading one file of a copy, with nothing cached.
Leg readForCopy(const Context& context, const Store& store, const Io& io);

/// Moves `files`, each along `perFile`, on machines that exist anyway.
Transfer moveFiles(const Leg& perFile, const SizeHistogram& files, double passes, const Readers& readers);

/// The same on as many rented `node`s as are worth starting, or on exactly `instances`.
Transfer stageFiles(const Context& context, const Leg& perFile, const SizeHistogram& files,
                    const Instance& node, double passes = 1, std::optional<double> instances = {});

/// Bills a transfer for listing its source, which goes on beside it.
void addListing(Transfer& transfer, const Leg& listing, const SizeHistogram& files);

} // namespace stoker
