// The complete search for nonograms: encodes what line logic leaves open as clauses, and runs the kernel's
// SAT solver on them.
//
// This is the order encoding of encoders/nonogram_sat.py, except that a block has variables only for the
// starts that line logic allows, and a cell with one colour left has no variable.
#pragma once

#include <vector>

#include "nonogram/partial_grid.hpp"
#include "sat/solver.hpp"

namespace gridproof {

// Finds, excludes and counts the solutions of one grid. Each call goes on from where the last one stopped.
class ClauseSearch {
 public:
  // Encodes `grid`, on which line logic must have reached its fixed point with no broken line. A `seed` other
  // than 0 shuffles the order in which the solver first picks its variables.
  ClauseSearch(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator);

  // Looks for a solution that has not been excluded. After kFound, `picture` returns it.
  Outcome search(std::int64_t max_conflicts, Terminator& terminator) {
    return solver_.solve(max_conflicts, terminator);
  }
  Picture picture() const;

  // Forbids every solution that has the colours of `pattern`, which may leave cells open.
  void exclude(const Picture& pattern);

  // Finds, counts and excludes solutions, until the conflicts and solutions together come to about `effort`.
  // Returns true once there are no more solutions, and false if the effort runs out first.
  bool enumerate(std::int64_t effort, Terminator& terminator);
  std::int64_t solutions_counted() const { return solutions_counted_; }  // by all calls of `enumerate`

  // These return totals so far. Work is the number of literals propagated and of long clauses read (see
  // sat/solver.hpp).
  std::int64_t conflicts() const { return solver_.conflicts(); }
  std::int64_t work() const { return solver_.work(); }

  // Makes the search try the colours of `guess` first, and with `force_phases` keep returning to them. Only
  // the order of the search changes.
  void set_phases(const Picture& guess, bool force_phases) {
    solver_.set_phases(literals_of(guess), force_phases);
  }

 private:
  // Returns the literal "this cell has this colour".
  Literal has_color(int cell, int color) const {
    return color_literals_[static_cast<std::size_t>(cell) * colors_ + color];
  }
  std::vector<Literal> literals_of(const Picture& picture) const;
  void encode_cell(const PartialGrid& grid, int row, int column);
  void encode_line(const PartialGrid& grid, int line);

  int colors_;
  std::vector<Literal> color_literals_;
  CdclSolver solver_;
  std::int64_t solutions_counted_ = 0;
};

}  // namespace gridproof
