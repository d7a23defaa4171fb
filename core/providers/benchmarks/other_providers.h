#pragma once

#include "core/providers/benchmarks/case.h"
#include "core/storage/service.h"

namespace stoker::benchmarks {

/// Whether it is Google's, Azure's or self-managed. The keys of a case carry over to those as they are.
bool isOfOtherProvider(std::string_view service);

/// Fills in what such a case implies and does not say.
Benchmark withImpliedKeys(Benchmark benchmark);
/// The provider in whose cloud the clients ran; null outside any.
const Provider* cloudOf(const Benchmark& benchmark);
/// For any client that the case names, since each of these services has one model of a client, or two.
const Client* clientOnOtherProvider(const Values& described);
Values settingsOnOtherProvider(const Service& service, const Values& described, const Facts& facts);

} // namespace stoker::benchmarks
