// Tells whether a partial multiset of clicks can be completed within a number of clicks, under a relaxation
// of Mudcraft that is much closer than the parity rule alone. docs/mudcraft.md says why it is a relaxation.
//
// A group is a connected set of clicked cells. Besides the parity rule, the relaxation requires of each
// group:
// - that one of its cells is to be forest;
// - if no cell of it is clicked twice or more, that its pairs of touching cells and its cells that are to be
//   mud add up to an even number.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "mudcraft/parity_table.hpp"

namespace gridproof {

// Says how much time and memory to spend on pruning. The vectors have a 1 or a 0 for each cell.
struct SearchPlan {
  std::vector<int> keeps_layer;    // whether the search can prune just before it decides the cell
  std::vector<int> has_flip_rule;  // that raises the bounds for the cells before it, and takes more time
  std::size_t cache_bytes;
};

// Searches depth first over the cells, prunes by the parity table, and caches what it learns of each state
// of the frontier. parity_table.hpp defines "frontier" and "closed".
class RelaxedSearch {
 public:
  // Holds all that matters of the decided cells. Each frontier cell has a bit in these masks, called its
  // slot.
  struct Frontier {
    std::uint32_t odd = 0;    // clicked an odd number of times
    std::uint32_t wrong = 0;  // not odd, and so far wrong
    std::uint32_t free = 0;   // clicked, in a group of which nothing more is required
    // The slots and flags of each other group, in falling order and then 0. A group that finds no room here
    // becomes free, which only weakens the relaxation.
    std::array<std::uint32_t, 5> groups{};
  };

  // Fills the tables, which can take long.
  RelaxedSearch(const MudcraftInstance& instance, const SearchPlan& plan, Terminator& terminator);

  const ParityTable& table() const { return early_table_; }

  // Returns how often `can_finish` has branched on a cell, which measures the time that it has taken.
  std::int64_t branchings() const { return branchings_; }

  // Calls `visit(clicks, next frontier)` for each way to decide `cell` after which the parity table allows
  // `clicks_left` to be enough. A multiset is reached by just one series of such steps. Without
  // `checks_groups`, only the parity rule applies.
  template <class Visit>
  void for_each_step(int cell, const Frontier& frontier, int clicks_left, int most_clicks_on_cell,
                     bool checks_groups, const Visit& visit) const {
    for (const Parities& parities : parities_after(cell, frontier)) {
      const int most_clicks = std::min(most_clicks_on_cell, clicks_left - parities.remaining_cost);
      for (int clicks = parities.fewest_clicks; clicks <= most_clicks; clicks += 2) {
        Frontier next{parities.odd, parities.wrong, frontier.free, frontier.groups};
        if (!checks_groups || update_groups(cell, clicks, frontier.odd, next)) visit(clicks, next);
      }
    }
  }

  // Returns whether the relaxation can be met with at most `clicks` on `cell` and the cells after it.
  bool can_finish(int cell, const Frontier& frontier, int clicks, Terminator& terminator);

 private:
  // Describes what deciding one cell does to the slots.
  struct Step {
    int slot;                  // the cell's own
    std::uint32_t neighbours;  // those that are decided
    std::uint32_t closed;
  };
  // Says what is known of the fewest clicks that finish from a frontier.
  struct Entry {
    Frontier frontier;
    int cell = -1;  // -1 if the entry is unused
    int at_least = 0;
    int at_most = ParityTable::kImpossible;
  };
  // Asks whether `clicks` are enough to finish from the frontier of an entry.
  struct Node {
    Entry known;
    int clicks;
    bool has_branched = false;
  };
  // Describes what `fewest_clicks` on a cell, or any further pairs, do to the parities of the frontier.
  struct Parities {
    int fewest_clicks;
    std::uint32_t odd;
    std::uint32_t wrong;
    int remaining_cost;  // by the parity table; kImpossible if a closed cell is wrong
  };

  std::array<Parities, 3> parities_after(int cell, const Frontier& frontier) const;
  bool update_groups(int cell, int clicks, std::uint32_t odd_before, Frontier& frontier) const;
  void recall(Entry& entry, Terminator& terminator);
  void remember(Node& node, bool finishes);
  void branch(Terminator& terminator);
  Entry& cache_entry(int cell, const Frontier& frontier);
  void grow_cache(Terminator& terminator);

  const MudcraftInstance& instance_;
  // A Frontier cannot be looked up in a layer that has digits of kFlipRule. So the table that has that rule
  // serves only up to its first such cell. A table with kParityRule alone serves for the layers after that.
  int last_early_layer_;
  ParityTable early_table_;
  ParityTable late_table_;
  std::vector<Step> steps_;
  std::vector<Node> stack_;   // of `can_finish`; the call stack would be too small for a long board
  std::vector<Entry> cache_;  // each key has one place, and takes it from any other key
  std::size_t most_cache_entries_;
  std::size_t entries_until_growth_;
  std::int64_t branchings_ = 0;
};

}  // namespace gridproof
