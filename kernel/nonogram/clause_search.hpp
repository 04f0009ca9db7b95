// The complete search: what line logic leaves open, as clauses for the kernel's SAT solver.
//
// This is the order encoding of encoders/nonogram_sat.py, except that a block has variables only for the
// starts that line logic allows, and a settled cell has none.
#pragma once

#include <vector>

#include "nonogram/partial_grid.hpp"
#include "sat/solver.hpp"

namespace gridproof {

class ClauseSearch {
 public:
  // `grid` must be consistent, with line logic at a standstill.
  ClauseSearch(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator);

  // Looks for a solution that has not been excluded. After kFound, `picture` reads it.
  Outcome search(std::int64_t conflicts, Terminator& terminator) {
    return solver_.solve(conflicts, terminator);
  }
  Picture picture() const;

  // Forbids every solution that has the colours of `pattern`, which may leave cells open.
  void exclude(const Picture& pattern);

  // Goes on excluding solutions and counting them in `tally`, for about so many conflicts or solutions.
  // True once there are no more.
  bool enumerate(std::int64_t effort, Terminator& terminator);
  std::int64_t tally() const { return tally_; }
  std::int64_t conflicts() const { return solver_.conflicts(); }
  std::int64_t work() const { return solver_.work(); }

  // Tries the colours of `guess` first, and with `force_phases` keeps to them. Only the order of the search
  // changes.
  void aim_at(const Picture& guess, bool force_phases) { solver_.aim_at(literals_of(guess), force_phases); }

 private:
  Literal literal(int cell, int color) const {
    return literals_[static_cast<std::size_t>(cell) * colors_ + color];
  }
  std::vector<Literal> literals_of(const Picture& picture) const;
  void add_cell(const PartialGrid& grid, int row, int column);
  void add_line(const PartialGrid& grid, int line);

  int colors_;
  std::vector<Literal> literals_;  // "this cell has this colour"
  CdclSolver solver_;
  std::int64_t tally_ = 0;
};

}  // namespace gridproof
