// Probing: give a cell a colour, run line logic, and forbid that colour if some line breaks.
#pragma once

#include "nonogram/grid.hpp"

namespace gridproof {

// Probes the open cells until none gives anything, or `patience` revisions of lines have gone without a find.
// False means that the puzzle has no solution. `grid` must have line logic at a standstill.
bool probe(Grid& grid, std::int64_t patience, Pulse& pulse);

}  // namespace gridproof
