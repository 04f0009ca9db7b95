#include "nonogram/probing.hpp"

namespace gridproof {

int probe(PartialGrid& grid, std::int64_t patience, const Picture& solution, Terminator& terminator) {
  const Clues& clues = grid.clues();
  int finds = 0;
  std::int64_t last_find = grid.revisions();
  for (bool progress = true; progress;) {
    progress = false;
    // What a harmless probe implied is harmless too, and need not be tried in this round.
    std::vector<char> harmless(static_cast<std::size_t>(clues.cells()) * clues.colors);
    for (std::size_t cell = 0; cell < solution.size(); ++cell)
      harmless.at(cell * clues.colors + solution[cell]) = true;
    const auto note_harmless = [&](int line, int position, int) {
      const int color = grid.color_at(line, position);
      if (color != kOpen) harmless[clues.cell(line, position) * clues.colors + color] = true;
    };
    for (int cell = 0; cell < clues.cells(); ++cell) {
      if (grid.revisions() - last_find > patience) return finds;
      const int row = cell / clues.width, column = cell % clues.width;
      for (int color = 0; color < clues.colors && grid.color_at(row, column) == kOpen; ++color) {
        if (harmless[cell * clues.colors + color] || !grid.may_be(row, column, color)) continue;
        grid.mark();
        grid.assign(row, column, color);
        const bool consistent = grid.propagate(terminator);
        if (consistent) grid.for_each_loss(note_harmless);
        grid.undo();
        if (consistent) continue;
        progress = true;
        ++finds;
        last_find = grid.revisions();
        grid.forbid(row, column, color);
        if (!grid.propagate(terminator)) return finds;
      }
    }
  }
  return finds;
}

}  // namespace gridproof
