// Finds short click sequences by beam search. It proves nothing, and may leave cells wrong, which means
// unlike the target.
//
// Cells are decided one by one: no click, or one click at some time among those of its neighbours. A cell is
// closed once it and all its neighbours are decided. If it is wrong then, the search charges what it would
// cost to repair it with a double click, and leaves that repair to the caller.
//
// A node is one way to decide the cells so far. Two nodes are merged if, among the cells not yet closed, they
// have the same wrong cells and the same clicked cells. Only the most promising nodes are kept.
#pragma once

#include <vector>

#include "mudcraft/instance.hpp"
#include "terminator.hpp"

namespace gridproof {

// Clicks are made in the order of their times, which are from 1 to 254 so that a time fits in a byte.
// These two values stand in for the time of a cell that is not clicked, or not yet decided.
constexpr int kNoClick = 0;
constexpr int kUndecided = -1;

// The ways in which a cell that the search leaves wrong can be repaired.
constexpr int kNoRepair = 0;
constexpr int kRepairByDoubleClick = 1;
constexpr int kRepairFromOutside = 2;  // it has an undecided neighbour that is not part of this instance

// Describes a board, or a part of one, by one entry for each cell, in the order of decision.
struct BeamInstance {
  Neighbours neighbours;
  std::vector<int> starts_wrong;      // 1 where the cell is wrong unless it or a neighbour is clicked
  std::vector<int> target_is_forest;  // 1 or 0
  std::vector<int> fixed_times;       // kUndecided; or what was decided before: kNoClick, or a time
  std::vector<int> repairs;           // how the cell can be repaired if left wrong: one of the three above
};

// Returns the time of each cell's click, or kNoClick. It keeps up to `width` nodes after deciding each cell.
// At most 64 cells at a time may be decided or beside a decided cell, and not yet closed.
std::vector<int> beam_search(const BeamInstance& instance, int width, Terminator& terminator);

}  // namespace gridproof
