#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/card.h"

namespace stoker {

class Fold;

/// What to watch out for in one option, with what is at stake and the remedy.
class FindingsCard : public Card {
    Q_OBJECT

public:
    FindingsCard();
    void present(const std::vector<Finding>& findings);

private:
    QVBoxLayout* entries_;
};

/// The services that were not ranked, and why. Folded.
class RuledOutCard : public Card {
    Q_OBJECT

public:
    RuledOutCard();
    void present(const std::vector<RuledOut>& ruledOut);

private:
    Fold* fold_;
};

} // namespace stoker
