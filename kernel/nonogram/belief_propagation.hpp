// Guesses solutions of a nonogram by reinforced belief propagation (Braunstein and Zecchina, 2006). It proves
// nothing.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "nonogram/partial_grid.hpp"
#include "nonogram/simd.hpp"

namespace gridproof {

// Runs the sum-product algorithm on the factor graph whose variables are the cells and whose factors are the
// lines. Several runs, each with noise of its own, go side by side in the lanes of SIMD vectors.
//
// An ink is a colour other than blank. Every message is the log2 of the odds of one ink against blank, in one
// cell. In each iteration:
//   cell to line = prior + the crossing line's message
//   line to cell = the cell's log odds over all the line's weighted placements - cell to line
//   belief       = prior + the row's message + the column's message
//   next prior   = noise + reinforcement * belief
// The reinforcement rises through a run, which drives the grid to a definite picture.
class BeliefPropagation {
 public:
  // Prepares for `grid`, on which line logic must have reached its fixed point with no broken line. Throws
  // if a clue is missing or does not tell the length of a block.
  BeliefPropagation(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator);

  // Makes fresh runs of up to `iterations` each, and returns how many lines of their best guess miss their
  // clues. A positive `cohesion`, in log2 odds, favours pictures that look drawn.
  //
  // Lines are compared with their clues by hashes, so the caller must check the picture even after a 0.
  // Guesses are taken at every fourth iteration. With fewer than four, the result exceeds the number of
  // lines, and `picture` stays as it was.
  int run(int iterations, float cohesion, Terminator& terminator);

  // Returns the best guess of the last `run`.
  const Picture& picture() const { return best_picture_; }

  // Returns the rough cost of one iteration, in the units of `Terminator::tick`.
  std::int64_t work_per_iteration() const {
    return static_cast<std::int64_t>(start_weights_.size() + beliefs_.size());
  }

 private:
  // Describes where one block can lie. Its start number i is the position first_start + i.
  struct BlockRange {
    int length;
    int ink;  // counted from 0, so it is the colour less 1
    int first_start;
    int starts;          // how many there are from the first to the last, impossible ones included
    int weights_offset;  // where its entries of `start_weights_` begin
    int slack;           // at its start number i, the block before has start number i + slack or less
  };
  // Describes a line that has open cells.
  struct OpenLine {
    int length;
    int first_cell;
    int cell_stride;  // from one of its cells to the next, in reading order
    std::vector<BlockRange> blocks;
    std::uint32_t clue_hash;
  };

  void add_line(const PartialGrid& grid, int line);
  void iterate(float reinforcement);
  void gather_cell_messages(const OpenLine& line, const std::vector<Floats>& crossing_messages);
  void forward_pass(const OpenLine& line);
  void backward_pass(const OpenLine& line);
  void send_line_messages(const OpenLine& line, std::vector<Floats>& messages);
  void add_cohesion(float cohesion);
  void redraw_noise();
  void pick_likeliest_colors();
  void count_violated_lines();
  void keep_best_picture();

  // Return the index of an ink's entry: in the arrays over the cells, and in those over one line's positions.
  int cell_index(int cell, int ink) const { return cell * inks_ + ink; }
  int line_index(int position, int ink) const { return ink * (max_length_ + 1) + position; }

  Clues clues_;
  int inks_;
  int max_length_;
  Picture settled_picture_;  // by line logic
  Picture best_picture_;
  int fewest_violations_ = 0;
  std::vector<OpenLine> rows_, columns_;
  std::minstd_rand random_;
  std::vector<double> start_weights_;  // for each start of each block; 0 if line logic has ruled it out

  // These hold log2 odds, by `cell_index`.
  std::vector<float> evidence_;  // from line logic: huge if it has proved or refuted the ink, and otherwise 0
  std::vector<Floats> noise_, priors_, beliefs_, row_messages_, column_messages_;

  // These describe each run's current guess.
  std::vector<Unsigneds> likeliest_colors_;  // for each cell
  Unsigneds violations_;                     // how many lines miss their clues

  // The rest is scratch space for one line at a time. These go by `line_index`.
  std::vector<Floats> cell_messages_;
  std::vector<Floats> ink_probabilities_;
  std::vector<Doubles> odds_products_;          // of the cells before a position
  std::vector<Doubles> inverse_odds_products_;  // 1 / those
  std::vector<Doubles> probability_steps_;  // an ink's probability in a cell, less that in the cell before
  // These have an entry for each start of each block of the line.
  std::vector<Doubles> block_weights_, forward_sums_;
  // These have an entry for each start of one block.
  std::vector<Doubles> backward_sums_, next_backward_sums_;
};

}  // namespace gridproof
