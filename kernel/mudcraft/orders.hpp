// The working orders of the clicks on one connected group of cells. kinds/mudcraft/orders.py is its twin.
//
// Clicks are taken back from the target. A cell's last click must find it forest; its earlier ones are free.
#pragma once

#include <vector>

#include "counting/tally.hpp"
#include "mudcraft/task.hpp"

namespace gridproof {

class OrderCounter {
 public:
  explicit OrderCounter(const MudcraftTask& task) : task_(task), place_(task.size(), -1) {}

  // The number of orders, lowest word first; empty if there is none. `times` has every cell's clicks.
  std::vector<Word> count(const std::vector<int>& group, const std::vector<int>& times,
                          Terminator& terminator);

 private:
  // A key says for each cell, in a few bits, how many of its clicks have been taken back.
  struct Field {
    int word, shift;
    Word mask, times;
    int forest;
  };

  void lay_out(const std::vector<int>& group, const std::vector<int>& times);
  bool can_take_back(std::size_t at, const Word* key) const;

  const MudcraftTask& task_;
  std::vector<int> place_;
  int words_ = 0;
  std::vector<Field> fields_;
  std::vector<Word> beside_;  // for each field, a key with the lowest bit of each neighbour's
  Tally current_, next_;
};

}  // namespace gridproof
