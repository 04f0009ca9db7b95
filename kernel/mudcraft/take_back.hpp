// A quick test of whether a group's clicks have any working order, which is far cheaper than counting them.
//
// Clicks are taken back from the target, as in orders.hpp. The cells that still have their last click fall
// apart into pieces, and each piece must work on its own.
#pragma once

#include <array>
#include <vector>

#include "bits.hpp"
#include "mudcraft/task.hpp"

namespace gridproof {

class TakeBack {
 public:
  explicit TakeBack(const MudcraftTask& task) : task_(task), bit_(task.size()) {}

  // False only if there is no order. A group that is too large or too hard to tell gets the benefit of the
  // doubt.
  bool may_have_order(const std::vector<int>& group, const std::vector<int>& times);

 private:
  // A bit for each cell of the group.
  struct Position {
    Word waiting;           // their last clicks are still to be taken back
    Word mud;               // among those
    Word spare, two_spare;  // they have an earlier click left, or two
  };

  bool works(Position position);
  bool piece_works(const Position& position);
  Word beside(Word cells) const;

  const MudcraftTask& task_;
  std::vector<Word> bit_;
  std::array<Word, kWordBits> near_;
  int patience_ = 0;
};

}  // namespace gridproof
