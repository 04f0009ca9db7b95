// Finds the vectors of least Hamming weight in a coset over GF(2), by computing the weight of every one.
//
// The coset is `offset + any sum of d basis vectors`, and a vector has one bit for each cell. A sum is
// written as a d-bit number x, whose bit i is set if it includes basis vector i. A cell's signature is the
// d-bit number whose bit i is that cell's bit in basis vector i. Then
//
//   cells - 2 * weight(x) = sum over the cells of (-1)^(offset[cell] + parity(signature[cell] & x)).
//
// That is a Walsh-Hadamard transform, which gives all 2^d weights for under one instruction each. It is done
// in blocks of up to 2^14 sums, with at most 10 additions for each sum, and one SIMD instruction adds for 16
// sums. Each cell is visited only once for a block, so the size of the board matters little.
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
};

// Counts the sums that give the least weight, and lists up to `max_listed` of them. `offset` has a 0 or 1 for
// each cell, and `dimension` is d.
MinWeightSums min_weight_sums(const std::vector<Word>& signatures, const std::vector<int>& offset,
                              int dimension, std::size_t max_listed, Terminator& terminator);

}  // namespace gridproof
