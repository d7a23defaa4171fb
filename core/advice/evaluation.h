#pragma once

#include "core/advice/advice.h"
#include "core/advice/score.h"

#include <memory>

namespace stoker {

/// One layout worked out in full. Its parts point into each other, so it stays where it was made.
class Evaluation {
public:
    Evaluation(const Context& context, std::optional<CommonSaves> saves, Plan plan, Layout layout);
    Evaluation(const Evaluation&) = delete;
    Evaluation(Evaluation&&) = delete;
    Evaluation& operator=(const Evaluation&) = delete;
    Evaluation& operator=(Evaluation&&) = delete;
    ~Evaluation() = default;

    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] const Design& design() const { return design_; }
    [[nodiscard]] const Run& run() const { return run_; }
    [[nodiscard]] const KnownCost& knownCost() const { return knownCost_; }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] const RunFigures& figures() const;
    [[nodiscard]] Cost cost() const;

private:
    std::optional<CommonSaves> saves_;
    Plan plan_;
    Layout layout_;
    Design design_;
    Run run_;
    Bill bill_;
    KnownCost knownCost_;
    Score score_;
    mutable std::optional<RunFigures> figures_; ///< Worked out when first asked for.
};

/// Checks a layout, fills in what it leaves out and works it out. `place` names it in errors.
Result<std::unique_ptr<Evaluation>> evaluate(const Context& context, Layout layout,
                                             std::string_view place = "layout");

/// The load on a site that keeps the GPUs, or the CPUs if they are slower, busy.
Target demandOf(const Context& context, const Form& form);

/// Why the nodes cannot save checkpoints the layout's way, if so.
std::optional<std::string> cannotSave(const Context& context, const CommonSaves& saves, const Layout& layout);

} // namespace stoker
