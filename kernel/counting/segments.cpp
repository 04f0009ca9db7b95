// segments.hpp defines "segment" and "group", and nonogram/partial_grid.hpp defines "open" and "settled".
#include "counting/segments.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace gridproof {
namespace {

// Recognises the lines that fit a clue, as a deterministic finite automaton over colours.
//
// The clue is written out as its tightest packing: the blocks' cells, with one blank between two blocks of
// the same colour. A state is the number of cells of that packing that have been matched. A blotted block is
// one cell that may repeat, followed by a blank that is optional unless the next block has the same colour.
// (A block is blotted if its length is not told.) A missing clue has only state 0, and accepts every line.
class ClueAutomaton {
 public:
  explicit ClueAutomaton(const Clue& clue) : accepts_anything_(is_missing(clue)) {
    if (accepts_anything_) return;
    for (int j = 0; j < static_cast<int>(clue.size()); ++j) {
      const bool is_blotted = clue[j].length == kBlotted;
      const bool needs_gap = needs_gap_before(clue, j + 1);
      const int cells = is_blotted ? 1 : clue[j].length;
      packing_.insert(packing_.end(), cells, {clue[j].color, /*repeats=*/is_blotted, /*is_optional=*/false});
      if (is_blotted || needs_gap) {
        packing_.push_back({kBlank, /*repeats=*/false, /*is_optional=*/!needs_gap});
      }
    }
  }

  int last_state() const { return static_cast<int>(packing_.size()); }

  bool accepts(int state) const {
    return state == last_state() || (state == last_state() - 1 && packing_[state].is_optional);
  }

  // Returns the state after reading a cell of `color`, or kDeadState.
  int next_state(int state, int color) const {
    if (accepts_anything_) return state;
    const bool at_start = state == 0;
    const bool at_end = state == last_state();
    if (!at_end && packing_[state].color == color) return state + 1;
    if (!at_start && packing_[state - 1].repeats && packing_[state - 1].color == color) return state;
    if (!at_end && packing_[state].is_optional) return next_state(state + 1, color);
    // Further blanks may come before, between and after the blocks, and they leave the state as it is.
    const bool between_blocks = at_start || at_end || packing_[state - 1].color != packing_[state].color;
    return color == kBlank && between_blocks ? state : kDeadState;
  }

 private:
  struct PackedCell {
    int color;
    bool repeats;
    bool is_optional;
  };

  bool accepts_anything_;
  std::vector<PackedCell> packing_;
};

// Returns, for each position of the line, the automaton's states that the cells before it can lead to.
// One more entry follows, for the end of the line.
std::vector<std::vector<int>> reachable_states(const PartialGrid& grid, int line,
                                               const ClueAutomaton& automaton) {
  std::vector<std::vector<int>> reachable{{0}};
  for (int position = 0; position < grid.clues().length(line); ++position) {
    std::vector<int> successors;
    for (int color = 0; color < grid.clues().colors; ++color) {
      if (!grid.may_be(line, position, color)) continue;
      for (const int state : reachable.back()) {
        const int successor = automaton.next_state(state, color);
        if (successor != kDeadState) successors.push_back(successor);
      }
    }
    std::sort(successors.begin(), successors.end());
    successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
    reachable.push_back(std::move(successors));
  }
  return reachable;
}

// Returns the minimal layered automaton of a line, as a transition for each open cell, in the line's order.
//
// It is built from the far end, by merging the states that have the same successors for every colour.
// A settled cell leaves no choice, so it gets no transition.
std::vector<Transition> minimal_automaton(const PartialGrid& grid, int line) {
  const Clues& clues = grid.clues();
  const ClueAutomaton automaton(clues.of_line[line]);
  const auto reachable = reachable_states(grid, line, automaton);

  // Invariant: merged_after[s] is the minimal automaton's state for the clue automaton's state s just after
  // the current cell, or kDeadState. There are `states_after` such states.
  std::vector<int> merged_after(automaton.last_state() + 1);
  for (int state = 0; state <= automaton.last_state(); ++state) {
    merged_after[state] = automaton.accepts(state) ? 0 : kDeadState;
  }
  int states_after = 1;
  const auto merged_successors = [&](int state, int position) {
    std::vector<int> by_color(clues.colors, kDeadState);
    for (int color = 0; color < clues.colors; ++color) {
      const int successor = automaton.next_state(state, color);
      if (successor != kDeadState && grid.may_be(line, position, color)) {
        by_color[color] = merged_after[successor];
      }
    }
    return by_color;
  };
  const auto is_dead = [](int state) { return state == kDeadState; };

  std::vector<Transition> transitions;
  for (int position = clues.length(line) - 1; position >= 0; --position) {
    const int settled_color = grid.color_at(line, position);
    Transition transition{clues.cell(line, position), /*states_before=*/0, states_after, {}};
    std::map<std::vector<int>, int> state_by_successors;
    std::vector<int> merged_before(merged_after.size(), kDeadState);
    for (const int state : reachable[position]) {
      const std::vector<int> successors = merged_successors(state, position);
      if (settled_color != kOpen) {
        merged_before[state] = successors[settled_color];
      } else if (!std::all_of(successors.begin(), successors.end(), is_dead)) {
        const auto [entry, is_new] = state_by_successors.emplace(successors, transition.states_before);
        if (is_new) {
          transition.next_state.insert(transition.next_state.end(), successors.begin(), successors.end());
          ++transition.states_before;
        }
        merged_before[state] = entry->second;
      }
    }
    merged_after = std::move(merged_before);
    if (settled_color != kOpen) continue;
    states_after = transition.states_before;
    transitions.push_back(std::move(transition));
  }
  std::reverse(transitions.begin(), transitions.end());
  return transitions;
}

// Keeps a partition of the cells into sets (union-find, with path halving).
class DisjointSets {
 public:
  explicit DisjointSets(int cells) : parent_(cells) { std::iota(parent_.begin(), parent_.end(), 0); }

  // Returns the cell that stands for the set of `cell`.
  int root_of(int cell) {
    while (parent_[cell] != cell) {
      parent_[cell] = parent_[parent_[cell]];
      cell = parent_[cell];
    }
    return cell;
  }

  void unite(int a, int b) {
    const int root = root_of(a);
    parent_[root_of(b)] = root;
  }

 private:
  std::vector<int> parent_;
};

// Cuts the automaton of each open line wherever it has a single state.
std::vector<Segment> segments_of(const PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<Segment> segments;
  for (int line = 0; line < clues.lines(); ++line) {
    if (grid.is_settled(line)) continue;
    terminator.tick(clues.length(line) * clues.length(line));
    for (Transition& transition : minimal_automaton(grid, line)) {
      // Every automaton starts with a single state, so each line begins a new segment.
      if (transition.states_before == 1) segments.emplace_back();
      segments.back().push_back(std::move(transition));
    }
  }
  return segments;
}

}  // namespace

std::vector<Group> independent_groups(const PartialGrid& grid, Terminator& terminator) {
  const Clues& clues = grid.clues();
  std::vector<Segment> segments = segments_of(grid, terminator);
  DisjointSets components(clues.cells());
  for (const Segment& segment : segments) {
    for (const Transition& transition : segment) components.unite(segment.front().cell, transition.cell);
  }

  constexpr int kNoGroup = -1;
  std::vector<Group> groups;
  std::vector<int> group_of_root(clues.cells(), kNoGroup);
  for (Segment& segment : segments) {
    const int root = components.root_of(segment.front().cell);
    if (group_of_root[root] == kNoGroup) {
      group_of_root[root] = static_cast<int>(groups.size());
      groups.push_back({clues.width, clues.colors, {}, {}});
    }
    groups[group_of_root[root]].segments.push_back(std::move(segment));
  }
  for (int cell = 0; cell < clues.cells(); ++cell) {
    const int group = group_of_root[components.root_of(cell)];
    if (group != kNoGroup) groups[group].cells.push_back(cell);
  }
  return groups;
}

}  // namespace gridproof
