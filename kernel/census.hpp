// Counts the positions of a click puzzle by their distance from the start, by breadth-first search.
//
// A position is a number in base `states`, with a digit for each cell, and a click changes each digit
// independently of the others. A set of positions is a bit array, which the digits index in three parts:
//
//   the lowest digits choose a bit within a word,
//   the middle digits choose a word within a block, which is small enough for the cache,
//   the highest digits choose the block.
//
// So a click moves a whole word of positions with a few masks and rotations, and a whole block to one block.
#pragma once

#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "terminator.hpp"

namespace gridproof {

// Visits every reachable position, one distance at a time. The frontier is the set of positions at the
// greatest distance that has been reached so far.
class Census {
 public:
  // click[cell][state] is the state that the click leaves that cell in. It is taken modulo `states`.
  using Click = std::vector<std::vector<int>>;

  // Starts from the position in which every digit is 0. `cells` is the number of cells, and cell 0 has the
  // lowest digit. Throws if there are more than 2^40 positions.
  Census(int states, int cells, const std::vector<Click>& clicks, Terminator& terminator);

  // Goes one click further, and returns how many positions are new. If none is, the frontier stays as it is.
  std::uint64_t advance(Terminator& terminator);

  // Returns up to `max_positions` positions of the frontier, evenly spaced over it.
  std::vector<std::uint64_t> sample_frontier(std::uint64_t max_positions) const;

 private:
  // Rotates the bits in `mask` to the left by `distance`.
  struct MaskedRotation {
    Word mask;
    int distance;
  };
  // Changes one of the lowest digits. The result is the OR of all its rotations.
  using DigitChange = std::vector<MaskedRotation>;

  // Describes a click by what it does to the bit array.
  struct Move {
    std::vector<DigitChange> within_word;  // one for each of the lowest digits that the click changes
    // Word w of block b goes to the word whose index is block_start[b] + word_in_block[w].
    std::vector<std::size_t> word_in_block;
    std::vector<std::size_t> block_start;
  };

  Move move_for(const Click& click) const;
  DigitChange digit_change(const Click& click, int cell) const;
  std::vector<std::size_t> word_offsets_after(const Click& click, int first_cell, int end_cell) const;
  static void move_block(const Move& move, const Word* source, Word* destination, Word* scratch);

  int states_;
  int cells_;
  int cells_in_word_ = 0;      // how many digits choose the bit within a word
  int positions_in_word_ = 1;  // states_ ^ cells_in_word_; a word's other bits are unused
  std::vector<Move> moves_;
  std::vector<Word> visited_, frontier_, next_frontier_;
  std::uint64_t frontier_size_ = 1;
};

}  // namespace gridproof
