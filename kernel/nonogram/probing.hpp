// Failed-literal probing: gives a cell a colour, runs line logic, and forbids that colour if a line breaks.
// partial_grid.hpp defines "open", "broken" and "revision".
#pragma once

#include "nonogram/partial_grid.hpp"

namespace gridproof {

// Probes the open cells, round after round, and returns how many colours it forbade. It stops when a round
// forbids nothing, or when more than `max_idle_revisions` revisions of lines have passed since it last
// forbade a colour. If the puzzle turns out to have no solution, `grid` is left with a broken line.
//
// Line logic must have reached its fixed point on `grid`. `known_solution` may be empty. If it is not, its
// colours can never break a line, and are not tried.
int probe(PartialGrid& grid, std::int64_t max_idle_revisions, const Picture& known_solution,
          Terminator& terminator);

}  // namespace gridproof
