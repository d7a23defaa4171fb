#pragma once

#include "core/base/money.h"
#include "core/catalog/provenance.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stoker::inline billing {

enum class Per : std::uint8_t { Run, Month, Once };
constexpr std::array<std::string_view, 3> spellings(Per /*tag*/) {
    return {"run", "month", "once"};
}

/// The parts of a stacked cost bar. Access is everything paid by use: requests, transfer, packing, loading.
enum class CostKind : std::uint8_t { GpuWorking, GpuWaiting, Storage, Access };
constexpr std::array<std::string_view, 4> spellings(CostKind /*tag*/) {
    return {"gpu_working", "gpu_waiting", "storage", "access"};
}

inline constexpr std::string_view enteredPriceSource = "Entered in the scenario";

/// quantity × unitPrice = amount. A banded price gives one line a band.
struct CostLine {
    std::string service;
    std::string item;
    std::string region;
    std::string purpose; ///< In the user's words, such as "Training reads".
    std::string system;  ///< Empty, as is the next, unless the ledger kept lines apart by it.
    std::string owner;
    CostKind kind = CostKind::Storage;
    Per per = Per::Run;
    double quantity = 0;
    std::string unit;
    std::optional<Money> unitPrice; ///< Empty: unknown, and so is the amount.
    std::optional<Money> amount;
    Provenance provenance;
    bool negotiated = false;

    [[nodiscard]] bool hasEnteredPrice() const { return provenance.source == enteredPriceSource; }
};

/// total = once + billedMonths × month + runs × run
struct CostTotals {
    Money run;
    Money month;
    Money once;
    Money total;
};

struct Cost {
    std::vector<CostLine> lines;
    double runs = 1;
    double billedMonths = 1;
    std::optional<CostTotals> totals; ///< Empty if any price is unknown.
    std::string_view runName = "run"; ///< What the user calls a run.

    /// How often something that is paid `per` is paid in all.
    [[nodiscard]] double times(Per per) const {
        return std::array{runs, billedMonths, 1.0}.at(static_cast<std::size_t>(per));
    }
    /// What a line adds to the total; nothing while its price is unknown.
    [[nodiscard]] Money overAllRuns(const CostLine& line) const {
        return line.amount.value_or(Money{}) * times(line.per);
    }
    /// The total less the working GPUs.
    [[nodiscard]] std::optional<Money> added() const {
        return totals ? std::optional(totals->total - overAllRuns(CostKind::GpuWorking)) : std::nullopt;
    }
    [[nodiscard]] Money spentFor(std::string_view purpose) const {
        Money sum;
        for (const CostLine& line : lines) {
            sum += line.purpose == purpose ? overAllRuns(line) : Money{};
        }
        return sum;
    }
    [[nodiscard]] Money overAllRuns(CostKind kind) const {
        Money sum;
        for (const CostLine& line : lines) {
            sum += line.kind == kind ? overAllRuns(line) : Money{};
        }
        return sum;
    }
};

} // namespace stoker::inline billing
