// multisets.hpp defines "group", "complete" and "closed".
#include "mudcraft/multisets.hpp"

#include <algorithm>
#include <utility>

namespace gridproof {
namespace {

constexpr std::size_t kMaxCachedGroups = 1 << 20;

}  // namespace

MultisetSearch::MultisetSearch(MudcraftInstance instance, const SearchPlan& plan, Terminator& terminator)
    : instance_(std::move(instance)),
      relaxation_(instance_, plan, terminator),
      order_counter_(instance_),
      feasibility_(instance_),
      clicks_on_(instance_.size()),
      is_in_group_(instance_.size()) {}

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
  complete_groups_.clear();
  choices_.clear();
  if (instance_.size() == 0) return total_clicks > 0 || visit_multiset();
  push_choices(/*cell=*/0, RelaxedSearch::Frontier{}, total_clicks);
  while (!choices_.empty()) {
    constexpr int kWorkPerChoice = 5;  // in the units of `Terminator::tick`
    terminator.tick(kWorkPerChoice);
    const auto [cell, clicks, frontier, clicks_left, earlier_groups] = choices_.back();
    choices_.pop_back();
    clicks_on_[cell] = clicks;
    complete_groups_.resize(earlier_groups);
    if (needs_order) {
      if (!relaxation_.can_finish(cell + 1, frontier, clicks_left, terminator)) continue;
      if (!check_complete_groups(cell)) continue;
    }
    if (cell + 1 < instance_.size()) {
      push_choices(cell + 1, frontier, clicks_left);
    } else if (clicks_left == 0 && !visit_multiset()) {
      return false;
    }
  }
  return true;
}

// Branches on the number of clicks on `cell`. The first choice ends on top of the stack.
void MultisetSearch::push_choices(int cell, const RelaxedSearch::Frontier& frontier, int clicks_left) {
  const auto first_choice = static_cast<std::ptrdiff_t>(choices_.size());
  const auto push = [&](int clicks, const RelaxedSearch::Frontier& next) {
    choices_.push_back({cell, clicks, next, clicks_left - clicks, complete_groups_.size()});
  };
  relaxation_.for_each_step(cell, frontier, clicks_left, instance_.max_clicks[cell],
                            /*checks_groups=*/needs_order_, push);
  std::reverse(choices_.begin() + first_choice, choices_.end());
}

// Records the groups that `cell` completes. Returns false if one of them is sure to have no order.
bool MultisetSearch::check_complete_groups(int cell) {
  for (const int member : relaxation_.table().cells_closed_by(cell)) {
    if (clicks_on_[member] == 0 || !collect_group(member, cell)) continue;
    if (!feasibility_.may_have_order(group_, clicks_on_)) return false;
    complete_groups_.push_back({member, cell});
  }
  return true;
}

// Counts the orders of each group of the finished multiset, and calls the visitor if no count is 0.
bool MultisetSearch::visit_multiset() {
  std::vector<GroupOrders> groups;
  for (const auto& [last_member, closing_cell] : complete_groups_) {
    collect_group(last_member, closing_cell);
    const BigCount& orders = count_group_orders();
    if (orders.empty()) return true;  // the count is 0, so the search goes on without this multiset
    int clicks = 0;
    for (const int cell : group_) clicks += clicks_on_[cell];
    groups.push_back({clicks, orders});
  }
  return (*visit_)(clicks_on_, groups);
}

// Fills `group_` with the clicked cells that are connected to `member`, by breadth-first search.
// `closing_cell` is the cell that closes `member`.
//
// Each group must be handled once, when it is complete. So this returns true only if `member` is the last of
// its group to be closed; among cells that are closed together, the highest number counts as last.
// Otherwise it stops early, and `group_` is of no use.
bool MultisetSearch::collect_group(int member, int closing_cell) {
  group_.assign(1, member);
  is_in_group_[member] = true;
  bool member_is_last = true;
  for (std::size_t i = 0; i < group_.size() && member_is_last; ++i) {
    for (const int neighbour : instance_.neighbours[group_[i]]) {
      if (clicks_on_[neighbour] == 0 || is_in_group_[neighbour]) continue;
      if (std::pair(relaxation_.table().closing_cell_of(neighbour), neighbour) >=
          std::pair(closing_cell, member)) {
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
