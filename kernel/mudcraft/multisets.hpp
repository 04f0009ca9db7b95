// Lists the multisets of clicks of a given size that solve a Mudcraft puzzle in some order.
//
// A multiset says how often each cell is clicked. It must meet the parities: every cell that is not clicked
// must be flipped to its target by its neighbours. It must also have an order that suits the clicked cells.
// The clicked cells fall into connected groups, which cannot affect each other, so each is ordered alone.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>

#include "mudcraft/order_counter.hpp"
#include "mudcraft/order_feasibility.hpp"
#include "mudcraft/parity_table.hpp"

namespace gridproof {

// Searches depth first over the cells, and prunes by the parity table's lower bound.
//
// A cell goes through three stages:
//   decided: it is chosen to be clicked an odd or an even number of times;
//   closed:  its neighbours are decided too, and its number of clicks is chosen;
//   settled: its neighbours are closed too.
// A group is complete once all its cells are settled, and it is tested for an order at that moment.
class MultisetSearch {
 public:
  struct GroupOrders {
    int clicks;
    BigCount orders;
  };
  // Receives the clicks on each cell and the orders of each group, and returns whether to go on.
  using Visitor = std::function<bool(const std::vector<int>&, const std::vector<GroupOrders>&)>;

  MultisetSearch(MudcraftInstance instance, Terminator& terminator);
  MultisetSearch(const MultisetSearch&) = delete;

  // Returns the fewest clicks that meet the parities, so no solution is shorter. ParityTable::kImpossible
  // means that there is no solution.
  int parity_minimum() const { return table_.minimum(); }

  // Calls `visit` for each multiset of `total_clicks` that has an order. Returns false if `visit` stopped it.
  bool enumerate(int total_clicks, const Visitor& visit, Terminator& terminator);

  // Returns up to `max_listed` multisets of `total_clicks` that meet the parities, whether or not they have
  // an order. Each is a list of cells, with repeats.
  std::vector<std::vector<int>> parity_solutions(int total_clicks, std::size_t max_listed,
                                                 Terminator& terminator);

 private:
  // Identifies a complete group, by the arguments with which `collect_group` finds it again.
  struct CompleteGroup {
    int last_member;
    int settling_cell;
  };

  // These call each other in turn. Each returns false if the visitor has stopped the search.
  bool search(int total_clicks, bool needs_order, const Visitor& visit, Terminator& terminator);
  bool decide_parity(int cell, int clicks_left);
  // `index` is a position among the cells that `cell` closes. `slack` is the number of clicks that are left
  // beyond the lower bound for the rest of the board.
  bool choose_click_counts(int cell, std::size_t index, int clicks_left, int slack);
  bool check_complete_groups(int cell, int clicks_left);
  bool visit_multiset();

  void toggle_parity(int cell);
  // Fills `group_`. Returns false, with `group_` incomplete, unless `member` is the last of it to be settled.
  bool collect_group(int member, int settling_cell);
  const BigCount& count_group_orders();

  MudcraftInstance instance_;
  ParityTable table_;
  OrderCounter order_counter_;
  OrderFeasibility feasibility_;
  std::vector<int> settling_cell_of_;               // for each cell, the cell whose decision settles it
  std::vector<std::vector<int>> cells_settled_by_;  // the inverse of that

  // The current branch.
  std::vector<char> is_odd_;
  // Whether each cell would end unlike the target if it had no click of its own, given the odd cells so far.
  std::vector<char> is_wrong_;
  std::vector<int> clicks_on_;  // valid for the closed cells
  std::vector<CompleteGroup> complete_groups_;

  // The group that `collect_group` found last.
  std::vector<int> group_;
  std::vector<char> is_in_group_;  // all false between calls

  // A key lists each cell of a group with its clicks. It is a string only because strings can be hashed.
  std::u16string cache_key_;
  std::unordered_map<std::u16string, BigCount> cached_orders_;

  // The arguments of the search that is running.
  bool needs_order_ = true;
  const Visitor* visit_ = nullptr;
  Terminator* terminator_ = nullptr;
};

}  // namespace gridproof
