// census.hpp defines "position", "block" and "frontier".
#include "census.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "compiler.hpp"

namespace gridproof {
namespace {

constexpr double kMaxPositions = 0x1p40;
constexpr std::size_t kMaxBlockWords = 1024;  // so that a block fits the cache
constexpr std::size_t kWordsClearedAtOnce = 1 << 20;

std::size_t power(int base, int exponent) { return exponent == 0 ? 1 : base * power(base, exponent - 1); }

// Returns `distance` modulo kWordBits, from 0 up, even if it is negative.
int wrap_distance(int distance) { return distance & (kWordBits - 1); }

Word rotate_left(Word word, int distance) { return (word << distance) | (word >> wrap_distance(-distance)); }

// Fills an empty vector with `words` zeros. It works in chunks, since clearing gigabytes takes seconds.
void allocate_zeros(std::vector<Word>& bits, std::size_t words, Terminator& terminator) {
  bits.reserve(words);
  while (bits.size() < words) {
    bits.resize(std::min(words, bits.size() + kWordsClearedAtOnce));
    terminator.tick(kWordsClearedAtOnce);
  }
}

}  // namespace

Census::Census(int states, int cells, const std::vector<Click>& clicks, Terminator& terminator)
    : states_(states), cells_(cells) {
  if (states < 2 || cells < 0 || std::pow(states, cells) > kMaxPositions) {
    throw std::invalid_argument("too many positions");
  }
  while (cells_in_word_ < cells && positions_in_word_ * states <= kWordBits) {
    positions_in_word_ *= states;
    ++cells_in_word_;
  }
  const std::size_t words = power(states, cells - cells_in_word_);
  terminator.before_allocating(3 * words * sizeof(Word));  // the three sets below
  for (const Click& click : clicks) {
    moves_.push_back(move_for(click));
    terminator.tick(static_cast<std::int64_t>(moves_.back().block_start.size()));
  }
  allocate_zeros(visited_, words, terminator);
  allocate_zeros(frontier_, words, terminator);
  allocate_zeros(next_frontier_, words, terminator);
  visited_[0] = 1;  // the bit of position 0, which is the start
  frontier_[0] = 1;
}

Census::Move Census::move_for(const Click& click) const {
  Move move;
  for (int cell = 0; cell < cells_in_word_; ++cell) {
    DigitChange change = digit_change(click, cell);
    const bool is_identity = change.size() == 1 && change[0].distance == 0;
    if (!is_identity) move.within_word.push_back(std::move(change));
  }
  int cells_in_block = cells_in_word_;  // the lowest and the middle digits
  while (cells_in_block < cells_ && power(states_, cells_in_block + 1 - cells_in_word_) <= kMaxBlockWords) {
    ++cells_in_block;
  }
  move.word_in_block = word_offsets_after(click, cells_in_word_, cells_in_block);
  move.block_start = word_offsets_after(click, cells_in_block, cells_);
  return move;
}

// Groups the bits of a word by how far they move when the click changes the digit of `cell`.
Census::DigitChange Census::digit_change(const Click& click, int cell) const {
  const int place_value = static_cast<int>(power(states_, cell));
  std::map<int, Word> mask_by_distance;
  for (int bit = 0; bit < positions_in_word_; ++bit) {
    const int state = bit / place_value % states_;
    const int new_state = click.at(cell).at(state) % states_;
    mask_by_distance[wrap_distance((new_state - state) * place_value)] |= single_bit(bit);
  }
  DigitChange change;
  for (const auto& [distance, mask] : mask_by_distance) change.push_back({mask, distance});
  return change;
}

// Returns, for each setting of the digits in [first_cell, end_cell), what those digits contribute to a word's
// index after the click.
std::vector<std::size_t> Census::word_offsets_after(const Click& click, int first_cell, int end_cell) const {
  std::vector<std::size_t> offsets{0};
  for (int cell = first_cell; cell < end_cell; ++cell) {
    const std::size_t place_value = power(states_, cell - cells_in_word_);
    std::vector<std::size_t> extended;
    for (int state = 0; state < states_; ++state) {
      const int new_state = click.at(cell).at(state) % states_;
      for (const std::size_t offset : offsets) extended.push_back(offset + new_state * place_value);
    }
    offsets.swap(extended);
  }
  return offsets;
}

// Applies a click to the positions in the block `source`, and adds the results to the block `destination`.
// `scratch` has room for two blocks.
void Census::move_block(const Move& move, const Word* source, Word* destination, Word* scratch) {
  const std::size_t block_words = move.word_in_block.size();
  Word* output = scratch;
  Word* next_output = scratch + block_words;
  for (const DigitChange& change : move.within_word) {
    std::fill_n(output, block_words, 0);
    for (const auto [mask, distance] : change) {
      for (std::size_t w = 0; w < block_words; ++w) output[w] |= rotate_left(source[w] & mask, distance);
    }
    source = output;  // the next digit is changed in this result
    std::swap(output, next_output);
  }
  for (std::size_t w = 0; w < block_words; ++w) destination[move.word_in_block[w]] |= source[w];
}

std::uint64_t Census::advance(Terminator& terminator) {
  if (moves_.empty()) return 0;
  const std::size_t block_words = moves_[0].word_in_block.size();
  std::vector<Word> scratch(2 * block_words);
  for (std::size_t block = 0; block * block_words < frontier_.size(); ++block) {
    const Word* source = &frontier_[block * block_words];
    // A tick is some ten nanoseconds of work, which is taken to be four words of one move.
    terminator.tick(static_cast<std::int64_t>(block_words * moves_.size() / 4));
    if (std::all_of(source, source + block_words, [](Word word) { return word == 0; })) continue;
    for (const Move& move : moves_) {
      Word* destination = &next_frontier_[move.block_start[block]];
      run_vectorised([&] { move_block(move, source, destination, scratch.data()); });
    }
  }

  std::uint64_t new_positions = 0;
  for (std::size_t w = 0; w < next_frontier_.size(); ++w) {
    terminator.tick(1);
    next_frontier_[w] &= ~visited_[w];
    if (next_frontier_[w] == 0) continue;
    visited_[w] |= next_frontier_[w];
    new_positions += bit_count(next_frontier_[w]);
  }
  if (new_positions > 0) {
    // The old frontier need not be cleared: all of it is visited, so the next call masks it out.
    frontier_.swap(next_frontier_);
    frontier_size_ = new_positions;
  }
  return new_positions;
}

std::vector<std::uint64_t> Census::sample_frontier(std::uint64_t max_positions) const {
  std::vector<std::uint64_t> sample;
  std::uint64_t passed = 0;  // how many positions of the frontier come before the current one
  for (std::size_t w = 0; w < frontier_.size() && sample.size() < max_positions; ++w) {
    for_each_bit(frontier_[w], [&](int bit) {
      // The next one is due when passed / frontier_size_ >= sample.size() / max_positions.
      const bool is_due = passed * max_positions >= sample.size() * frontier_size_;
      if (is_due && sample.size() < max_positions) sample.push_back(w * positions_in_word_ + bit);
      ++passed;
    });
  }
  return sample;
}

}  // namespace gridproof
