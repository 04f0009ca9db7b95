// clues.hpp defines "block" and "blotted", and partial_grid.hpp defines "open", "settled" and Picture.
#include "nonogram/clause_search.hpp"

#include <algorithm>
#include <stdexcept>

namespace gridproof {
namespace {

// The rough cost of encoding one block at one position of its line, in the units of `Terminator::tick`.
constexpr int kWorkPerBlockPosition = 10;

// Represents an integer x in the order encoding, by the literals "x <= p". Here x is a block's start or end.
class OrderEncodedInt {
 public:
  // Makes a variable for each possible value but the last. `values` must be in rising order.
  OrderEncodedInt(const std::vector<int>& values, CdclSolver& solver) : min_(values.front()) {
    for (std::size_t i = 0; i + 1 < values.size(); ++i) {
      const Literal literal = solver.new_variable();
      if (i > 0) {
        solver.add_clause({negated(literals_.back()), literal});  // x <= values[i-1] -> x <= values[i]
      }
      literals_.resize(values[i + 1] - min_, literal);  // it serves for every p below the next value
    }
  }

  // Returns x + amount, which shares the variables of x.
  OrderEncodedInt plus(int amount) const {
    OrderEncodedInt sum = *this;
    sum.min_ += amount;
    return sum;
  }

  int min() const { return min_; }
  int max() const { return min_ + static_cast<int>(literals_.size()); }

  // Returns the literal "x <= p".
  Literal at_most(int p) const {
    if (p < min()) return kFalse;
    if (p >= max()) return kTrue;
    return literals_[p - min_];
  }

  // Returns the literal "x > p".
  Literal above(int p) const { return negated(at_most(p)); }

 private:
  int min_;
  std::vector<Literal> literals_;  // for each p from min() to max() - 1
};

}  // namespace

ClauseSearch::ClauseSearch(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator)
    : colors_(grid.clues().colors) {
  const Clues& clues = grid.clues();
  for (int row = 0; row < clues.height; ++row) {
    terminator.tick(clues.width * colors_ * colors_);  // a cell has up to a clause for each pair of colours
    for (int column = 0; column < clues.width; ++column) encode_cell(grid, row, column);
  }
  for (int line = 0; line < clues.lines(); ++line) {
    terminator.tick(clues.length(line) * (kWorkPerBlockPosition * clues.of_line[line].size() + 1));
    if (!grid.is_settled(line) && !is_missing(clues.of_line[line])) encode_line(grid, line);
  }
  if (seed != 0) solver_.shuffle_order(seed);
}

// Appends a literal for each colour of the next cell, and says that exactly one of them is true. A cell with
// one colour left needs no variable, and a cell with two needs one variable and no clause.
void ClauseSearch::encode_cell(const PartialGrid& grid, int row, int column) {
  int domain_size = 0;
  for (int color = 0; color < colors_; ++color) {
    if (grid.may_be(row, column, color)) ++domain_size;
  }
  std::vector<Literal> choices;
  for (int color = 0; color < colors_; ++color) {
    if (!grid.may_be(row, column, color)) {
      color_literals_.push_back(kFalse);
      continue;
    }
    if (domain_size == 1) {
      choices.push_back(kTrue);
    } else if (domain_size == 2 && choices.size() == 1) {
      choices.push_back(negated(choices[0]));
    } else {
      choices.push_back(solver_.new_variable());
    }
    color_literals_.push_back(choices.back());
  }
  if (domain_size <= 2) return;
  solver_.add_clause(span_of(choices));  // at least one colour
  for (int a = 0; a < domain_size; ++a) {
    for (int b = 0; b < a; ++b) solver_.add_clause({negated(choices[a]), negated(choices[b])});  // not both
  }
}

// Says that a line fits its clue. Block j covers the cells p with start[j] <= p < end[j].
void ClauseSearch::encode_line(const PartialGrid& grid, int line) {
  const Clues& clues = grid.clues();
  const Clue& clue = clues.of_line[line];
  const int blocks = static_cast<int>(clue.size());
  const auto positions = grid.block_positions(line);
  const auto cell_is = [&](int p, int color) { return has_color(clues.cell(line, p), color); };

  std::vector<OrderEncodedInt> start, end;
  for (int j = 0; j < blocks; ++j) {
    start.emplace_back(positions[j].starts, solver_);
    if (clue[j].length == kBlotted) {
      end.emplace_back(positions[j].ends, solver_);
    } else {
      end.push_back(start[j].plus(clue[j].length));
    }
  }

  for (int j = 0; j < blocks; ++j) {
    // start[j] <= p < end[j] -> cell p has the block's colour
    for (int p = start[j].min(); p < end[j].max(); ++p) {
      const bool is_tautology = start[j].at_most(p) == end[j].at_most(p);
      if (is_tautology) continue;
      solver_.add_clause({start[j].above(p), end[j].at_most(p), cell_is(p, clue[j].color)});
    }
    // A blotted block has at least one cell: end[j] <= p -> start[j] <= p - 1
    if (clue[j].length == kBlotted) {
      for (const int p : positions[j].ends) solver_.add_clause({end[j].above(p), start[j].at_most(p - 1)});
    }
    // The blocks keep their order: start[j] <= p -> end[j - 1] <= p - gap
    if (j > 0) {
      const int gap = needs_gap_before(clue, j) ? 1 : 0;
      for (const int p : positions[j].starts) {
        solver_.add_clause({start[j].above(p), end[j - 1].at_most(p - gap)});
      }
    }
  }

  // end[j - 1] <= p < start[j] -> cell p is blank. The first and the last gap have only one of these bounds.
  for (int j = 0; j <= blocks; ++j) {
    const int first_cell = j > 0 ? end[j - 1].min() : 0;
    const int end_cell = j < blocks ? start[j].max() : clues.length(line);
    for (int p = first_cell; p < end_cell; ++p) {
      const Literal is_before_gap = j > 0 ? end[j - 1].above(p) : kFalse;
      const Literal is_after_gap = j < blocks ? start[j].at_most(p) : kFalse;
      solver_.add_clause({is_before_gap, is_after_gap, cell_is(p, kBlank)});
    }
  }
}

Picture ClauseSearch::picture() const {
  Picture cells(color_literals_.size() / colors_, kOpen);
  for (int cell = 0; cell < static_cast<int>(cells.size()); ++cell) {
    for (int color = 0; color < colors_; ++color) {
      if (solver_.is_true(has_color(cell, color))) cells[cell] = static_cast<signed char>(color);
    }
  }
  return cells;
}

// Returns the literals that give the cells the colours of `picture`. It leaves out the cells that are open in
// the picture, and those that have that colour in any case.
std::vector<Literal> ClauseSearch::literals_of(const Picture& picture) const {
  if (picture.size() * colors_ != color_literals_.size()) {
    throw std::invalid_argument("wrong size of picture");
  }
  std::vector<Literal> literals;
  for (int cell = 0; cell < static_cast<int>(picture.size()); ++cell) {
    const int color = picture[cell];
    if (color < 0 || color >= colors_) continue;
    if (has_color(cell, color) != kTrue) literals.push_back(has_color(cell, color));
  }
  return literals;
}

void ClauseSearch::exclude(const Picture& pattern) {
  std::vector<Literal> clause = literals_of(pattern);
  for (Literal& literal : clause) literal = negated(literal);
  solver_.add_clause(span_of(clause));
}

bool ClauseSearch::enumerate(std::int64_t effort, Terminator& terminator) {
  const auto effort_spent = [&] { return solver_.conflicts() + solutions_counted_; };
  const std::int64_t limit = effort_spent() + effort;
  while (effort_spent() < limit) {
    const Outcome outcome = solver_.solve(limit - effort_spent(), terminator);
    // The count is complete only if the solver has run out of solutions, and not if it has run out of effort.
    if (outcome != Outcome::kFound) return outcome == Outcome::kExhausted;
    solver_.exclude_model();
    ++solutions_counted_;
  }
  return false;  // the effort is spent, and there may be more solutions
}

}  // namespace gridproof
