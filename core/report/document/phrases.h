#pragma once

#include "core/report/document/blocks.h"
#include "core/report/periods.h"

#include <array>

// Words and cells that several sections share.
namespace stoker {

std::string pluralised(double count, std::string_view noun);
/// With enough digits that a reader who multiplies it by a price gets the amount to the cent.
std::string checkableQuantity(double quantity, Money price);
/// Likewise for an amount that is paid several times.
std::string checkableAmount(Money amount, double times);
/// The price book's item: for GPU time, the instance type.
std::string priceItemOf(const CostLine& line, const Job& job);
/// On one line.
std::string withDetail(const ReportTable::Cell& cell);
std::string centsOrUnknown(const std::optional<Money>& amount);
std::string signedCents(Money difference);
/// Empty if both ends read the same.
std::string likelyRange(const std::string& low, const std::string& high);
std::string_view serviceLabel(std::string_view service);
/// Of the line's price, for spreadsheets: a `Confidence`, or "entered".
std::string_view confidenceWord(const CostLine& line);
std::string_view paidLabel(Per per);
/// "Recommended", "Today", "Nearest" or "Option 3".
std::string rankLabel(const Advice& advice, const Option& option);
std::size_t placeInRanking(const Advice& advice, const Option& option);
ReportNotes::Note noteOf(const Finding& finding);

/// Green for a saving, red for a rise.
ReportTable::Cell differenceCell(Money difference);

struct PeriodColumn {
    std::string_view title;
    Money PeriodCosts::* part;
};
inline constexpr std::array<PeriodColumn, 6> periodColumns{{{"Each run", &PeriodCosts::run},
                                                            {"Standing, a month", &PeriodCosts::standing},
                                                            {"Once", &PeriodCosts::once},
                                                            {"A month with its runs", &PeriodCosts::month},
                                                            {"A year", &PeriodCosts::year},
                                                            {"Total", &PeriodCosts::total}}};

} // namespace stoker
