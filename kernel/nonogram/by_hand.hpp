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
int narrow_in_rounds(PartialGrid& grid, Terminator& terminator);

// Some steps that are taken at once. `rule` is 0 for lines that are full or complete, 1 for what their two
// ends show, and 2 for any other deduction.
struct Stage {
  int rule, steps, blocks, open_lines;  // `blocks` are those of the steps' clues
};

// Like `narrow_in_rounds`, but each round takes only the steps of the easiest rule that has any.
std::vector<Stage> narrow_easiest_first(PartialGrid& grid, Terminator& terminator);

// The cell and colour that break a line soonest, and that line. `grid` must have line logic at a standstill.
std::optional<std::tuple<int, int, int>> quickest_contradiction(PartialGrid& grid, Terminator& terminator);

}  // namespace gridproof
