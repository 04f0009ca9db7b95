// Lists the multisets of clicks of a given size that have a working order.
//
// The parity table cuts off every branch that cannot meet the parities within the size. A group of clicked
// cells is checked for an order as soon as nothing can join it.
#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <utility>

#include "mudcraft/orders.hpp"
#include "mudcraft/parity_table.hpp"
#include "mudcraft/take_back.hpp"

namespace gridproof {

class MultisetSearch {
 public:
  // For each connected group, its number of clicks and its number of orders.
  using Groups = std::vector<std::pair<int, std::vector<Word>>>;
  // Gets the clicks on each cell, and says whether to go on.
  using Visit = std::function<bool(const std::vector<int>&, const Groups&)>;

  MultisetSearch(MudcraftTask task, Terminator& terminator);
  MultisetSearch(const MultisetSearch&) = delete;

  // No solution is shorter. ParityTable::kImpossible means that there is none.
  int parity_minimum() const { return table_.minimum(); }

  // True if `visit` saw them all.
  bool enumerate(int clicks, const Visit& visit, Terminator& terminator);

  // Up to `most` multisets that meet the parities, whether or not they have an order, as lists of cells.
  std::vector<std::vector<int>> meeting_parities(int clicks, std::size_t most, Terminator& terminator);

 private:
  bool search(int clicks, bool needs_order, const Visit& visit, Terminator& terminator);
  bool decide(int cell, int left);
  bool close(int cell, std::size_t at, int left, int spare);
  bool settle_groups(int cell, int left);
  bool collect_group(int first, int cell);
  const std::vector<Word>& orders_of_group();
  void toggle(int cell);

  MudcraftTask task_;
  ParityTable table_;
  OrderCounter orders_;
  TakeBack take_back_;
  std::vector<int> settles_at_;  // the cell after which a cell's and its neighbours' clicks are known
  std::vector<std::vector<int>> settled_by_;  // the same, the other way round

  std::vector<char> odd_, wrong_, in_group_;
  std::vector<int> times_, group_;
  std::vector<std::pair<int, int>> finished_;  // for each settled group, a cell of it and where it settled
  std::u16string group_key_;
  std::unordered_map<std::u16string, std::vector<Word>> known_orders_;
  bool needs_order_ = true;
  const Visit* visit_ = nullptr;
  Terminator* terminator_ = nullptr;
};

}  // namespace gridproof
