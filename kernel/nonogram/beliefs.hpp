// Reinforced belief propagation for black-and-white puzzles. It guesses solutions, and proves nothing.
//
// Each line tells the crossing lines the odds of its cells being filled, summed over all its placements.
// Each cell also hears its own last belief, with a weight that rises through a run, which drives the grid
// to a definite picture (Braunstein and Zecchina, 2006).
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "nonogram/partial_grid.hpp"

namespace gridproof {

class Beliefs {
 public:
  // `grid` must be consistent, with line logic at a standstill.
  Beliefs(const PartialGrid& grid, std::uint32_t seed);

  // One run from fresh noise. True if it ends at a solution; if not, `picture` is its nearest miss.
  bool run(int sweeps, Terminator& terminator);
  const Picture& picture() const { return best_; }

 private:
  // A block starts at `first + i`, for each i below `span` where `allowed_[at + i]` is 1.
  // If so, the block before it starts at its own place number `i + skew` or earlier.
  struct Range {
    int length, first, span, at, skew;
  };
  struct OpenLine {
    int line, length;
    int at;  // of its first cell, in the arrays of its side
    std::vector<Range> blocks;
  };
  // The rows or the columns. Their arrays hold each cell once, line after line.
  struct Side {
    std::vector<OpenLine> lines;
    std::vector<float> open;     // 1, or 0 for a settled cell
    std::vector<float> message;  // what these lines say, in log2 odds
  };

  void add_line(const PartialGrid& grid, int line);
  void sweep(float feedback);
  void update(Side& side);
  void sum_forwards(const OpenLine& line);
  void sum_backwards(const OpenLine& line);
  bool fits(const OpenLine& line) const;
  void keep_if_best();

  Clues clues_;
  Picture settled_, guess_, best_;
  int fewest_misses_ = 0;
  Side rows_, columns_;
  std::minstd_rand random_;

  std::vector<float> noise_, bias_, belief_, from_columns_;  // in reading order
  std::vector<float> field_, odds_, filled_, blank_;         // in the order of the side being updated
  std::vector<double> allowed_, weight_, up_to_;             // for each place of each block
  std::vector<double> product_, inverse_, change_, later_, onwards_;  // for one line
};

}  // namespace gridproof
