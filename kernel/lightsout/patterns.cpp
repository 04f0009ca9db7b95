#include "lightsout/patterns.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compiler.hpp"

namespace gridproof {
namespace {

using Row = ScoreBlock::Row;
using Score = ScoreBlock::Score;
using ScoreVector = ScoreBlock::ScoreVector;
constexpr int kLanes = ScoreBlock::kLanes;

// A larger table of lower bounds rules out more pairs, but two tables should fit the processor's cache.
constexpr int kMaxTableBits = 20;
constexpr int kMaxExcess = 255;

// The images of so many patterns of one part are computed at a time.
constexpr std::size_t kBatchSize = 1024;

// Return the two patterns of an image, which are those on the other half's parts.
Pattern on_third(Word image) { return static_cast<Pattern>(image); }
Pattern on_fourth(Word image) { return static_cast<Pattern>(image >> kPatternBits); }

bool has_score_above(const Row& row, Score limit) {
  const ScoreVector limits = ScoreVector{} + limit;
  const auto words = reinterpret_lanes<Vector<Word, 4>>(maximum(row.scores, limits) ^ limits);
  return (words[0] | words[1] | words[2] | words[3]) != 0;
}

// Reads a list of patterns, in groups that have the same shared bits.
class PatternReader {
 public:
  PatternReader(const Patterns& part, int weight)
      : part_(part), next_(part.of_weight(weight).begin()), end_(part.of_weight(weight).end()) {}

  bool is_done() const { return next_ == end_; }
  Word next_shared_bits() const { return part_.shared_bits(*next_); }

  // Moves on to the patterns with these shared bits, and fills `images` for up to `most` of them. Returns
  // whether there were any.
  bool read(Word shared_bits, std::size_t most, std::vector<Word>& images) {
    images.clear();
    while (!is_done() && next_shared_bits() < shared_bits) ++next_;
    while (!is_done() && next_shared_bits() == shared_bits && images.size() < most) {
      images.push_back(part_.image(*next_++));
    }
    return !images.empty();
  }

 private:
  const Patterns& part_;
  std::vector<Pattern>::const_iterator next_;
  std::vector<Pattern>::const_iterator end_;
};

}  // namespace

Patterns::Patterns(const std::vector<Word>& signatures, const std::vector<int>& offset,
                   std::vector<Word> images, int shared, std::size_t max_listed, Terminator& terminator)
    : images_(std::move(images)), by_weight_(signatures.size() + 1) {
  const int cells = static_cast<int>(signatures.size());
  const int dimension = static_cast<int>(images_.size());
  if (dimension > kPatternBits || shared < 0 || shared > dimension) {
    throw std::invalid_argument("too many basis vectors");
  }
  own_dimension_ = dimension - shared;
  ScoreBlock block(signatures, offset, dimension);
  pack_vectors(signatures, offset);

  // The highest score so far, by the low bits of the pattern. It is laid out as the rows of a block are.
  excess_.resize(single_bit(std::min(dimension, kMaxTableBits)));
  const Row lowest_scores{ScoreVector{} - static_cast<Score>(cells)};
  std::vector<Row> highest((excess_.size() + kLanes - 1) / kLanes, lowest_scores);
  int max_score = -cells;

  for (Word first = 0; first < single_bit(dimension); first += block.size()) {
    terminator.tick(static_cast<std::int64_t>(block.rows().size()) + cells);
    run_vectorised([&] {
      block.fill(first);
      max_score = std::max<int>(max_score, block.max_score());
      Row* highest_row = &highest[first % excess_.size() / kLanes];
      for (const Row& row : block.rows()) {
        highest_row->scores = maximum(highest_row->scores, row.scores);
        ++highest_row;
      }
      list_light_patterns(block, first, cells);
    });
    while (listed_ > max_listed) {
      listed_ -= by_weight_.back().size();
      by_weight_.pop_back();
    }
  }

  least_weight_ = (cells - max_score) / 2;
  for (std::size_t low = 0; low < excess_.size(); ++low) {
    const int excess = (max_score - highest[low / kLanes].scores[low % kLanes]) / 2;
    excess_[low] = static_cast<std::uint8_t>(std::min(excess, kMaxExcess));
  }
}

// Lists the patterns of a block, which begins at pattern `first`, whose weights still have a list.
void Patterns::list_light_patterns(const ScoreBlock& block, Word first, int cells) {
  const auto unlisted_score = static_cast<Score>(cells - 2 * static_cast<int>(by_weight_.size()));
  for (Word start = 0; start < block.size(); start += kLanes) {
    if (!has_score_above(block.rows()[start / kLanes], unlisted_score)) continue;
    for (Word index = start; index < std::min(start + kLanes, block.size()); ++index) {
      if (block.score(index) <= unlisted_score) continue;
      by_weight_[(cells - block.score(index)) / 2].push_back(static_cast<Pattern>(first + index));
      ++listed_;
    }
  }
}

void Patterns::pack_vectors(const std::vector<Word>& signatures, const std::vector<int>& offset) {
  constexpr std::size_t kPieceCells = kPieceWords * kWordBits;
  pieces_.resize((signatures.size() + kPieceCells - 1) / kPieceCells);
  for (std::size_t cell = 0; cell < signatures.size(); ++cell) {
    Piece& piece = pieces_[cell / kPieceCells];
    const unsigned bit = cell % kPieceCells;
    if (offset[cell]) flip_bit(piece.offset, bit);
    for_each_bit(static_cast<Pattern>(signatures[cell]), [&](int i) { flip_bit(piece.basis[i], bit); });
  }
}

std::vector<std::size_t> Patterns::counts() const {
  std::vector<std::size_t> sizes;
  for (const std::vector<Pattern>& patterns : by_weight_) sizes.push_back(patterns.size());
  return sizes;
}

int Patterns::weight(Pattern pattern) const {
  int ones = 0;
  for (const Piece& piece : pieces_) {
    Word bits[kPieceWords];
    std::copy_n(piece.offset, kPieceWords, bits);
    for_each_bit(pattern, [&](int i) {
      for (int word = 0; word < kPieceWords; ++word) bits[word] ^= piece.basis[i][word];
    });
    for (const Word word : bits) ones += bit_count(word);
  }
  return ones;
}

Word Patterns::image(Pattern pattern) const {
  Word sum = 0;
  for_each_bit(pattern, [&](int i) { sum ^= images_[i]; });
  return sum;
}

MinWeightSums lightest_pairs(TwoParts half, std::pair<int, int> weights, TwoParts other_half, int min_weight,
                             int max_weight, std::size_t max_listed, Terminator& terminator) {
  // The images of the shorter list are held, while those of the longer one pass by in batches.
  if (half.first->of_weight(weights.first).size() > half.second->of_weight(weights.second).size()) {
    std::swap(half.first, half.second);
    std::swap(weights.first, weights.second);
  }
  PatternReader shorter(*half.first, weights.first);
  PatternReader longer(*half.second, weights.second);
  const Patterns& third = *other_half.first;
  const Patterns& fourth = *other_half.second;
  std::vector<Word> held;
  std::vector<Word> batch;
  MinWeightSums best{max_weight, /*count=*/0, {}};

  const auto pair_with_batch = [&](Word held_image) {
    // The lower bounds rule out nearly all pairs. This loop has no branch, so its table reads overlap.
    Word candidates[kBatchSize];
    std::size_t size = 0;
    for (const Word batch_image : batch) {
      const Word image = held_image ^ batch_image;
      candidates[size] = image;
      size += third.lower_bound(on_third(image)) + fourth.lower_bound(on_fourth(image)) <= best.weight;
    }
    for (std::size_t i = 0; i < size; ++i) {
      const Word image = candidates[i];
      int weight = third.weight(on_third(image));
      if (weight + fourth.lower_bound(on_fourth(image)) > best.weight) continue;
      weight += fourth.weight(on_fourth(image));
      if (weight >= min_weight) best.record(image, weight, max_listed);
    }
  };

  while (!shorter.is_done()) {
    const Word shared_bits = shorter.next_shared_bits();
    shorter.read(shared_bits, SIZE_MAX, held);
    while (longer.read(shared_bits, kBatchSize, batch)) {
      for (const Word held_image : held) {
        terminator.tick(static_cast<std::int64_t>(batch.size()));
        run_vectorised([&] { pair_with_batch(held_image); });
      }
    }
  }
  return best;
}

}  // namespace gridproof
