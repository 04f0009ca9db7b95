// Probing: give a cell a colour, run line logic, and forbid that colour if some line breaks.
#pragma once

#include "nonogram/partial_grid.hpp"

namespace gridproof {

// Probes the open cells until none gives anything, or `patience` revisions of lines have gone without a find.
// Returns how many colours it forbade. If the puzzle turns out to have no solution, `grid` has a broken line.
// `grid` must have line logic at a standstill.
// `solution` is empty, or a known one: its colours can never break a line, and are not tried.
int probe(PartialGrid& grid, std::int64_t patience, const Picture& solution, Terminator& terminator);

}  // namespace gridproof
