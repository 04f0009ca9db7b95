// Breadth-first search over every position of a click puzzle, with a bit for each.
//
// A position is a number with a digit for each cell, and a click changes each digit by itself. The lowest
// digits pick a bit within a word, so a click moves a whole word of positions with a few masks and shifts.
#pragma once

#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "terminator.hpp"

namespace gridproof {

class Census {
 public:
  // For each cell, the state that each of its states becomes.
  using Click = std::vector<std::vector<int>>;

  // It begins at the position in which every digit is 0.
  Census(int states, int cells, const std::vector<Click>& clicks, Terminator& terminator);

  // Goes one click further, and says how many positions are new. If none is, the frontier stays.
  std::uint64_t advance(Terminator& terminator);
  // Up to so many positions of the frontier, from all over it.
  std::vector<std::uint64_t> some_of_the_frontier(std::uint64_t most) const;

 private:
  struct Shift {
    Word mask;
    int distance;  // a rotation to the left
  };
  struct Move {
    std::vector<std::vector<Shift>> within_word;  // for each digit that changes
    // A word's index goes to the sum of an entry for its lower digits and one for its upper digits.
    std::vector<std::size_t> lower, upper;
  };

  Move move_for(const Click& click) const;
  std::vector<std::size_t> indices_after(const Click& click, int first, int end) const;
  static void spread(const Move& move, const Word* from, Word* to, Word* scratch);

  int states_, cells_, cells_in_word_ = 0, bits_in_word_ = 1;
  std::vector<Move> moves_;
  std::vector<Word> seen_, frontier_, next_;
  std::uint64_t frontier_size_ = 1;
};

}  // namespace gridproof
