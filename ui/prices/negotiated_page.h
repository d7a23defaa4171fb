#pragma once

#include "pricing/update/proposal.h"

#include <QWidget>

class QPushButton;

namespace stoker {

class ScrollingTable;

/// The percentages and overrides that lie over the list prices.
class NegotiatedPage : public QWidget {
    Q_OBJECT

public:
    explicit NegotiatedPage(std::function<void(const Result<Proposal>&)> propose);
    void present(const Negotiated& negotiated);

private:
    void endSelected();

    std::function<void(const Result<Proposal>&)> propose_;
    Negotiated negotiated_;
    ScrollingTable* table_;
    QPushButton* end_;
};

} // namespace stoker
