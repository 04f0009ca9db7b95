// Short sequences by beam search. It proves nothing, and may leave cells wrong.
//
// Cells are decided one by one: no click, or one click at some time among those of its neighbours. Choices
// that leave the same cells wrong and clicked along the frontier are merged, and only the most promising
// are kept.
#pragma once

#include <vector>

#include "mudcraft/task.hpp"
#include "terminator.hpp"

namespace gridproof {

constexpr int kNoClick = 0, kUndecided = -1;

struct BeamTask {
  Neighbours near;
  std::vector<int> wrong;     // 1 where the cell is wrong unless it or a neighbour is clicked
  std::vector<int> forest;    // 1 where the target is forest
  std::vector<int> times;     // kUndecided; or what was decided before: kNoClick, or a time from 1 to 254
  std::vector<int> mendable;  // 1 if a double click is allowed; 2 if cells outside the task can still mend it
};

// The time of each cell's click, or kNoClick. At most 64 cells may be on the frontier or beside it.
std::vector<int> beam_search(const BeamTask& task, int width, Terminator& terminator);

}  // namespace gridproof
