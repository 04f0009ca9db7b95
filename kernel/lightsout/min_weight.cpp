#include "lightsout/min_weight.hpp"

#include "compiler.hpp"
#include "lightsout/score_block.hpp"

namespace gridproof {

MinWeightSums min_weight_sums(const std::vector<Word>& signatures, const std::vector<int>& offset,
                              int dimension, std::size_t max_listed, Terminator& terminator) {
  ScoreBlock block(signatures, offset, dimension);
  const int cells = static_cast<int>(signatures.size());
  MinWeightSums best{/*weight=*/cells + 1, /*count=*/0, {}};
  for (Word first_sum = 0; first_sum < single_bit(dimension); first_sum += block.size()) {
    terminator.tick(static_cast<std::int64_t>(block.rows().size()) + cells);
    const int max_score = run_vectorised([&] {
      block.fill(first_sum);
      return block.max_score();
    });
    const int weight = (cells - max_score) / 2;
    if (weight > best.weight) continue;
    for (Word index = 0; index < block.size(); ++index) {
      if (block.score(index) == max_score) best.record(first_sum + index, weight, max_listed);
    }
  }
  return best;
}

}  // namespace gridproof
