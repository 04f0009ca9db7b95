// Finds short click sequences for boards of any size, by simulated annealing. It proves nothing, and may
// leave cells wrong, which means unlike the target.
#pragma once

#include <vector>

#include "mudcraft/instance.hpp"
#include "terminator.hpp"

namespace gridproof {

// Returns the cells to click, in order. It tries to minimise
//   cost = the number of clicks + the sum of penalties[cell] over the wrong cells.
// `moves_per_cell` sets the length of the run, and is also its random seed.
std::vector<int> anneal(const MudcraftInstance& instance, const std::vector<double>& penalties,
                        int moves_per_cell, Terminator& terminator);

}  // namespace gridproof
