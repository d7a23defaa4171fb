#pragma once

#include "core/analysis/sign_off/comparison.h"
#include "core/report/document/report.h"

// The content of each part of a report.
namespace stoker {

/// `repricing` is empty unless the scenario is signed off.
ReportBlocks summaryBlocks(const Advice& advice, const Option& option, const ReportSettings& settings,
                           const std::optional<Result<Comparison>>& repricing);
ReportBlocks workloadBlocks(const Scenario& scenario, const Job& job);
ReportBlocks optionBlocks(const Advice& advice, const Option* chosen);
ReportBlocks chartBlocks(const Advice& advice, const Option& option);
ReportBlocks costBlocks(const Advice& advice, const Option& option);
ReportBlocks breakEvenBlocks(const Basis& basis, std::span<const BreakEvens> breakEvens);
ReportBlocks findingBlocks(const Advice& advice, const Option& option);
ReportBlocks buildingBlocks(const Basis& basis, const Option& option);
ReportBlocks sourceBlocks(const Basis& basis, const Option& option, const ReportSettings& settings);

/// The lines by when they are paid, with subtotals.
ReportTable costLineTable(const Cost& cost);
/// How the total follows from the subtotals.
ReportTable costSumTable(const Cost& cost);

/// The approved figures, from the sign-off alone.
ReportBlocks approvedBlocks(const SignOff& signOff);
ReportBlocks comparisonBlocks(const Comparison& comparison);
/// "Signed off by A on 2026-12-25: S3 shards, at $18,512.37 in all."
std::string approvalSentence(const Approval& approval, const PricedLayout& approved);
/// What is compared with what. The names are those of two scenarios, and a repricing needs none.
std::string sidesSentence(const Comparison& comparison, std::string_view first = {},
                          std::string_view second = {});
/// What the difference is and where it comes from, and whether the winner changed.
std::string comparisonSentence(const Comparison& comparison);

} // namespace stoker
