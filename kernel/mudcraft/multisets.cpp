#include "mudcraft/multisets.hpp"

#include <algorithm>

namespace gridproof {
namespace {

constexpr std::size_t kMostKnownGroups = 1 << 20;

// A price for each cell that may be clicked so many times.
std::vector<int> price_of(int clicks, const MudcraftTask& task) {
  std::vector<int> prices;
  for (const int most : task.most_clicks)
    prices.push_back(clicks <= most ? clicks : ParityTable::kImpossible);
  return prices;
}

}  // namespace

MultisetSearch::MultisetSearch(MudcraftTask task, Terminator& terminator)
    : task_(std::move(task)),
      table_(task_.near, task_.differs, price_of(1, task_), price_of(2, task_), true, terminator),
      orders_(task_),
      take_back_(task_),
      settles_at_(task_.size()),
      settled_by_(task_.size()),
      in_group_(task_.size()),
      times_(task_.size()) {
  for (int cell = 0; cell < task_.size(); ++cell) {
    for (const int closed : table_.closed_by(cell)) {
      settles_at_[closed] = cell;
      for (const int other : task_.near[closed]) settles_at_[other] = cell;
    }
  }
  for (int cell = 0; cell < task_.size(); ++cell) settled_by_[settles_at_[cell]].push_back(cell);
}

bool MultisetSearch::enumerate(int clicks, const Visit& visit, Terminator& terminator) {
  return search(clicks, true, visit, terminator);
}

std::vector<std::vector<int>> MultisetSearch::meeting_parities(int clicks, std::size_t most,
                                                               Terminator& terminator) {
  std::vector<std::vector<int>> found;
  const auto collect = [&](const std::vector<int>& times, const Groups&) {
    std::vector<int>& cells = found.emplace_back();
    for (int cell = 0; cell < task_.size(); ++cell) cells.insert(cells.end(), times[cell], cell);
    return found.size() < most;
  };
  search(clicks, false, collect, terminator);
  return found;
}

bool MultisetSearch::search(int clicks, bool needs_order, const Visit& visit, Terminator& terminator) {
  needs_order_ = needs_order;
  visit_ = &visit;
  terminator_ = &terminator;
  odd_.assign(task_.size(), 0);
  wrong_.assign(task_.differs.begin(), task_.differs.end());
  finished_.clear();
  return decide(0, clicks);
}

void MultisetSearch::toggle(int cell) {
  odd_[cell] ^= 1;
  for (const int other : task_.near[cell]) wrong_[other] ^= 1;
}

// Like the two that it calls in turn, this returns false if the visitor has had enough.
bool MultisetSearch::decide(int cell, int left) {
  terminator_->tick(5);
  if (cell == task_.size()) {
    if (left > 0) return true;
    Groups groups;
    for (const auto& [first, settled_at] : finished_) {
      collect_group(first, settled_at);
      int clicks = 0;
      for (const int member : group_) clicks += times_[member];
      if (groups.emplace_back(clicks, orders_of_group()).second.empty()) return true;
    }
    return (*visit_)(times_, groups);
  }
  for (int odd = 0; odd <= std::min(1, task_.most_clicks[cell]); ++odd) {
    if (odd) toggle(cell);
    int after = left - odd;
    for (const int closed : table_.closed_by(cell)) after -= 2 * (wrong_[closed] && !odd_[closed]);
    const int spare = after - table_.still_to_pay(cell + 1, odd_.data(), wrong_.data());
    if (spare >= 0 && !close(cell, 0, after, spare)) return false;
    if (odd) toggle(cell);
  }
  return true;
}

// Gives each cell that `cell` closes the clicks that parity demands, and any further pairs that can be
// spared.
bool MultisetSearch::close(int cell, std::size_t at, int left, int spare) {
  if (at == table_.closed_by(cell).size()) return settle_groups(cell, left);
  const int closed = table_.closed_by(cell)[at], needed = odd_[closed] ? 1 : 2 * wrong_[closed];
  for (int more = 0; more <= spare && needed + more <= task_.most_clicks[closed]; more += 2) {
    times_[closed] = needed + more;
    if (!close(cell, at + 1, left - more, spare - more)) return false;
  }
  return true;
}

bool MultisetSearch::settle_groups(int cell, int left) {
  if (!needs_order_) return decide(cell + 1, left);
  const std::size_t before = finished_.size();
  bool workable = true;
  for (const int first : settled_by_[cell]) {
    if (times_[first] == 0 || !collect_group(first, cell)) continue;
    if (!(workable = take_back_.may_have_order(group_, times_))) break;
    finished_.emplace_back(first, cell);
  }
  const bool go_on = !workable || decide(cell + 1, left);
  finished_.resize(before);
  return go_on;
}

// Fills `group_` with the clicked cells that are connected to `first`. Each group must be handled once, when
// it is complete. So this returns true only if `first` is the member that is settled last, and `cell` settles
// it; among members that are settled at the same time, the one with the highest number counts as last.
bool MultisetSearch::collect_group(int first, int cell) {
  group_.assign(1, first);
  in_group_[first] = true;
  bool ours = true;
  for (std::size_t i = 0; i < group_.size() && ours; ++i) {
    for (const int other : task_.near[group_[i]]) {
      if (times_[other] == 0 || in_group_[other]) continue;
      ours = ours && std::pair(settles_at_[other], other) < std::pair(cell, first);
      in_group_[other] = true;
      group_.push_back(other);
    }
  }
  for (const int member : group_) in_group_[member] = false;
  return ours;
}

const std::vector<Word>& MultisetSearch::orders_of_group() {
  group_key_.clear();
  for (const int cell : group_)
    group_key_ += {static_cast<char16_t>(cell), static_cast<char16_t>(times_[cell])};
  if (const auto known = known_orders_.find(group_key_); known != known_orders_.end()) return known->second;
  if (known_orders_.size() == kMostKnownGroups) known_orders_.clear();
  return known_orders_[group_key_] = orders_.count(group_, times_, *terminator_);
}

}  // namespace gridproof
