#include "nonogram/probing.hpp"

namespace gridproof {
namespace {

// Tries one colour in one cell, restores the grid, and returns whether a line broke.
//
// If no line broke, then none would break in a probe of any colour that this probe implied. Those colours are
// noted in `is_consistent`, at [cell * colors + color].
bool probe_fails(PartialGrid& grid, int row, int column, int color, std::vector<char>& is_consistent,
                 Terminator& terminator) {
  const Clues& clues = grid.clues();
  grid.checkpoint();
  grid.assign(row, column, color);
  const bool fails = !grid.propagate(terminator);
  if (!fails) {
    grid.for_each_elimination([&](int line, int position, int /*eliminated_color*/) {
      const int implied_color = grid.color_at(line, position);
      if (implied_color != kOpen) {
        is_consistent[clues.cell(line, position) * clues.colors + implied_color] = true;
      }
    });
  }
  grid.roll_back();
  return fails;
}

}  // namespace

int probe(PartialGrid& grid, std::int64_t max_idle_revisions, const Picture& known_solution,
          Terminator& terminator) {
  const Clues& clues = grid.clues();
  int forbidden = 0;
  std::int64_t revisions_at_last_failure = grid.revisions();
  bool made_progress = true;
  while (made_progress) {
    made_progress = false;
    // Forbidding a colour can make these notes out of date, so each round starts them afresh.
    std::vector<char> is_consistent(static_cast<std::size_t>(clues.cells()) * clues.colors);  // in this round
    for (std::size_t cell = 0; cell < known_solution.size(); ++cell) {
      is_consistent.at(cell * clues.colors + known_solution[cell]) = true;
    }
    for (int cell = 0; cell < clues.cells(); ++cell) {
      if (grid.revisions() - revisions_at_last_failure > max_idle_revisions) return forbidden;
      const int row = cell / clues.width;
      const int column = cell % clues.width;
      for (int color = 0; color < clues.colors && grid.color_at(row, column) == kOpen; ++color) {
        if (is_consistent[cell * clues.colors + color] || !grid.may_be(row, column, color)) continue;
        if (!probe_fails(grid, row, column, color, is_consistent, terminator)) continue;
        made_progress = true;
        ++forbidden;
        revisions_at_last_failure = grid.revisions();
        grid.forbid(row, column, color);
        if (!grid.propagate(terminator)) return forbidden;
      }
    }
  }
  return forbidden;
}

}  // namespace gridproof
