// The inner loops of the search by parts: listing a part's light patterns, and weighing pairs of patterns.
//
// src/gridproof/kinds/lightsout/by_parts.py has the argument, and defines "part", "half", "pattern" and
// "image". A pattern is written as a sum of its part's basis. score_block.hpp defines "sum" and "signature".
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "bits.hpp"
#include "lightsout/min_weight.hpp"
#include "lightsout/score_block.hpp"
#include "terminator.hpp"

namespace gridproof {

using Pattern = std::uint32_t;
constexpr int kPatternBits = 32;

// Knows the patterns of one part. It lists the lightest, and has a quick lower bound on the weight of any.
class Patterns {
 public:
  // Weighs every pattern, and lists those of as many of the least weights as fit within `max_listed`.
  // `images` has an entry for each basis vector. The last `shared` of these vectors are also in the basis of
  // the other part of this half.
  Patterns(const std::vector<Word>& signatures, const std::vector<int>& offset, std::vector<Word> images,
           int shared, std::size_t max_listed, Terminator& terminator);

  // Returns the number of patterns of each weight from 0, as far as they are listed.
  std::vector<std::size_t> counts() const;

  // Returns the patterns of a weight that is listed, in rising order.
  const std::vector<Pattern>& of_weight(int weight) const { return by_weight_.at(weight); }

  // Return a pattern's weight, and a lower bound on it that takes one table read.
  int weight(Pattern pattern) const;
  int lower_bound(Pattern pattern) const { return least_weight_ + excess_[pattern & (excess_.size() - 1)]; }

  // Return what a pattern adds to the image of a pair, and which shared vectors it includes.
  Word image(Pattern pattern) const;
  Word shared_bits(Pattern pattern) const { return Word{pattern} >> own_dimension_; }

 private:
  void list_light_patterns(const ScoreBlock& block, Word first, int cells);
  void pack_vectors(const std::vector<Word>& signatures, const std::vector<int>& offset);

  std::vector<Word> images_;
  int own_dimension_;
  std::vector<std::vector<Pattern>> by_weight_;
  std::size_t listed_ = 0;  // in all of those lists

  // Entry i is for the patterns whose low bits are i: none is lighter than `least_weight_ + excess_[i]`.
  int least_weight_;
  std::vector<std::uint8_t> excess_;

  // The offset and the basis as bit sets. They are cut into pieces, each of which fits a few registers.
  static constexpr int kPieceWords = 4;
  struct Piece {
    Word offset[kPieceWords];
    Word basis[kPatternBits][kPieceWords];
  };
  std::vector<Piece> pieces_;
};

using TwoParts = std::pair<const Patterns*, const Patterns*>;

// Goes through the vectors whose two patterns on `half` have the given weights, and finds those that are
// lightest on the other half. A vector is left out unless it weighs from `min_weight` to `max_weight` there.
// The result has the weight on the other half, and the vectors' images as its sums.
MinWeightSums lightest_pairs(TwoParts half, std::pair<int, int> weights, TwoParts other_half, int min_weight,
                             int max_weight, std::size_t max_listed, Terminator& terminator);

}  // namespace gridproof
