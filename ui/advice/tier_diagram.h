#pragma once

#include "core/advice/advice.h"

#include <QWidget>

namespace stoker {

/// The way from the data's home to the GPUs, as boxes and arrows.
class TierDiagram : public QWidget {
public:
    TierDiagram();
    void setTiers(const std::vector<Tier>& tiers);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();

    std::vector<Tier> tiers_;
};

} // namespace stoker
