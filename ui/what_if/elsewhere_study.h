#pragma once

#include "core/analysis/what_if/elsewhere.h"
#include "ui/what_if/study.h"

class QComboBox;

namespace stoker {

class Card;
class ElsewhereChart;
class FigureTable;

/// The same job on other GPU types, or in other regions.
class ElsewhereStudy : public Study {
    Q_OBJECT

public:
    enum class Subject : std::uint8_t { Gpus, Regions };

    ElsewhereStudy(Workbench& workbench, Subject subject);
    void draw() override;

protected:
    Result<Work> plan(const Baseline& baseline) override;
    void forget() override { alternatives_.clear(); }

private:
    void addDataChoice();
    void conclude(const std::vector<Alternative>& alternatives);
    void offerAlternative(const QString& index);

    Subject subject_;
    QComboBox* dataRegion_ = nullptr; ///< Only for regions.
    ElsewhereChart* chart_;
    FigureTable* table_;
    Card* tableCard_;
    Label* unpriced_;
    std::vector<Alternative> alternatives_;
};

} // namespace stoker
