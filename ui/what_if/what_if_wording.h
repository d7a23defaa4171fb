#pragma once

#include "core/analysis/what_if/break_even.h"
#include "ui/charts/chart_view.h"
#include "ui/widgets/figure_model.h"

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

/// The same in every study: the service's colour, strongest with shards, striped with the nodes' disks. The
/// user's own layouts are grey, and where nothing wins (null) is hatched.
ChartFill fillOfWinner(const Contender* winner);
ChartFill fillOfWinner(const Reign& reign);

} // namespace stoker
