// Reinforced belief propagation. It guesses solutions, and proves nothing.
//
// Each line tells the crossing lines the odds of its cells' colours, summed over all its placements. Each
// cell also hears its own last belief, with a weight that rises through a run, which drives the grid to a
// definite picture (Braunstein and Zecchina, 2006). Several runs, each from noise of its own, go side by
// side in the lanes of vector registers.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "nonogram/lanes.hpp"
#include "nonogram/partial_grid.hpp"

namespace gridproof {

class Beliefs {
 public:
  // `grid` must be consistent, with line logic at a standstill.
  Beliefs(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator);

  // Fresh runs. `picture` is then their best guess, and this returns how many of its lines miss their clues.
  // With `cohesion`, in log2 odds, they favour a picture that looks drawn.
  int run(int sweeps, float cohesion, Terminator& terminator);
  const Picture& picture() const { return best_; }
  std::int64_t work_per_sweep() const { return static_cast<std::int64_t>(allowed_.size() + belief_.size()); }

 private:
  // A block starts at `first + i`, for each i below `span` where `allowed_[at + i]` is not 0.
  // If so, the block before it starts at its own place number `i + skew` or earlier.
  struct Range {
    int length, ink, first, span, at, skew;
  };
  struct OpenLine {
    int length;
    int first_cell, stride;  // in reading order
    std::vector<Range> blocks;
    std::uint32_t hash;  // of its clue
  };

  void add_line(const PartialGrid& grid, int line);
  void sweep(float feedback);
  void listen(const OpenLine& line, const std::vector<Floats>& crossing);
  void sum_forwards(const OpenLine& line);
  void sum_backwards(const OpenLine& line);
  void speak(const OpenLine& line, std::vector<Floats>& messages);
  void attract(float cohesion);
  void count_misses();
  void keep_if_best();
  void shake();

  // Where the entry for an ink, from 0, stands: of a cell, and of a position in the line at hand.
  int of_cell(int cell, int ink) const { return cell * inks_ + ink; }
  int in_line(int position, int ink) const { return ink * (longest_ + 1) + position; }

  Clues clues_;
  int inks_, longest_;
  Picture settled_, best_;
  int fewest_misses_ = 0;
  std::vector<OpenLine> rows_, columns_;
  std::minstd_rand random_;

  // All odds are of an ink against blank, as their log2.
  std::vector<float> fixed_;  // what line logic has shown, for each cell and ink
  std::vector<Floats> noise_, belief_, bias_, from_rows_, from_columns_;
  std::vector<Integers> colors_;  // the likeliest of each cell
  Integers misses_;

  std::vector<double> allowed_;         // for each place of each block
  std::vector<Floats> field_, shares_;  // these and the rest serve one line at a time
  std::vector<Doubles> product_, inverse_, change_, weight_, up_to_, later_, onwards_;
};

}  // namespace gridproof
