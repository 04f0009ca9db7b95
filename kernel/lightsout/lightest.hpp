// The lightest vectors among `offset + any sum of basis vectors`, over GF(2), by enumerating their weights.
//
// A cell's "signature" has bit i set if basis vector i holds it. The weights of all 2^d sums are then one
// Walsh-Hadamard transform of the signatures, which costs under one instruction a sum, whatever the board.
#pragma once

#include <cstdint>
#include <vector>

#include "bits.hpp"
#include "terminator.hpp"

namespace gridproof {

struct Lightest {
  int weight;
  std::uint64_t count;
  std::vector<Word> sums;  // the first few, each as a bit for every basis vector in it
};

// `offset` has a 0 or 1 for each cell. At most `most_listed` sums are listed, and all are counted.
Lightest lightest_sums(const std::vector<Word>& signatures, const std::vector<int>& offset, int dimension,
                       std::size_t most_listed, Terminator& terminator);

}  // namespace gridproof
