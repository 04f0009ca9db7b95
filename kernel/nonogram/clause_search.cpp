#include "nonogram/clause_search.hpp"

#include <algorithm>
#include <stdexcept>

namespace gridproof {
namespace {

// The literals "it lies at or before p", for a block's start or end.
class AtOrBefore {
 public:
  AtOrBefore(const std::vector<int>& positions, CdclSolver& solver) : first_(positions.front()) {
    for (std::size_t i = 0; i + 1 < positions.size(); ++i) {
      const Literal literal = solver.new_variable();
      if (i > 0) solver.add_clause({negated(literals_.back()), literal});
      literals_.resize(positions[i + 1] - first_, literal);
    }
  }

  AtOrBefore shifted(int distance) const {
    AtOrBefore later = *this;
    later.first_ += distance;
    return later;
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
    if (!grid.is_settled(line) && !is_missing(clues.of_line[line])) add_line(grid, line);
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
  const auto places = grid.block_places(line);
  std::vector<AtOrBefore> begun, ended;
  for (int j = 0; j < blocks; ++j) {
    begun.emplace_back(places[j].starts, solver_);
    ended.push_back(clue[j].length == kBlotted ? AtOrBefore(places[j].ends, solver_)
                                               : begun[j].shifted(clue[j].length));
  }
  const auto cell = [&](int p, int color) { return literal(clues.cell(line, p), color); };

  for (int j = 0; j < blocks; ++j) {
    for (int p = begun[j].first(); p < ended[j].last(); ++p) {
      if (begun[j](p) != ended[j](p))
        solver_.add_clause({negated(begun[j](p)), ended[j](p), cell(p, clue[j].color)});
    }
    if (clue[j].length == kBlotted) {
      for (const int p : places[j].ends) solver_.add_clause({negated(ended[j](p)), begun[j](p - 1)});
    }
    if (j == 0) continue;
    const int gap = needs_gap_before(clue, j);
    for (const int p : places[j].starts) solver_.add_clause({negated(begun[j](p)), ended[j - 1](p - gap)});
  }
  for (int j = 0; j <= blocks; ++j) {  // the gap before block j
    const int from = j > 0 ? ended[j - 1].first() : 0, to = j < blocks ? begun[j].last() : clues.length(line);
    for (int p = from; p < to; ++p) {
      solver_.add_clause(
          {j > 0 ? negated(ended[j - 1](p)) : kFalse, j < blocks ? begun[j](p) : kFalse, cell(p, kBlank)});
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
