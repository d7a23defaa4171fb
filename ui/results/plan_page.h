#pragma once

#include "ui/results/result_page.h"

namespace stoker::ui {

class LineCard;

/// The answer for a platform or for serving: what to build, what could go wrong, what would save more, and
/// the other options.
class PlanPage : public ResultPage {
public:
    PlanPage(Workbench& workbench, BlockPage* answer, BlockPage* details);

    void present(AnyAdvice advice, const CommonOption& selected) override;

private:
    LineCard* questions_;
    BlockPage* answer_;
    LineCard* levers_;
    BlockPage* details_;
};

} // namespace stoker::ui
