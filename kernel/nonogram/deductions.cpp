// deductions.hpp defines the rules, line_logic.hpp the bit planes, and partial_grid.hpp "open" and "settled".
#include "nonogram/deductions.hpp"

#include <algorithm>
#include <utility>

namespace gridproof {
namespace {

constexpr int kNoRule = kLineLogicRule + 1;  // the line gives nothing

// Holds what one rule gives in one line.
struct Deduction {
  int rule = kNoRule;
  Eliminations eliminations;
};

// Returns the bit planes that the overlap rule allows. A block may cover any cell from its first start to its
// last end, and a gap any cell from the first end of the block before it to the last start of the block
// after. The line must have a placement, and its clue must not be missing.
std::vector<Word> overlap_planes(const PartialGrid& grid, int line) {
  const Clues& clues = grid.clues();
  const Clue& clue = clues.of_line[line];
  const int blocks = static_cast<int>(clue.size());
  const auto positions = grid.block_positions(line);
  std::vector<Word> planes(static_cast<std::size_t>(clues.colors) * grid.words_per_plane());
  const auto allow = [&](int color, int start, int end) {
    Word* plane = &planes[color * grid.words_per_plane()];
    for (int position = start; position < end; ++position) {
      if (!test_bit(plane, position)) flip_bit(plane, position);
    }
  };
  for (int j = 0; j <= blocks; ++j) {
    const int gap_start = j > 0 ? positions[j - 1].ends.front() : 0;
    const int gap_end = j < blocks ? positions[j].starts.back() : clues.length(line);
    allow(kBlank, gap_start, gap_end);
    if (j < blocks) allow(clue[j].color, positions[j].starts.front(), positions[j].ends.back());
  }
  return planes;
}

// Returns whether the clue needs the whole line, or the line already has as many inked cells as the clue asks
// for. A clue with a blotted block is never trivial, since its number of cells is unknown.
bool is_trivial(const PartialGrid& grid, int line) {
  const Clue& clue = grid.clues().of_line[line];
  const int length = grid.clues().length(line);
  int clue_cells = 0;
  int gaps = 0;
  for (int j = 0; j < static_cast<int>(clue.size()); ++j) {
    if (clue[j].length == kBlotted) return false;
    clue_cells += clue[j].length;
    if (needs_gap_before(clue, j)) ++gaps;
  }
  int inked_cells = 0;
  for (int position = 0; position < length; ++position) {
    if (!grid.may_be(line, position, kBlank)) ++inked_cells;
  }
  return clue_cells + gaps == length || inked_cells == clue_cells;
}

// Returns the easiest rule that gives anything in a line, with all that it gives. The line must have a
// placement.
Deduction easiest_deduction(const PartialGrid& grid, int line) {
  Eliminations by_line_logic = line_eliminations(grid, line, /*overlap_only=*/false).value();
  if (by_line_logic.empty()) return {kNoRule, {}};
  if (is_trivial(grid, line)) return {kTrivialLineRule, std::move(by_line_logic)};
  Eliminations by_overlap = line_eliminations(grid, line, /*overlap_only=*/true).value();
  if (!by_overlap.empty()) return {kOverlapRule, std::move(by_overlap)};
  return {kLineLogicRule, std::move(by_line_logic)};
}

// Applies a line's eliminations to the grid, and notes the lines that they change.
void apply_eliminations(PartialGrid& grid, int line, const Eliminations& eliminations,
                        std::vector<char>& has_changed) {
  for (const auto [position, color] : eliminations) {
    grid.forbid(line, position, color);
    has_changed[line] = true;
    has_changed[grid.clues().crossing_line(line, position)] = true;
  }
}

// Returns the rough cost of a deduction in one line, for the terminator.
std::int64_t work_in_line(const Clues& clues, int line) {
  return clues.length(line) * static_cast<std::int64_t>(clues.of_line[line].size() + 1);
}

}  // namespace

std::optional<Eliminations> line_eliminations(const PartialGrid& grid, int line, bool overlap_only) {
  const Clues& clues = grid.clues();
  const int words = grid.words_per_plane();
  std::vector<Word> narrowed(static_cast<std::size_t>(clues.colors) * words);
  const auto ignore_block = [](int, const Word*, const Word*) {};
  if (!narrow_line(clues, line, words, grid.plane(line, /*color=*/0), narrowed.data(), ignore_block)) {
    return std::nullopt;
  }
  if (overlap_only && !is_missing(clues.of_line[line])) narrowed = overlap_planes(grid, line);

  Eliminations eliminations;
  for (int color = 0; color < clues.colors; ++color) {
    for (int w = 0; w < words; ++w) {
      const Word eliminated = grid.plane(line, color)[w] & ~narrowed[color * words + w];
      for_each_bit(eliminated, [&](int bit) { eliminations.push_back({w * kWordBits + bit, color}); });
    }
  }
  return eliminations;
}

int narrow_in_rounds(PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<char> has_changed(clues.lines(), true);
  for (int rounds = 0;; ++rounds) {
    // Every line is read before any is changed, so the order of the lines does not matter.
    std::vector<Eliminations> eliminations(clues.lines());
    for (int line = 0; line < clues.lines(); ++line) {
      if (!has_changed[line] || grid.is_settled(line)) continue;
      terminator.tick(work_in_line(clues, line));
      eliminations[line] = line_eliminations(grid, line, /*overlap_only=*/false).value();
    }
    has_changed.assign(clues.lines(), false);
    for (int line = 0; line < clues.lines(); ++line) {
      apply_eliminations(grid, line, eliminations[line], has_changed);
    }
    if (std::count(has_changed.begin(), has_changed.end(), true) == 0) return rounds;
  }
}

std::vector<Stage> narrow_easiest_first(PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<Stage> stages;
  std::vector<Deduction> deductions(clues.lines());  // up to date for the lines that have not changed
  std::vector<char> has_changed(clues.lines(), true);
  while (true) {
    Stage stage{kNoRule, /*steps=*/0, /*blocks=*/0, /*open_lines=*/0};
    for (int line = 0; line < clues.lines(); ++line) {
      terminator.tick(has_changed[line] ? work_in_line(clues, line) : 1);
      if (has_changed[line]) deductions[line] = easiest_deduction(grid, line);
      has_changed[line] = false;
      stage.rule = std::min(stage.rule, deductions[line].rule);
      if (!grid.is_settled(line)) ++stage.open_lines;
    }
    if (stage.rule == kNoRule) return stages;
    for (int line = 0; line < clues.lines(); ++line) {
      if (deductions[line].rule != stage.rule) continue;
      ++stage.steps;
      stage.blocks += static_cast<int>(clues.of_line[line].size());
      apply_eliminations(grid, line, deductions[line].eliminations, has_changed);
    }
    stages.push_back(stage);
  }
}

std::optional<Contradiction> quickest_contradiction(PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::optional<Contradiction> quickest;
  std::int64_t fewest_revisions = 0;
  for (int cell = 0; cell < clues.cells(); ++cell) {
    const int row = cell / clues.width;
    const int column = cell % clues.width;
    if (grid.color_at(row, column) != kOpen) continue;
    for (int color = clues.colors - 1; color >= 0; --color) {  // in a tie, an ink is preferred to blank
      if (!grid.may_be(row, column, color)) continue;
      const std::int64_t revisions_before = grid.revisions();
      grid.checkpoint();
      grid.assign(row, column, color);
      const bool fails = !grid.propagate(terminator);
      const std::int64_t revisions = grid.revisions() - revisions_before;
      if (fails && (!quickest || revisions < fewest_revisions)) {
        fewest_revisions = revisions;
        quickest = Contradiction{cell, color, grid.broken_line()};
      }
      grid.roll_back();
    }
  }
  return quickest;
}

}  // namespace gridproof
