// Counts the orders in which the clicks on one connected group of cells reach the target.
// kinds/mudcraft/orders.py does the same in Python.
#pragma once

#include <vector>

#include "count_table.hpp"
#include "mudcraft/instance.hpp"

namespace gridproof {

// Counts orders by dynamic programming, undoing the clicks one at a time from the target.
//
// A cell's last click can be undone only while the cell is forest, since that is how the click left it. Its
// earlier clicks can be undone at any time after that, because the last click overwrites what they did to it.
// For the same reason, the start of the puzzle plays no part.
//
// Each round undoes one more click. Invariant: after n rounds, the table `current_` maps each multiset of n
// undone clicks to the number of orders in which they can be undone. A key of the table has a bit field for
// each cell of the group, with how many of its clicks are undone.
class OrderCounter {
 public:
  explicit OrderCounter(const MudcraftInstance& instance)
      : instance_(instance), index_in_group_(instance.size(), kNotInGroup) {}

  // Returns the number of orders; an empty BigCount is 0. `clicks_on` has the number of clicks on every cell
  // of the board. `group` lists the cells of the group, each of which must have at least one click.
  BigCount count(const std::vector<int>& group, const std::vector<int>& clicks_on, Terminator& terminator);

 private:
  static constexpr int kNotInGroup = -1;

  // Describes one cell of the group.
  struct Member {
    BitField undone_clicks;
    Word clicks;  // how many it has in all
    int target_is_forest;
  };

  void lay_out_key(const std::vector<int>& group, const std::vector<int>& clicks_on);
  bool can_undo_click(std::size_t index, const Word* key) const;

  const MudcraftInstance& instance_;
  std::vector<int> index_in_group_;  // for each cell; all kNotInGroup between calls
  int key_words_ = 0;
  std::vector<Member> members_;
  // For each member, a mask as long as a key, with the lowest bit of each of its neighbours' fields. That bit
  // says whether an odd number of the neighbour's clicks are undone.
  std::vector<Word> neighbour_masks_;
  CountTable current_, next_;
};

}  // namespace gridproof
