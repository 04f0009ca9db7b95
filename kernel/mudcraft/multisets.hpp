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
#include "mudcraft/relaxed_search.hpp"

namespace gridproof {

// Searches depth first over the cells, and chooses the number of clicks on each. It follows only the branches
// that can be finished under the relaxation in relaxed_search.hpp.
//
// A cell is closed once it and its neighbours are decided. A group is complete once all its cells are closed,
// and it is tested for an order at that moment.
class MultisetSearch {
 public:
  struct GroupOrders {
    int clicks;
    BigCount orders;
  };
  // Receives the clicks on each cell and the orders of each group, and returns whether to go on.
  using Visitor = std::function<bool(const std::vector<int>&, const std::vector<GroupOrders>&)>;

  MultisetSearch(MudcraftInstance instance, const SearchPlan& plan, Terminator& terminator);
  MultisetSearch(const MultisetSearch&) = delete;

  // Returns the fewest clicks that meet the parities, and the flip rule where the plan has it. No solution is
  // shorter. ParityTable::kImpossible means that there is no solution.
  int parity_minimum() const { return relaxation_.table().minimum(); }

  std::int64_t branchings() const { return relaxation_.branchings(); }

  // Calls `visit` for each multiset of `total_clicks` that has an order. Returns false if `visit` stopped it.
  bool enumerate(int total_clicks, const Visitor& visit, Terminator& terminator);

  // Returns up to `max_listed` multisets of `total_clicks` that meet the parities, whether or not they have
  // an order. Each is a list of cells, with repeats. The plan must not have the flip rule.
  std::vector<std::vector<int>> parity_solutions(int total_clicks, std::size_t max_listed,
                                                 Terminator& terminator);

 private:
  // Identifies a complete group, by the arguments with which `collect_group` finds it again.
  struct CompleteGroup {
    int last_member;
    int closing_cell;
  };

  // Describes a number of clicks on a cell that is still to be tried, and the state after it.
  struct Choice {
    int cell;
    int clicks;
    RelaxedSearch::Frontier frontier;
    int clicks_left;
    std::size_t earlier_groups;  // how many were complete before this cell
  };

  // These two return false if the visitor has stopped the search.
  bool search(int total_clicks, bool needs_order, const Visitor& visit, Terminator& terminator);
  bool visit_multiset();

  void push_choices(int cell, const RelaxedSearch::Frontier& frontier, int clicks_left);

  bool check_complete_groups(int cell);
  // Fills `group_`. Returns false, with `group_` incomplete, unless `member` is the last of it to be closed.
  bool collect_group(int member, int closing_cell);
  const BigCount& count_group_orders();

  MudcraftInstance instance_;
  RelaxedSearch relaxation_;
  OrderCounter order_counter_;
  OrderFeasibility feasibility_;

  std::vector<Choice> choices_;  // a stack; the call stack would be too small for a long board

  // The current branch.
  std::vector<int> clicks_on_;  // valid for the decided cells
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
