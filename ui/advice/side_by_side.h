#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/card.h"

namespace stoker {

class FigureTable;

/// Two to four options side by side, each figure with its difference from the first. Hidden while it holds
/// none.
class SideBySide : public Card {
    Q_OBJECT

public:
    SideBySide();

    /// Adds or removes an option. A fifth takes the place of the fourth.
    void toggle(const QString& optionId);
    void clear();
    [[nodiscard]] bool holds(const Option& option) const;
    void present(const Advice& advice);

signals:
    /// `present` is due.
    void membersChanged();

private:
    struct Member {
        std::string id;
        /// An edit that resizes an option changes its id, so it is followed by its kind.
        std::optional<Layout> kind;
    };

    std::vector<const Option*> findMembers(const Advice& advice);

    std::vector<Member> members_;
    FigureTable* table_;
    Label* note_;
};

} // namespace stoker
