// Deductions one at a time, as people make them. Grading and explaining are built on these.
#pragma once

#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "nonogram/partial_grid.hpp"

namespace gridproof {

using LineLosses =
    std::vector<std::pair<int, int>>;  // a position in the line, and a colour that it cannot have

// What one line rules out, or nothing if it has no placement. With `ends_only`, just what its leftmost and
// its rightmost placement show.
std::optional<LineLosses> losses_in(const PartialGrid& grid, int line, bool ends_only);

// Narrows all the lines at once, round after round, and returns how many rounds changed something. That
// number is the same in every mirror image. The puzzle must have a solution.
int narrow_in_rounds(PartialGrid& grid, bool ends_only, Terminator& terminator);

// The cell and colour that break a line soonest, and that line. `grid` must have line logic at a standstill.
std::optional<std::tuple<int, int, int>> quickest_contradiction(PartialGrid& grid, Terminator& terminator);

}  // namespace gridproof
