// Tests whether the clicks on a group of cells have any order that works. That is far cheaper than counting
// the orders.
#pragma once

#include <array>
#include <vector>

#include "bits.hpp"
#include "mudcraft/instance.hpp"

namespace gridproof {

// Searches depth first for a way to undo the clicks from the target, by the rules in order_counter.hpp.
//
// A cell is pending until its last click is undone. Its earlier clicks are spare: once the last click is
// undone, they can be undone at any time, to flip the cell's neighbours. An order exists if every pending
// cell can be undone. As the search goes on, the pending cells fall apart into components, and each component
// is solved on its own.
class OrderFeasibility {
 public:
  explicit OrderFeasibility(const MudcraftInstance& instance)
      : instance_(instance), bit_of_cell_(instance.size()) {}

  // Returns false only if there is no order. It also returns true for a group that is too large or too hard
  // to decide. `clicks_on` has an entry for every cell of the board.
  bool may_have_order(const std::vector<int>& group, const std::vector<int>& clicks_on);

 private:
  // Holds sets of the group's cells, with a bit for each. There is no room for a third spare click, so
  // `may_have_order` returns true without a search if a cell has that many.
  struct State {
    Word pending;
    Word mud;        // matters only for the pending cells
    Word has_spare;  // one or two
    Word has_two_spares;
  };

  bool can_undo_all(State state);
  bool can_undo_component(const State& state);
  Word first_component(const State& state) const;
  // Returns whether the number of flips among the pending cells has the parity of the number of mud cells.
  bool flip_parity_matches(Word pending, Word mud) const;
  Word neighbours_of(Word cells) const;

  const MudcraftInstance& instance_;
  std::vector<Word> bit_of_cell_;           // for each cell of the board; all 0 between calls
  std::array<Word, kWordBits> neighbours_;  // for each cell of the group, its neighbours in the group
  int nodes_left_ = 0;
};

}  // namespace gridproof
