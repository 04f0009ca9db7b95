// min_weight.hpp defines "sum" and "signature", and gives the formula for the weights.
#include "lightsout/min_weight.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "compiler.hpp"

namespace gridproof {
namespace {

// The sums are scored in blocks that fit the cache. A block is an array of rows, and a row is one SIMD
// vector. The lowest bits of a sum choose the lane within a row, the next bits the row, and the rest the
// block.
constexpr int kLaneBits = 4;
constexpr int kLanes = 1 << kLaneBits;
constexpr int kMaxRowBits = 10;

using Score = std::int16_t;  // cells - 2 * weight, so the highest score has the least weight
using ScoreVector = Vector<Score, kLanes>;

// Fixes the alignment, which for a bare vector would depend on the processor compiled for.
struct alignas(sizeof(ScoreVector)) Row {
  ScoreVector scores;
};

// Holds the transform over the lane bits, ready made:
//   rows[sign][low].scores[lane] = (-1)^(sign + parity(low & lane)).
struct SignTable {
  Row rows[2][kLanes];

  SignTable() {
    for (int low = 0; low < kLanes; ++low) {
      for (int lane = 0; lane < kLanes; ++lane) rows[0][low].scores[lane] = parity(low & lane) ? -1 : 1;
      rows[1][low].scores = -rows[0][low].scores;
    }
  }
};

// Applies the fast Walsh-Hadamard transform to the rows, in place and in every lane at once.
inline void walsh_hadamard_transform(std::vector<Row>& rows) {
  for (std::size_t half = 1; half < rows.size(); half *= 2) {
    Row* const end = rows.data() + rows.size();
    for (Row* first = rows.data(); first != end; first += 2 * half) {
      for (Row* row = first; row != first + half; ++row) {
        const ScoreVector a = row[0].scores;
        const ScoreVector b = row[half].scores;
        row[0].scores = a + b;
        row[half].scores = a - b;
      }
    }
  }
}

inline Score max_score_in(const std::vector<Row>& rows) {
  ScoreVector max_by_lane = rows[0].scores;
  for (const Row& row : rows) max_by_lane = maximum(row.scores, max_by_lane);
  Score max_score = max_by_lane[0];
  for (int lane = 1; lane < kLanes; ++lane) max_score = std::max<Score>(max_score, max_by_lane[lane]);
  return max_score;
}

// Fills `rows` with the scores of the block of sums that begins at `first_sum`, and returns the highest.
// The block's bits of a sum are fixed, so they only set each cell's sign. `signs` supplies the transform over
// the lane bits, which leaves only that over the row bits to compute.
Score score_block(const std::vector<Word>& signatures, const std::vector<int>& offset, const SignTable& signs,
                  Word first_sum, std::vector<Row>& rows) {
  std::fill(rows.begin(), rows.end(), Row{});
  for (std::size_t cell = 0; cell < signatures.size(); ++cell) {
    const Word signature = signatures[cell];
    const int sign = offset[cell] ^ parity(signature & first_sum);
    const std::size_t row = (signature >> kLaneBits) & (rows.size() - 1);
    rows[row].scores += signs.rows[sign][signature % kLanes].scores;
  }
  walsh_hadamard_transform(rows);
  return max_score_in(rows);
}

}  // namespace

MinWeightSums min_weight_sums(const std::vector<Word>& signatures, const std::vector<int>& offset,
                              int dimension, std::size_t max_listed, Terminator& terminator) {
  const int cells = static_cast<int>(signatures.size());
  if (dimension < 0 || dimension >= kWordBits || cells > std::numeric_limits<Score>::max() ||
      offset.size() != signatures.size()) {
    throw std::invalid_argument("too many basis vectors or cells");
  }
  const SignTable signs;
  const int row_bits = std::clamp(dimension - kLaneBits, 0, kMaxRowBits);
  std::vector<Row> rows(std::size_t{1} << row_bits);
  const Word total_sums = Word{1} << dimension;
  // With fewer sums than lanes, the lanes beyond the block repeat its scores, and are not counted.
  const Word block_size = std::min<Word>(total_sums, rows.size() * kLanes);

  MinWeightSums best{/*weight=*/cells + 1, /*count=*/0, {}};
  for (Word first_sum = 0; first_sum < total_sums; first_sum += block_size) {
    terminator.tick(static_cast<std::int64_t>(block_size) / kLanes + cells);
    const Score max_score =
        run_vectorised([&] { return score_block(signatures, offset, signs, first_sum, rows); });
    const int weight = (cells - max_score) / 2;
    if (weight > best.weight) continue;
    if (weight < best.weight) best = {weight, /*count=*/0, {}};
    for (Word index = 0; index < block_size; ++index) {
      if (rows[index / kLanes].scores[index % kLanes] != max_score) continue;
      if (best.count < max_listed) best.sums.push_back(first_sum + index);
      ++best.count;
    }
  }
  return best;
}

}  // namespace gridproof
