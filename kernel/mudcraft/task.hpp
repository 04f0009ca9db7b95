// A Mudcraft puzzle as the kernel sees it. Cells are numbered from 0, in the order in which they are decided.
#pragma once

#include <vector>

namespace gridproof {

using Neighbours = std::vector<std::vector<int>>;

struct MudcraftTask {
  Neighbours near;
  std::vector<int> differs;  // 1 where start and target differ
  std::vector<int> forest;   // 1 where the target is forest
  std::vector<int> most_clicks;

  int size() const { return static_cast<int>(near.size()); }
};

}  // namespace gridproof
