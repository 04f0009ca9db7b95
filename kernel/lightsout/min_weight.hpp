// Finds the vectors of least Hamming weight in a coset over GF(2), by computing the weight of every one.
// score_block.hpp defines "sum" and "signature", and gives the formula for the weights.
#pragma once

#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "terminator.hpp"

namespace gridproof {

struct MinWeightSums {
  int weight;
  std::uint64_t count;     // of the sums that give that weight
  std::vector<Word> sums;  // the first few of them

  // Takes a sum into account. It is listed if fewer than `max_listed` sums of its weight came before it.
  void record(Word sum, int its_weight, std::size_t max_listed) {
    if (its_weight > weight) return;
    if (its_weight < weight) *this = {its_weight, /*count=*/0, {}};
    if (count < max_listed) sums.push_back(sum);
    ++count;
  }
};

// Counts the sums that give the least weight, and lists up to `max_listed` of them. `offset` has a 0 or 1 for
// each cell, and `dimension` is the number of basis vectors.
MinWeightSums min_weight_sums(const std::vector<Word>& signatures, const std::vector<int>& offset,
                              int dimension, std::size_t max_listed, Terminator& terminator);

}  // namespace gridproof
