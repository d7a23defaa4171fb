#pragma once

#include "ui/what_if/growing_sweep.h"
#include "ui/what_if/study.h"

namespace stoker {

class AxisPicker;
class WinnerMap;

/// The map of winners over two inputs, which fills in as it is worked out.
class MapStudy : public Study {
    Q_OBJECT

public:
    explicit MapStudy(Workbench& workbench);
    void draw() override;

protected:
    Result<Work> plan(const Baseline& baseline) override;
    void forget() override;

private:
    void conclude();
    void pick(const QString& cell);

    AxisPicker* across_;
    AxisPicker* up_;
    WinnerMap* map_;
    GrowingSweep growing_;
    std::optional<std::size_t> picked_;
};

} // namespace stoker
