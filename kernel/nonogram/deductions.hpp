// Makes deductions one at a time, as people do. Grading and explaining are built on these.
// partial_grid.hpp defines "open", "broken" and "revision".
#pragma once

#include <optional>
#include <vector>

#include "nonogram/partial_grid.hpp"

namespace gridproof {

// Says that the cell at `position` in some line cannot have `color`.
struct Elimination {
  int position;
  int color;
};
using Eliminations = std::vector<Elimination>;

// Returns what line logic rules out in one line, or nullopt if the line has no placement. With
// `overlap_only`, it returns only what the leftmost and the rightmost placement show. The grid is not
// changed.
std::optional<Eliminations> line_eliminations(const PartialGrid& grid, int line, bool overlap_only);

// Narrows all the lines at once, round after round, and returns how many rounds changed something. That
// number is the same in every mirror image. The puzzle must have a solution.
int narrow_in_rounds(PartialGrid& grid, Terminator& terminator);

// The rules by which a line can be narrowed, easiest first.
constexpr int kTrivialLineRule = 0;  // the clue needs the whole line, or all its blocks are fully inked
constexpr int kOverlapRule = 1;      // what the leftmost and the rightmost placement show
constexpr int kLineLogicRule = 2;    // any other deduction from one line

// Describes one round of `narrow_easiest_first`. A step is one line that the round narrows.
struct Stage {
  int rule;
  int steps;
  int blocks;      // in the clues of those lines
  int open_lines;  // in the whole grid, before the round
};

// Narrows like `narrow_in_rounds`, but each round uses only the easiest rule that gives anything.
std::vector<Stage> narrow_easiest_first(PartialGrid& grid, Terminator& terminator);

// Says that giving `color` to `cell` leads line logic to a line that has no placement.
struct Contradiction {
  int cell;
  int color;
  int broken_line;
};

// Returns the contradiction that takes the fewest revisions of lines, if there is any. Line logic must have
// reached its fixed point on `grid`, whose cells are left as they were.
std::optional<Contradiction> quickest_contradiction(PartialGrid& grid, Terminator& terminator);

}  // namespace gridproof
