#include "lightsout/lightest.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "cpu.hpp"

namespace gridproof {
namespace {

// The lowest bits of a sum pick a lane, the next a row of a block that fits the cache, and the rest a block.
constexpr int kLaneBits = 4, kLanes = 1 << kLaneBits, kRowBits = 10;
using Score = std::int16_t;  // the cells that are off, less those that are on
using Lanes = Score __attribute__((vector_size(kLanes * sizeof(Score))));

struct alignas(sizeof(Lanes)) Row {
  Lanes lanes;
};

// Fills `rows` with the scores of one block of sums, and returns the highest.
GRIDPROOF_PER_CPU Score score_block(const std::vector<Word>& signatures, const std::vector<int>& offset,
                                    const Row (&signs)[2][kLanes], Word block, std::vector<Row>& rows) {
  std::fill(rows.begin(), rows.end(), Row{});
  for (std::size_t cell = 0; cell < signatures.size(); ++cell) {
    const Word signature = signatures[cell];
    const int on = offset[cell] ^ __builtin_parityll(signature & block);
    rows[signature >> kLaneBits & (rows.size() - 1)].lanes += signs[on][signature % kLanes].lanes;
  }
  for (std::size_t half = 1; half < rows.size(); half *= 2) {
    for (Row *first = rows.data(), *end = first + rows.size(); first != end; first += 2 * half) {
      for (Row* row = first; row != first + half; ++row) {
        const Lanes a = row->lanes, b = row[half].lanes;
        row->lanes = a + b;
        row[half].lanes = a - b;
      }
    }
  }
  Lanes best = rows[0].lanes;
  for (const Row& row : rows) best = row.lanes > best ? row.lanes : best;
  Score highest = best[0];
  for (int lane = 1; lane < kLanes; ++lane) highest = std::max<Score>(highest, best[lane]);
  return highest;
}

}  // namespace

Lightest lightest_sums(const std::vector<Word>& signatures, const std::vector<int>& offset, int dimension,
                       std::size_t most_listed, Terminator& terminator) {
  const int cells = static_cast<int>(signatures.size());
  if (dimension < 0 || dimension >= kWordBits || cells > std::numeric_limits<Score>::max() ||
      offset.size() != signatures.size()) {
    throw std::invalid_argument("too many basis vectors or cells");
  }
  Row signs[2][kLanes];
  for (int low = 0; low < kLanes; ++low) {
    for (int lane = 0; lane < kLanes; ++lane)
      signs[0][low].lanes[lane] = __builtin_parity(low & lane) ? -1 : 1;
    signs[1][low].lanes = -signs[0][low].lanes;
  }
  std::vector<Row> rows(std::size_t{1} << std::clamp(dimension - kLaneBits, 0, kRowBits));
  const Word sums = Word{1} << dimension, block_size = std::min<Word>(sums, rows.size() * kLanes);

  Lightest lightest{cells + 1, 0, {}};
  for (Word block = 0; block < sums; block += block_size) {
    terminator.tick(static_cast<std::int64_t>(block_size) / 16 + cells);
    const Score highest = score_block(signatures, offset, signs, block, rows);
    const int weight = (cells - highest) / 2;
    if (weight > lightest.weight) continue;
    if (weight < lightest.weight) lightest = {weight, 0, {}};
    for (Word low = 0; low < block_size; ++low) {
      if (rows[low / kLanes].lanes[low % kLanes] != highest) continue;
      if (lightest.count++ < most_listed) lightest.sums.push_back(block | low);
    }
  }
  return lightest;
}

}  // namespace gridproof
