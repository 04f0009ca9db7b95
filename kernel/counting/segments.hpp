// Describes the open part of a nonogram by small automata, and splits it into groups that are counted apart.
//
// Each line becomes a minimal layered automaton, which reads the colours of the line's open cells in order,
// and accepts just those colourings that fit the clue. It has a separate set of states between any two cells.
// A cell is open if it has more than one colour left.
#pragma once

#include <vector>

#include "nonogram/partial_grid.hpp"

namespace gridproof {

constexpr int kDeadState = -1;  // no placement of the clue goes on from here

// Says what reading one open cell does to a line's automaton. States are numbered from 0 on each side of the
// cell, and no two of them accept the same rest of the line.
struct Transition {
  int cell;           // in reading order from 0
  int states_before;  // how many states there are before the cell
  int states_after;   // how many there are after it
  // The state after the cell, at [state before * colors + color]. It may be kDeadState.
  std::vector<int> next_state;
};

// A stretch of one line, from a place where the automaton has a single state to the next such place.
// The colours within it say nothing about the rest of the line.
using Segment = std::vector<Transition>;

// A connected component of the segments, where two are connected if they share a cell. Each open cell lies in
// two segments: one of its row and one of its column.
struct Group {
  int width;   // of the whole puzzle
  int colors;  // blank included
  // The group's cells, in reading order.
  std::vector<int> cells;
  std::vector<Segment> segments;  // those of rows come first
};

// Splits the open cells into groups. The puzzle's number of solutions is the product of the groups' numbers.
// Line logic must have reached its fixed point on `grid`.
std::vector<Group> independent_groups(const PartialGrid& grid, Terminator& terminator);

}  // namespace gridproof
