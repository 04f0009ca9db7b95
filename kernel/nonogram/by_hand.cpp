#include "nonogram/by_hand.hpp"

namespace gridproof {
namespace {

// A colour is possible wherever one of its blocks can reach, unless another block is sure to be there.
void keep_to_ends(const PartialGrid& grid, int line, std::vector<Word>& planes) {
  const Clue& clue = grid.clues().of_line[line];
  const auto places = grid.block_places(line);
  const int length = grid.clues().length(line), blocks = static_cast<int>(clue.size());
  const auto allow = [&](int color, int from, int to) {
    Word* plane = &planes[color * grid.words()];
    for (int p = from; p < to; ++p) {
      if (!test_bit(plane, p)) flip_bit(plane, p);
    }
  };
  std::fill(planes.begin(), planes.end(), Word{0});
  for (int j = 0; j <= blocks; ++j) {
    allow(kBlank, j > 0 ? places[j - 1].ends.front() : 0, j < blocks ? places[j].starts.back() : length);
    if (j < blocks) allow(clue[j].color, places[j].starts.front(), places[j].ends.back());
  }
}

// Whether the clue needs the whole line, or all its cells are there already.
bool is_plain(const PartialGrid& grid, int line) {
  const Clue& clue = grid.clues().of_line[line];
  int told = 0, gaps = 0, inked = 0;
  for (int j = 0; j < static_cast<int>(clue.size()); ++j) {
    if (clue[j].length == kBlotted) return false;
    told += clue[j].length;
    gaps += needs_gap_before(clue, j);
  }
  for (int p = 0; p < grid.clues().length(line); ++p) inked += !grid.may_be(line, p, kBlank);
  return told + gaps == grid.clues().length(line) || inked == told;
}

constexpr int kNoRule = 3;

std::pair<int, LineLosses> easiest_step(const PartialGrid& grid, int line) {
  LineLosses all = losses_in(grid, line, false).value();
  if (all.empty() || is_plain(grid, line)) return {all.empty() ? kNoRule : 0, std::move(all)};
  LineLosses by_ends = losses_in(grid, line, true).value();
  return by_ends.empty() ? std::pair(2, std::move(all)) : std::pair(1, std::move(by_ends));
}

}  // namespace

std::optional<LineLosses> losses_in(const PartialGrid& grid, int line, bool ends_only) {
  const Clues& clues = grid.clues();
  std::vector<Word> narrowed(static_cast<std::size_t>(clues.colors) * grid.words());
  if (!narrow_line(clues, line, grid.words(), grid.plane(line, 0), narrowed.data(),
                   [](int, const Word*, const Word*) {})) {
    return std::nullopt;
  }
  if (ends_only && !is_missing(clues.of_line[line])) keep_to_ends(grid, line, narrowed);
  LineLosses losses;
  for (int color = 0, at = 0; color < clues.colors; ++color) {
    for (int w = 0; w < grid.words(); ++w, ++at) {
      for_each_bit(grid.plane(line, color)[w] & ~narrowed[at],
                   [&](int bit) { losses.emplace_back(w * kWordBits + bit, color); });
    }
  }
  return losses;
}

int narrow_in_rounds(PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<char> changed(clues.lines(), true);
  for (int rounds = 0;; ++rounds) {
    std::vector<LineLosses> found(clues.lines());
    for (int line = 0; line < clues.lines(); ++line) {
      if (!changed[line] || grid.is_settled(line)) continue;
      terminator.tick(clues.length(line) * (clues.of_line[line].size() + 1));
      found[line] = losses_in(grid, line, false).value();
    }
    changed.assign(clues.lines(), false);
    for (int line = 0; line < clues.lines(); ++line) {
      for (const auto& [position, color] : found[line]) {
        grid.forbid(line, position, color);
        changed[line] = changed[clues.crossing(line, position)] = true;
      }
    }
    if (std::count(changed.begin(), changed.end(), true) == 0) return rounds;
  }
}

std::vector<Stage> narrow_easiest_first(PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<Stage> stages;
  std::vector<std::pair<int, LineLosses>> steps(clues.lines());
  for (std::vector<char> changed(clues.lines(), true);;) {
    Stage stage{kNoRule, 0, 0, 0};
    for (int line = 0; line < clues.lines(); ++line) {
      terminator.tick(changed[line] ? clues.length(line) * (clues.of_line[line].size() + 1) : 1);
      if (std::exchange(changed[line], false)) steps[line] = easiest_step(grid, line);
      stage.rule = std::min(stage.rule, steps[line].first);
      stage.open_lines += !grid.is_settled(line);
    }
    if (stage.rule == kNoRule) return stages;
    for (int line = 0; line < clues.lines(); ++line) {
      if (steps[line].first != stage.rule) continue;
      ++stage.steps;
      stage.blocks += static_cast<int>(clues.of_line[line].size());
      for (const auto& [position, color] : steps[line].second) {
        grid.forbid(line, position, color);
        changed[line] = changed[clues.crossing(line, position)] = true;
      }
    }
    stages.push_back(stage);
  }
}

std::optional<std::tuple<int, int, int>> quickest_contradiction(PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::optional<std::tuple<int, int, int>> quickest;
  std::int64_t fewest = 0;
  for (int cell = 0; cell < clues.cells(); ++cell) {
    const int row = cell / clues.width, column = cell % clues.width;
    if (grid.color_at(row, column) != kOpen) continue;
    for (int color = clues.colors - 1; color >= 0; --color) {
      if (!grid.may_be(row, column, color)) continue;
      const std::int64_t before = grid.revisions();
      grid.mark();
      grid.assign(row, column, color);
      if (!grid.propagate(terminator) && (!quickest || grid.revisions() - before < fewest)) {
        fewest = grid.revisions() - before;
        quickest = {cell, color, grid.broken_line()};
      }
      grid.undo();
    }
  }
  return quickest;
}

}  // namespace gridproof
