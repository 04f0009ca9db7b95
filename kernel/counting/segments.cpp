#include "counting/segments.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace gridproof {
namespace {

// Reads a line cell by cell. Its state is how much of the clue's tightest packing it has seen.
//
// There a blotted block is one cell, which may repeat, and then a blank, which is skipped where none is
// needed.
class Reader {
 public:
  explicit Reader(const Clue& clue) : takes_anything_(is_missing(clue)) {
    for (int j = 0; j < static_cast<int>(clue.size()) && !takes_anything_; ++j) {
      const bool is_blotted = clue[j].length == kBlotted, needs_gap = needs_gap_before(clue, j + 1);
      packing_.insert(packing_.end(), std::max(clue[j].length, 1), {clue[j].color, is_blotted, false});
      if (is_blotted || needs_gap) packing_.push_back({kBlank, false, !needs_gap});
    }
  }

  int end() const { return static_cast<int>(packing_.size()); }
  bool accepts(int state) const {
    return state == end() || (state == end() - 1 && packing_[state].is_optional);
  }

  int next(int state, int color) const {
    if (takes_anything_) return state;
    if (state < end() && packing_[state].color == color) return state + 1;
    if (state > 0 && packing_[state - 1].repeats && packing_[state - 1].color == color) return state;
    if (state < end() && packing_[state].is_optional) return next(state + 1, color);
    const bool between_blocks =
        state == 0 || state == end() || packing_[state - 1].color != packing_[state].color;
    return color == kBlank && between_blocks ? state : -1;
  }

 private:
  struct Cell {
    int color;
    bool repeats, is_optional;
  };

  bool takes_anything_;
  std::vector<Cell> packing_;
};

// For each position of the line, the reader's states that the cells before it allow.
std::vector<std::vector<int>> reachable_states(const PartialGrid& grid, int line, const Reader& reader) {
  std::vector<std::vector<int>> reachable{{0}};
  for (int p = 0; p < grid.clues().length(line); ++p) {
    std::vector<int> after;
    for (int color = 0; color < grid.clues().colors; ++color) {
      if (!grid.may_be(line, p, color)) continue;
      for (const int state : reachable.back()) {
        if (const int next = reader.next(state, color); next >= 0) after.push_back(next);
      }
    }
    std::sort(after.begin(), after.end());
    after.erase(std::unique(after.begin(), after.end()), after.end());
    reachable.push_back(std::move(after));
  }
  return reachable;
}

// The line's smallest automaton, built from the far end by merging states whose successors are the same.
std::vector<Transition> transitions_of(const PartialGrid& grid, int line) {
  const Clues& clues = grid.clues();
  const Reader reader(clues.of_line[line]);
  const auto reachable = reachable_states(grid, line, reader);
  std::vector<Transition> transitions;
  std::vector<int> merged(reader.end() + 1);  // for each state of the reader, ours; -1 for a dead end
  for (int state = 0; state <= reader.end(); ++state) merged[state] = reader.accepts(state) ? 0 : -1;
  for (int p = clues.length(line) - 1, states = 1; p >= 0; --p) {
    const int settled = grid.color_at(line, p);
    Transition transition{clues.cell(line, p), 0, states, {}};
    std::map<std::vector<int>, int> known;
    std::vector<int> merged_here(merged.size(), -1);
    for (const int state : reachable[p]) {
      std::vector<int> next(clues.colors, -1);
      for (int color = 0; color < clues.colors; ++color) {
        const int after = reader.next(state, color);
        if (after >= 0 && grid.may_be(line, p, color)) next[color] = merged[after];
      }
      if (settled != kOpen) {
        merged_here[state] = next[settled];
      } else if (*std::max_element(next.begin(), next.end()) >= 0) {
        const auto [entry, is_new] = known.emplace(next, transition.states_before);
        if (is_new) transition.next.insert(transition.next.end(), next.begin(), next.end());
        transition.states_before += is_new;
        merged_here[state] = entry->second;
      }
    }
    merged = std::move(merged_here);
    if (settled != kOpen) continue;
    states = transition.states_before;
    transitions.push_back(std::move(transition));
  }
  std::reverse(transitions.begin(), transitions.end());
  return transitions;
}

int root_of(std::vector<int>& parent, int cell) {
  while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
  return cell;
}

}  // namespace

std::vector<Group> independent_groups(const PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<Segment> segments;
  std::vector<int> parent(clues.cells());
  std::iota(parent.begin(), parent.end(), 0);
  for (int line = 0; line < clues.lines(); ++line) {
    if (grid.is_settled(line)) continue;
    terminator.tick(clues.length(line) * clues.length(line));
    for (Transition& transition : transitions_of(grid, line)) {
      if (transition.states_before == 1) segments.emplace_back();
      segments.back().push_back(std::move(transition));
      const int first = root_of(parent, segments.back().front().cell);
      parent[root_of(parent, segments.back().back().cell)] = first;
    }
  }

  std::vector<Group> groups;
  std::vector<int> group_of(clues.cells(), -1);
  for (Segment& segment : segments) {
    int& group = group_of[root_of(parent, segment.front().cell)];
    if (group < 0) {
      group = static_cast<int>(groups.size());
      groups.push_back({clues.width, clues.colors, {}, {}});
    }
    groups[group].segments.push_back(std::move(segment));
  }
  for (int cell = 0; cell < clues.cells(); ++cell) {
    if (const int group = group_of[root_of(parent, cell)]; group >= 0) groups[group].cells.push_back(cell);
  }
  return groups;
}

}  // namespace gridproof
