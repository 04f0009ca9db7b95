// multisets.hpp defines "group", "complete", "closed" and "settled", and instance.hpp defines "wrong".
#include "mudcraft/multisets.hpp"

#include <algorithm>
#include <utility>

namespace gridproof {
namespace {

constexpr std::size_t kMaxCachedGroups = 1 << 20;

// Returns, for each cell, the cost of clicking it `clicks` times: that number, or kImpossible if its limit
// is lower.
std::vector<int> costs_of_clicking(int clicks, const MudcraftInstance& instance) {
  std::vector<int> costs;
  for (const int limit : instance.max_clicks) {
    costs.push_back(clicks <= limit ? clicks : ParityTable::kImpossible);
  }
  return costs;
}

}  // namespace

MultisetSearch::MultisetSearch(MudcraftInstance instance, Terminator& terminator)
    : instance_(std::move(instance)),
      table_(instance_.neighbours, instance_.differs, costs_of_clicking(1, instance_),
             costs_of_clicking(2, instance_), /*keeps_layers=*/true, terminator),
      order_counter_(instance_),
      feasibility_(instance_),
      settling_cell_of_(instance_.size()),
      cells_settled_by_(instance_.size()),
      clicks_on_(instance_.size()),
      is_in_group_(instance_.size()) {
  for (int cell = 0; cell < instance_.size(); ++cell) {  // a later cell overwrites an earlier one
    for (const int closed : table_.cells_closed_by(cell)) {
      settling_cell_of_[closed] = cell;
      for (const int neighbour : instance_.neighbours[closed]) settling_cell_of_[neighbour] = cell;
    }
  }
  for (int cell = 0; cell < instance_.size(); ++cell) {
    cells_settled_by_[settling_cell_of_[cell]].push_back(cell);
  }
}

bool MultisetSearch::enumerate(int total_clicks, const Visitor& visit, Terminator& terminator) {
  return search(total_clicks, /*needs_order=*/true, visit, terminator);
}

std::vector<std::vector<int>> MultisetSearch::parity_solutions(int total_clicks, std::size_t max_listed,
                                                               Terminator& terminator) {
  std::vector<std::vector<int>> multisets;
  const auto collect = [&](const std::vector<int>& clicks_on, const std::vector<GroupOrders>&) {
    std::vector<int>& cells = multisets.emplace_back();
    for (int cell = 0; cell < instance_.size(); ++cell) cells.insert(cells.end(), clicks_on[cell], cell);
    return multisets.size() < max_listed;
  };
  search(total_clicks, /*needs_order=*/false, collect, terminator);
  return multisets;
}

bool MultisetSearch::search(int total_clicks, bool needs_order, const Visitor& visit,
                            Terminator& terminator) {
  needs_order_ = needs_order;
  visit_ = &visit;
  terminator_ = &terminator;
  is_odd_.assign(instance_.size(), false);
  is_wrong_.assign(instance_.differs.begin(), instance_.differs.end());
  complete_groups_.clear();
  return decide_parity(/*cell=*/0, total_clicks);
}

// Switches a cell between an even and an odd number of clicks, which flips its neighbours.
void MultisetSearch::toggle_parity(int cell) {
  is_odd_[cell] ^= 1;
  for (const int neighbour : instance_.neighbours[cell]) is_wrong_[neighbour] ^= 1;
}

// Branches on whether `cell` is clicked an even or an odd number of times. An odd cell costs one click at
// once. An even cell that is wrong when it is closed costs two.
bool MultisetSearch::decide_parity(int cell, int clicks_left) {
  constexpr int kWorkPerCall = 5;  // in the units of `Terminator::tick`
  terminator_->tick(kWorkPerCall);
  if (cell == instance_.size()) {
    if (clicks_left > 0) return true;  // this multiset is too small
    return visit_multiset();
  }
  for (int odd = 0; odd <= std::min(1, instance_.max_clicks[cell]); ++odd) {
    if (odd) toggle_parity(cell);
    int left_after = clicks_left - odd;
    for (const int closed : table_.cells_closed_by(cell)) {
      if (is_wrong_[closed] && !is_odd_[closed]) left_after -= 2;
    }
    const int slack = left_after - table_.remaining_cost(cell + 1, is_odd_.data(), is_wrong_.data());
    if (slack >= 0 && !choose_click_counts(cell, /*index=*/0, left_after, slack)) return false;
    if (odd) toggle_parity(cell);
  }
  return true;
}

// Branches on the number of clicks on each cell that `cell` closes, from the one at `index` on. A cell gets
// the clicks that parity demands, which are paid for already, and any further pairs. Those come out of
// `slack`: the clicks that are left beyond the lower bound for the rest of the board.
bool MultisetSearch::choose_click_counts(int cell, std::size_t index, int clicks_left, int slack) {
  const std::vector<int>& closed_cells = table_.cells_closed_by(cell);
  if (index == closed_cells.size()) return check_complete_groups(cell, clicks_left);
  const int closed = closed_cells[index];
  int required = 0;
  if (is_odd_[closed]) {
    required = 1;
  } else if (is_wrong_[closed]) {
    required = 2;  // an even cell that is wrong must be clicked
  }
  for (int extra = 0; extra <= slack && required + extra <= instance_.max_clicks[closed]; extra += 2) {
    clicks_on_[closed] = required + extra;
    if (!choose_click_counts(cell, index + 1, clicks_left - extra, slack - extra)) return false;
  }
  return true;
}

// Goes on to the next cell, unless a group that `cell` completes is sure to have no order.
bool MultisetSearch::check_complete_groups(int cell, int clicks_left) {
  if (!needs_order_) return decide_parity(cell + 1, clicks_left);
  const std::size_t groups_before = complete_groups_.size();
  bool is_feasible = true;
  for (const int member : cells_settled_by_[cell]) {
    if (clicks_on_[member] == 0 || !collect_group(member, cell)) continue;
    is_feasible = feasibility_.may_have_order(group_, clicks_on_);
    if (!is_feasible) break;
    complete_groups_.push_back({member, cell});
  }
  bool goes_on = true;
  if (is_feasible) goes_on = decide_parity(cell + 1, clicks_left);
  complete_groups_.resize(groups_before);
  return goes_on;
}

// Counts the orders of each group of the finished multiset, and calls the visitor if no count is 0.
bool MultisetSearch::visit_multiset() {
  std::vector<GroupOrders> groups;
  for (const auto& [last_member, settling_cell] : complete_groups_) {
    collect_group(last_member, settling_cell);
    const BigCount& orders = count_group_orders();
    if (orders.empty()) return true;  // the count is 0, so the search goes on without this multiset
    int clicks = 0;
    for (const int cell : group_) clicks += clicks_on_[cell];
    groups.push_back({clicks, orders});
  }
  return (*visit_)(clicks_on_, groups);
}

// Fills `group_` with the clicked cells that are connected to `member`, by breadth-first search.
// `settling_cell` is the cell that settles `member`.
//
// Each group must be handled once, when it is complete. So this returns true only if `member` is the last of
// its group to be settled; among cells that are settled together, the highest number counts as last.
// Otherwise it stops early, and `group_` is of no use.
bool MultisetSearch::collect_group(int member, int settling_cell) {
  group_.assign(1, member);
  is_in_group_[member] = true;
  bool member_is_last = true;
  for (std::size_t i = 0; i < group_.size() && member_is_last; ++i) {
    for (const int neighbour : instance_.neighbours[group_[i]]) {
      if (clicks_on_[neighbour] == 0 || is_in_group_[neighbour]) continue;
      if (std::pair(settling_cell_of_[neighbour], neighbour) >= std::pair(settling_cell, member)) {
        member_is_last = false;
      }
      is_in_group_[neighbour] = true;
      group_.push_back(neighbour);
    }
  }
  for (const int cell : group_) is_in_group_[cell] = false;
  return member_is_last;
}

// Returns the number of orders of `group_`. Many multisets share a group, so the numbers are cached.
const BigCount& MultisetSearch::count_group_orders() {
  cache_key_.clear();
  for (const int cell : group_) {
    cache_key_.push_back(static_cast<char16_t>(cell));
    cache_key_.push_back(static_cast<char16_t>(clicks_on_[cell]));
  }
  const auto cached = cached_orders_.find(cache_key_);
  if (cached != cached_orders_.end()) return cached->second;
  if (cached_orders_.size() == kMaxCachedGroups) cached_orders_.clear();
  BigCount orders = order_counter_.count(group_, clicks_on_, *terminator_);
  return cached_orders_.emplace(cache_key_, std::move(orders)).first->second;
}

}  // namespace gridproof
