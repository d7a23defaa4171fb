#pragma once

#include "core/analysis/what_if/break_even.h"
#include "ui/widgets/figure_model.h"

#include <QBrush>

// How the studies name and colour what they have in common.
namespace stoker {

/// An input's label, where it stands without its section.
QString variableTitle(const Input& input);
QString magnitudeText(const Input& input, double magnitude);

/// The winner's approach, or why there is none.
QString winnerTitle(const Result<Outcome>& outcome);
QString totalText(const Contender& contender);
/// The leader and its figures, or why there is none.
QString outcomeToolTip(const Result<Outcome>& outcome);
QString sentencesOf(std::span<const Reign> reigns);

/// Best layout, GPUs busy, time and total.
std::vector<FigureColumn> outcomeColumns();
std::vector<FigureCell> outcomeCells(const Result<Outcome>& outcome);

/// Gives each approach its service's colour, paler for each further approach on one service.
class ApproachColours {
public:
    /// Hatched for no service, which is where nothing wins.
    QBrush brushFor(const std::string& approach, const std::string& service);

private:
    std::vector<std::pair<std::string, std::string>> seen_;
};

} // namespace stoker
