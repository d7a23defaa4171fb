#pragma once

#include "core/scenario/size_histogram.h"

#include <QWidget>

#include <array>

namespace stoker {

/// How many files there are of each size, on a logarithmic axis.
class HistogramView : public QWidget {
public:
    HistogramView();
    void setFiles(const SizeHistogram& files);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::array<double, 24> columns_{}; ///< Files in each.
    int firstDecade_ = 0;              ///< The axis starts at 10^this bytes.
    int decades_ = 4;
};

} // namespace stoker
