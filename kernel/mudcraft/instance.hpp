// A Mudcraft puzzle as the kernel sees it.
//
// Each cell is mud or forest. A click makes its own cell forest, and flips each of its neighbours. So a cell
// ends as forest if its last click is followed by an even number of clicks on its neighbours, and the order
// of the clicks matters. A cell is "wrong" if it would end unlike the target.
#pragma once

#include <vector>

namespace gridproof {

using Neighbours = std::vector<std::vector<int>>;  // for each cell, the cells that it touches

// Describes the puzzle by one entry for each cell. Cells are numbered from 0, in the order in which a search
// decides them.
struct MudcraftInstance {
  Neighbours neighbours;
  std::vector<int> differs;           // 1 where start and target differ
  std::vector<int> target_is_forest;  // 1 or 0
  std::vector<int> max_clicks;        // how often the cell may be clicked

  int size() const { return static_cast<int>(neighbours.size()); }
};

}  // namespace gridproof
