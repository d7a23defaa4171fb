#pragma once

#include "core/any_kind/any_advice.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/blocks/blocks.h"
#include "core/report/training/periods.h"

#include <array>
#include <span>

// How the parts of an advice are named and coloured, wherever they are shown.
namespace stoker::report {

std::string joined(const std::vector<std::string>& texts, std::string_view between);
/// "38" for "38 h" beside "46 h"; "38 min" as it is.
std::string withoutSharedUnit(const std::string& figure, const std::string& beside);
/// Empty if both ends read the same.
std::string likelyRange(const std::string& low, const std::string& high);

/// With enough digits that a reader who multiplies it by a price gets the amount to the cent.
std::string checkableQuantity(double quantity, Money price);
/// Likewise for an amount that is paid several times.
std::string checkableAmount(Money amount, double times);
std::string centsOrUnknown(const std::optional<Money>& amount);
/// As an estimate, or "Unpriced".
std::string totalText(const std::optional<Money>& total);
std::string signedCents(Money difference);
std::string signedMoney(Money difference);
/// "−12 %", "+3.5 %", or "× 40" for what is far more. Empty with no difference or no base.
std::string signedShare(double difference, double base);
/// Green for a saving, red for a rise.
Tone differenceTone(Money difference);
ReportCell differenceCell(Money difference);

/// A price's source without the commit and the file: "owner/repository@commit:folder/file" is told by its
/// repository.
std::string withoutSourceFiles(std::string_view source);
/// Whose copy of the list was read, as "owner/repository@commit:path", stays in the price's own record.
std::string priceListOf(const CostLine& line);

std::string serviceLabel(std::string_view service);
/// Of the line's price, for spreadsheets: a `Confidence`, or "entered".
std::string_view confidenceWord(const CostLine& line);
std::string phaseTitle(PhaseKind kind);
std::string costKindTitle(CostKind kind);
Shade costKindShade(CostKind kind);
inline constexpr std::array costKinds{CostKind::GpuWorking, CostKind::GpuWaiting, CostKind::Storage,
                                      CostKind::Access};

/// "20 TB in 182 million files, read for 90 epochs by 64 × H100 on 8 × p5.48xlarge in us-east-1."
std::string jobSentence(const Job& job);
/// A sentence of the engine's, with inputs under their labels rather than their keys.
std::string keysAsLabels(std::string sentence, const std::function<std::string(const Input&)>& label,
                         DocumentKind kind = DocumentKind::Training);

/// From 1.
std::size_t placeInRanking(AnyAdvice advice, const CommonOption& option);
/// "Recommended", "Today", "Nearest" or "Option 3".
std::string rankLabel(AnyAdvice advice, const CommonOption& option);
/// "Recommended", "Today", "Cheapest · S3" or "7 · Lustre": short enough for a chart.
std::string optionTag(AnyAdvice advice, const CommonOption& option);
/// The few options that stay in view, in their order: the choices, the user's own and the selected one.
std::vector<const CommonOption*> leadingOptions(AnyAdvice advice, const CommonOption& selected);
/// The same as a training advice has them.
std::vector<const training::Option*> leadingLayouts(const training::Advice& advice,
                                                    const training::Option& selected);

/// Green when the GPUs are fed, amber when they wait, red when they mostly wait.
Tone busyTone(double gpuUtilization, Limit limit);
ReportCell limitCell(double gpuUtilization, Limit limit);
/// p50 and p99: "0.2 / 1.1 ms"
std::string latencyText(const training::RunFigures& figures);
ReportNote noteOf(const Finding& finding);
/// Of the findings that are more than a note.
std::vector<std::string> warningsOf(const CommonOption& option);

struct PeriodColumn {
    std::string_view title;
    Money PeriodCosts::* part;
    const char* figure; ///< The one whose explanation covers it.
    const char* meaning;
};

/// The total follows its three parts. What comes after it are rates, which may well exceed it.
inline constexpr std::array<PeriodColumn, 6> periodColumns{
    {{"Each run", &PeriodCosts::run, "run_usd", "What one more run adds."},
     {"Standing, a month", &PeriodCosts::standing, "month_usd", "Paid even if nothing runs."},
     {"Once", &PeriodCosts::once, "once_usd", "Before the first run."},
     {"Total", &PeriodCosts::total, "total_usd", "For the runs and months that are set under Usage."},
     {"A month at this pace", &PeriodCosts::month, "total_usd", "The standing cost and one month’s runs."},
     {"A year at this pace", &PeriodCosts::year, "total_usd",
      "Twelve such months, without what is paid once."}}};

/// "12 runs", "600 starts", or the months where nothing runs.
std::string extentOf(const Cost& cost);

/// The total's title names its runs, or it would be taken for the sum of the figures before it.
std::string periodTitle(const PeriodColumn& period, const Cost& cost);

} // namespace stoker::report
