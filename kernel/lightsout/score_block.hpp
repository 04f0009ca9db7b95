// Weighs the vectors of a coset over GF(2), a block of them at a time.
//
// The coset is `offset + any sum of d basis vectors`, and a vector has one bit for each cell. A sum is
// written as a d-bit number x, whose bit i is set if it includes basis vector i. A cell's signature is the
// d-bit number whose bit i is that cell's bit in basis vector i. Then the score of a sum is
//
//   cells - 2 * weight(x) = sum over the cells of (-1)^(offset[cell] + parity(signature[cell] & x)).
//
// That is a Walsh-Hadamard transform, which gives all 2^d weights for under one instruction each. It is done
// in blocks of up to 2^14 sums, with at most 10 additions for each sum, and one SIMD instruction adds for 16
// sums. Each cell is visited only once for a block, so the size of the board matters little.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

#include "bits.hpp"
#include "compiler.hpp"

namespace gridproof {

// Holds the scores of a block of consecutive sums, which fits the cache.
//
// A block is an array of rows, and a row is one SIMD vector. The lowest bits of a sum choose the lane within
// a row, the next bits the row, and the rest the block.
class ScoreBlock {
 public:
  static constexpr int kLaneBits = 4;
  static constexpr int kLanes = 1 << kLaneBits;

  using Score = std::int16_t;  // the highest score has the least weight
  using ScoreVector = Vector<Score, kLanes>;

  // Fixes the alignment, which for a bare vector would depend on the processor compiled for.
  struct alignas(sizeof(ScoreVector)) Row {
    ScoreVector scores;
  };

  // `offset` has a 0 or 1 for each cell, and `dimension` is d. Both lists must outlive the block.
  ScoreBlock(const std::vector<Word>& signatures, const std::vector<int>& offset, int dimension)
      : signatures_(signatures), offset_(offset) {
    if (dimension < 0 || dimension >= kWordBits || offset.size() != signatures.size() ||
        signatures.size() > static_cast<std::size_t>(std::numeric_limits<Score>::max())) {
      throw std::invalid_argument("too many basis vectors or cells");
    }
    rows_.resize(single_bit(std::clamp(dimension - kLaneBits, 0, kMaxRowBits)));
    size_ = std::min<Word>(single_bit(dimension), rows_.size() * kLanes);
    for (int low = 0; low < kLanes; ++low) {
      for (int lane = 0; lane < kLanes; ++lane) signs_[0][low].scores[lane] = parity(low & lane) ? -1 : 1;
      signs_[1][low].scores = -signs_[0][low].scores;
    }
  }

  // Returns the number of sums in a block. If they are fewer than the lanes, the other lanes repeat them.
  Word size() const { return size_; }
  const std::vector<Row>& rows() const { return rows_; }
  Score score(Word index) const { return rows_[index / kLanes].scores[index % kLanes]; }

  // Scores the block that begins at `first_sum`. The block's bits of a sum are fixed, so they only set each
  // cell's sign. `signs_` supplies the transform over the lane bits, which leaves that over the row bits.
  void fill(Word first_sum) {
    std::fill(rows_.begin(), rows_.end(), Row{});
    for (std::size_t cell = 0; cell < signatures_.size(); ++cell) {
      const Word signature = signatures_[cell];
      const int sign = offset_[cell] ^ parity(signature & first_sum);
      const std::size_t row = (signature >> kLaneBits) & (rows_.size() - 1);
      rows_[row].scores += signs_[sign][signature % kLanes].scores;
    }
    transform_rows();
  }

  Score max_score() const {
    ScoreVector max_by_lane = rows_[0].scores;
    for (const Row& row : rows_) max_by_lane = maximum(row.scores, max_by_lane);
    Score highest = max_by_lane[0];
    for (int lane = 1; lane < kLanes; ++lane) highest = std::max<Score>(highest, max_by_lane[lane]);
    return highest;
  }

 private:
  static constexpr int kMaxRowBits = 10;

  // Applies the fast Walsh-Hadamard transform to the rows, in place and in every lane at once.
  void transform_rows() {
    Row* const begin = rows_.data();
    Row* const end = begin + rows_.size();
    for (std::ptrdiff_t half = 1; half < end - begin; half *= 2) {
      for (Row* first = begin; first != end; first += 2 * half) {
        for (Row* row = first; row != first + half; ++row) {
          const ScoreVector a = row[0].scores;
          const ScoreVector b = row[half].scores;
          row[0].scores = a + b;
          row[half].scores = a - b;
        }
      }
    }
  }

  Row signs_[2][kLanes];  // signs_[sign][low].scores[lane] = (-1)^(sign + parity(low & lane))
  const std::vector<Word>& signatures_;
  const std::vector<int>& offset_;
  std::vector<Row> rows_;
  Word size_;
};

}  // namespace gridproof
