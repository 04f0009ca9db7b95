#include "mudcraft/take_back.hpp"

#include <algorithm>

namespace gridproof {
namespace {

constexpr int kPatience = 5000;  // positions

}  // namespace

bool TakeBack::may_have_order(const std::vector<int>& group, const std::vector<int>& times) {
  if (group.size() == 1) return task_.forest[group[0]];
  if (group.size() > kWordBits) return true;
  if (std::any_of(group.begin(), group.end(), [&](int cell) { return times[cell] > 3; })) return true;
  Position position{};
  for (std::size_t at = 0; at < group.size(); ++at) {
    const int cell = group[at];
    position.waiting |= bit_[cell] = Word{1} << at;
    position.mud |= task_.forest[cell] ? 0 : bit_[cell];
    position.spare |= times[cell] > 1 ? bit_[cell] : 0;
    position.two_spare |= times[cell] > 2 ? bit_[cell] : 0;
  }
  for (std::size_t at = 0; at < group.size(); ++at) {
    near_[at] = 0;
    for (const int other : task_.near[group[at]]) near_[at] |= bit_[other];
  }
  for (const int cell : group) bit_[cell] = 0;
  patience_ = kPatience;
  return works(position);
}

Word TakeBack::beside(Word cells) const {
  Word found = 0;
  for_each_bit(cells, [&](int cell) { found |= near_[cell]; });
  return found;
}

// Waiting cells are in one piece if they touch, or if one spare click touches both.
bool TakeBack::works(Position position) {
  while (position.waiting) {
    Word piece = position.waiting & -position.waiting;
    for (Word edge = piece; edge; piece |= edge) {
      edge = (beside(edge) & ~piece & position.waiting) |
             (beside(edge & position.waiting) & ~piece & position.spare);
    }
    if (!piece_works({position.waiting & piece, position.mud & piece, position.spare & piece,
                      position.two_spare & piece}))
      return false;
    position.waiting &= ~piece;
    position.spare &= ~piece;
  }
  return true;
}

bool TakeBack::piece_works(const Position& position) {
  const auto [waiting, mud, spare, two_spare] = position;
  if (--patience_ < 0) return true;
  if (!spare) {
    // Of two single clicks that touch, the later flips the earlier. So there is a flip for each such pair,
    // and those flips must make just the mud cells mud.
    int ends = 0;
    for (Word left = waiting; left; left &= left - 1)
      ends += __builtin_popcountll(near_[__builtin_ctzll(left)] & waiting);
    if ((ends / 2 + __builtin_popcountll(mud)) % 2) return false;
  }
  for (Word moves = (waiting & ~mud) | (spare & ~waiting); moves; moves &= moves - 1) {
    const Word cell = moves & -moves, flipped = near_[__builtin_ctzll(moves)] & waiting;
    const Word used = cell & ~waiting;  // a spare click
    if (works({waiting & ~cell, mud ^ flipped, spare & ~(used & ~two_spare), two_spare & ~used})) return true;
  }
  return false;
}

}  // namespace gridproof
