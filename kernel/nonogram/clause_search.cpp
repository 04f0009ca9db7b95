#include "nonogram/clause_search.hpp"

#include <algorithm>
#include <stdexcept>

namespace gridproof {
namespace {

// The literals "this block starts at or before p".
class StartedBy {
 public:
  StartedBy(const std::vector<int>& starts, CdclSolver& solver) : first_(starts.front()) {
    for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
      const Literal literal = solver.new_variable();
      if (i > 0) solver.add_clause({negated(literals_.back()), literal});
      literals_.resize(starts[i + 1] - first_, literal);
    }
  }

  int first() const { return first_; }
  int last() const { return first_ + static_cast<int>(literals_.size()); }
  Literal operator()(int p) const {
    return p < first_ ? kFalse : p >= last() ? kTrue : literals_[p - first_];
  }

 private:
  int first_;
  std::vector<Literal> literals_;
};

}  // namespace

ClauseSearch::ClauseSearch(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator)
    : colors_(grid.clues().colors) {
  const Clues& clues = grid.clues();
  for (int row = 0; row < clues.height; ++row) {
    terminator.tick(clues.width * colors_ * colors_);
    for (int column = 0; column < clues.width; ++column) add_cell(grid, row, column);
  }
  for (int line = 0; line < clues.lines(); ++line) {
    terminator.tick(clues.length(line) * (10 * clues.of_line[line].size() + 1));
    if (!grid.is_settled(line)) add_line(grid, line);
  }
  if (seed != 0) solver_.shuffle(seed);
}

void ClauseSearch::add_cell(const PartialGrid& grid, int row, int column) {
  int options = 0;
  for (int color = 0; color < colors_; ++color) options += grid.may_be(row, column, color);
  std::vector<Literal> chosen;
  for (int color = 0; color < colors_; ++color) {
    if (!grid.may_be(row, column, color)) {
      literals_.push_back(kFalse);
      continue;
    }
    const bool last_of_two = options == 2 && !chosen.empty();
    chosen.push_back(options == 1 ? kTrue : last_of_two ? negated(chosen[0]) : solver_.new_variable());
    literals_.push_back(chosen.back());
  }
  if (options <= 2) return;
  solver_.add_clause(Literals{chosen.data(), chosen.data() + options});
  for (int a = 0; a < options; ++a) {
    for (int b = 0; b < a; ++b) solver_.add_clause({negated(chosen[a]), negated(chosen[b])});
  }
}

void ClauseSearch::add_line(const PartialGrid& grid, int line) {
  const Clues& clues = grid.clues();
  const Clue& clue = clues.of_line[line];
  const int blocks = static_cast<int>(clue.size());
  const auto starts = grid.block_starts(line);
  std::vector<StartedBy> by;
  for (const auto& of_block : starts) by.emplace_back(of_block, solver_);
  const auto cell = [&](int p, int color) { return literal(clues.cell(line, p), color); };

  for (int j = 0; j < blocks; ++j) {
    const auto [length, color] = clue[j];
    for (int p = by[j].first(); p < by[j].last() + length; ++p) {
      const Literal begun = by[j](p), ended = by[j](p - length);
      if (begun != ended) solver_.add_clause({negated(begun), ended, cell(p, color)});
    }
    if (j == 0) continue;
    const int distance = clue[j - 1].length + needs_gap_before(clue, j);
    for (const int p : starts[j]) solver_.add_clause({negated(by[j](p)), by[j - 1](p - distance)});
  }
  for (int j = 0; j <= blocks; ++j) {  // the gap before block j
    const int from = j > 0 ? by[j - 1].first() + clue[j - 1].length : 0;
    const int to = j < blocks ? by[j].last() : clues.length(line);
    for (int p = from; p < to; ++p) {
      const Literal ended = j > 0 ? by[j - 1](p - clue[j - 1].length) : kTrue;
      solver_.add_clause({negated(ended), j < blocks ? by[j](p) : kFalse, cell(p, kBlank)});
    }
  }
}

Picture ClauseSearch::picture() const {
  Picture cells(literals_.size() / colors_, kOpen);
  for (std::size_t at = 0; at < literals_.size(); ++at) {
    if (solver_.holds(literals_[at])) cells[at / colors_] = static_cast<signed char>(at % colors_);
  }
  return cells;
}

std::vector<Literal> ClauseSearch::literals_of(const Picture& picture) const {
  if (picture.size() * colors_ != literals_.size()) throw std::invalid_argument("wrong size of picture");
  std::vector<Literal> literals;
  for (int cell = 0; cell < static_cast<int>(picture.size()); ++cell) {
    const int color = picture[cell];
    if (color >= 0 && color < colors_ && literal(cell, color) != kTrue)
      literals.push_back(literal(cell, color));
  }
  return literals;
}

void ClauseSearch::exclude(const Picture& pattern) {
  std::vector<Literal> clause = literals_of(pattern);
  std::transform(clause.begin(), clause.end(), clause.begin(), negated);
  solver_.add_clause(Literals{clause.data(), clause.data() + clause.size()});
}

bool ClauseSearch::enumerate(std::int64_t effort, Terminator& terminator) {
  const auto spent = [&] { return solver_.conflicts() + tally_; };
  for (const std::int64_t limit = spent() + effort; spent() < limit; ++tally_) {
    const Outcome outcome = solver_.solve(limit - spent(), terminator);
    if (outcome != Outcome::kFound) return outcome == Outcome::kExhausted;
    solver_.exclude_model();
  }
  return false;
}

}  // namespace gridproof
