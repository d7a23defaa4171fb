#pragma once

#include "core/advice/evaluation.h"
#include "core/analysis/calibration/calibration.h"

namespace stoker {

/// A measured layout worked out on its job, which then has at least one whole epoch.
class Specimen {
public:
    static Result<Specimen> of(MeasuredLayout layout, const Catalog& catalog, const PriceBook& prices);

    /// The same with one input changed: the layout's, or the scenario's if the key has a dot.
    [[nodiscard]] Result<Specimen> with(std::string_view key, const Value& value) const;

    [[nodiscard]] const Scenario& scenario() const { return measured_.scenario; }
    [[nodiscard]] const Job& job() const { return *job_; }
    [[nodiscard]] const Context& context() const { return *context_; }
    [[nodiscard]] const Layout& layout() const { return evaluation_->layout(); }
    [[nodiscard]] const Plan& plan() const { return *evaluation_->design().plan; }

    /// Of the first epoch, or else the last.
    [[nodiscard]] Pace epochPace(bool first) const;
    [[nodiscard]] Routing epochRouting(bool first) const;

private:
    Specimen() = default;

    // The context points to the job, and the evaluation to the context.
    MeasuredLayout measured_;
    std::unique_ptr<Job> job_;
    std::unique_ptr<Context> context_;
    std::unique_ptr<Evaluation> evaluation_;
};

} // namespace stoker
