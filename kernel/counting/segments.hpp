// The open part of a nonogram as small automata, and its split into groups that can be counted apart.
#pragma once

#include <vector>

#include "nonogram/partial_grid.hpp"

namespace gridproof {

// What reading one open cell does to a line's automaton. States that allow the same futures are one state.
struct Transition {
  int cell;
  int states_before, states_after;
  std::vector<int> next;  // [state * colors + color], or -1 if no placement goes on that way
};

// A stretch of one line, from a place where the automaton has a single state to the next such place.
// What happens inside it says nothing about the rest of the line.
using Segment = std::vector<Transition>;

// Segments that are joined by their cells. Each cell lies in two of them: its row's and its column's.
struct Group {
  int width, colors;  // of the puzzle
  std::vector<int> cells;
  std::vector<Segment> segments;
};

// The number of solutions is the product of the groups'. `grid` must have line logic at a standstill.
std::vector<Group> independent_groups(const PartialGrid& grid, Terminator& terminator);

}  // namespace gridproof
