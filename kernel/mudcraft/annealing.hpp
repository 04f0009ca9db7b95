// Short sequences for boards of any size, by simulated annealing. It proves nothing, and may leave cells
// wrong.
#pragma once

#include <cstdint>
#include <vector>

#include "mudcraft/task.hpp"
#include "terminator.hpp"

namespace gridproof {

// The clicks, in order. `penalties` say how many clicks it is worth to get each cell right.
std::vector<int> anneal(const MudcraftTask& task, const std::vector<double>& penalties, int moves_per_cell,
                        Terminator& terminator);

}  // namespace gridproof
