// Guesses solutions of a nonogram by reinforced belief propagation (Braunstein and Zecchina, 2006). It proves
// nothing.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "nonogram/line_marginals.hpp"

namespace gridproof {

// Runs the sum-product algorithm on the factor graph whose variables are the cells and whose factors are the
// lines. Several runs, each with noise of its own, go side by side in the lanes of SIMD vectors.
//
// An ink is a colour other than blank. Every message is the odds of one ink against blank, in one cell. In
// each iteration:
//   cell to line = prior * the crossing line's message
//   line to cell = the cell's odds over all the line's weighted placements / cell to line
//   next prior   = noise * (the cell's odds) ^ reinforcement
// The reinforcement rises through a run, which drives the grid to a definite picture.
//
// Runs can also favour pictures that look drawn, in two ways:
// - Patches: an ink is likelier in a cell if the diagonal neighbours have it.
// - Strokes: an inked cell seldom has fewer than two neighbours in its two blocks. For this, each line also
//   tells its cells which roles they are likely to have in it (see line_marginals.hpp).
class BeliefPropagation {
 public:
  // Prepares for `grid`, on which line logic must have reached its fixed point with no broken line. Throws
  // if a clue is missing or does not tell the length of a block.
  BeliefPropagation(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator);

  // Makes fresh runs of up to `iterations` each, and returns how many lines of their best guess miss their
  // clues.
  //
  // Lines are compared with their clues by hashes, so the caller must check the picture even after a 0.
  // Guesses are taken at every fourth iteration. With fewer than four, the result exceeds the number of
  // lines, and `picture` stays as it was.
  int run(int iterations, bool favours_drawings, Terminator& terminator);

  // Returns the best guess of the last `run`.
  const Picture& picture() const { return best_picture_; }

  // Returns the rough cost of one iteration, in the units of `Terminator::tick`.
  std::int64_t work_per_iteration() const { return work_per_iteration_; }

 private:
  // Describes a line that has open cells.
  struct OpenLine {
    int length;
    int first_cell;
    int cell_stride;  // from one of its cells to the next, in reading order
    int open_cells;
    std::vector<BlockRange> blocks;
    std::uint32_t clue_hash;
    Floats scale;  // a factor on each open cell's weights, which keeps their products within a float's range
  };
  // Holds the rows or the columns, and their messages to the cells.
  struct Direction {
    std::vector<OpenLine> lines;
    std::vector<Floats> odds;  // by `index_of`
    std::vector<Roles> roles;  // for each cell, their probabilities if it is inked
  };

  void add_line(const PartialGrid& grid, int line);
  void reset();
  template <class InkCount>
  void iterate(InkCount inks, float reinforcement, bool favours_drawings);
  void weigh_colors(int inks, const OpenLine& line, const Direction& crossing);
  void weigh_roles(const OpenLine& line, const Direction& crossing);
  void send_roles(const OpenLine& line, Direction& direction);
  void send_odds(int inks, const OpenLine& line, Direction& direction, bool has_roles);
  void rescale(OpenLine& line, Direction& direction, const FloatVector& total);
  void update_priors(int inks, float reinforcement, bool favours_drawings);
  FloatVector sum_over_diagonal_neighbours(int cell, int ink) const;
  void redraw_noise();
  void pick_likeliest_colors();
  void count_violated_lines();
  void keep_best_picture();

  int index_of(int cell, int ink) const { return cell * inks_ + ink; }

  Clues clues_;
  int inks_;
  Picture settled_picture_;  // by line logic
  Picture best_picture_;
  int fewest_violations_ = 0;
  std::int64_t work_per_iteration_ = 0;
  Direction rows_, columns_;
  std::minstd_rand random_;

  // These go by `index_of`. The noise is in log2 odds.
  std::vector<char> is_possible_;  // as far as line logic knows
  std::vector<Floats> noise_, priors_, probabilities_;

  // These describe each run's current guess.
  std::vector<Unsigneds> likeliest_colors_;  // for each cell
  Unsigneds violations_;                     // how many lines miss their clues

  // The rest is scratch space for one line at a time.
  LineMarginals marginals_;
  std::vector<Floats> role_corrections_;  // for each position; see `send_roles`
};

}  // namespace gridproof
