#include "census.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "cpu.hpp"

namespace gridproof {
namespace {

constexpr std::size_t kLongestBlock =
    1024;  // words that differ only in their lower digits; they fit the cache

std::size_t power(int base, int exponent) { return exponent ? base * power(base, exponent - 1) : 1; }

Word rotated(Word word, int distance) { return word << distance | word >> (-distance & (kWordBits - 1)); }

}  // namespace

Census::Census(int states, int cells, const std::vector<Click>& clicks, Terminator& terminator)
    : states_(states), cells_(cells) {
  if (states < 2 || cells < 0 || std::pow(states, cells) > 0x1p40)
    throw std::invalid_argument("too many positions");
  for (; cells_in_word_ < cells && bits_in_word_ * states <= kWordBits; ++cells_in_word_)
    bits_in_word_ *= states;
  const std::size_t words = power(states, cells - cells_in_word_);
  terminator.before_allocating(3 * words * sizeof(Word));
  for (const Click& click : clicks) {
    moves_.push_back(move_for(click));
    terminator.tick(static_cast<std::int64_t>(moves_.back().upper.size()));
  }
  for (std::vector<Word>* set : {&seen_, &frontier_, &next_}) {
    set->reserve(words);
    while (set->size() < words) {  // in parts, since clearing gigabytes takes seconds
      set->resize(std::min(words, set->size() + (1 << 20)));
      terminator.tick(1 << 20);
    }
  }
  seen_[0] = frontier_[0] = 1;
}

Census::Move Census::move_for(const Click& click) const {
  Move move;
  for (int cell = 0; cell < cells_in_word_; ++cell) {
    const int stride = static_cast<int>(power(states_, cell));
    std::map<int, Word> masks;  // by distance
    for (int bit = 0; bit < bits_in_word_; ++bit) {
      const int state = bit / stride % states_;
      masks[(click.at(cell).at(state) % states_ - state) * stride & (kWordBits - 1)] |= Word{1} << bit;
    }
    if (masks.size() == 1 && masks.count(0)) continue;
    std::vector<Shift>& shifts = move.within_word.emplace_back();
    for (const auto& [distance, mask] : masks) shifts.push_back({mask, distance});
  }
  int middle = cells_in_word_;
  while (middle < cells_ && power(states_, middle + 1 - cells_in_word_) <= kLongestBlock) ++middle;
  move.lower = indices_after(click, cells_in_word_, middle);
  move.upper = indices_after(click, middle, cells_);
  return move;
}

// For each setting of the digits from `first` to `end`, what they add to a word's index after the click.
std::vector<std::size_t> Census::indices_after(const Click& click, int first, int end) const {
  std::vector<std::size_t> indices{0};
  for (int cell = first; cell < end; ++cell) {
    const std::size_t stride = power(states_, cell - cells_in_word_);
    std::vector<std::size_t> longer;
    for (int state = 0; state < states_; ++state) {
      for (const std::size_t index : indices)
        longer.push_back(index + click.at(cell).at(state) % states_ * stride);
    }
    indices.swap(longer);
  }
  return indices;
}

// Adds what the click makes of one block of words to the block that they go to.
GRIDPROOF_PER_CPU void Census::spread(const Move& move, const Word* from, Word* to, Word* scratch) {
  const std::size_t size = move.lower.size();
  Word *moved = scratch, *spare = scratch + size;
  for (const std::vector<Shift>& shifts : move.within_word) {
    std::fill_n(moved, size, 0);
    for (const auto [mask, distance] : shifts) {
      for (std::size_t at = 0; at < size; ++at) moved[at] |= rotated(from[at] & mask, distance);
    }
    from = moved;
    std::swap(moved, spare);
  }
  for (std::size_t at = 0; at < size; ++at) to[move.lower[at]] |= from[at];
}

std::uint64_t Census::advance(Terminator& terminator) {
  if (moves_.empty()) return 0;
  const std::size_t size = moves_[0].lower.size();
  std::vector<Word> scratch(2 * size);
  for (std::size_t block = 0; block * size < frontier_.size(); ++block) {
    const Word* words = &frontier_[block * size];
    terminator.tick(static_cast<std::int64_t>(size * moves_.size() / 4));
    if (std::all_of(words, words + size, [](Word word) { return word == 0; })) continue;
    for (const Move& move : moves_) spread(move, words, &next_[move.upper[block]], scratch.data());
  }
  std::uint64_t found = 0;
  for (std::size_t at = 0; at < next_.size(); ++at) {
    terminator.tick(1);
    if (next_[at] &= ~seen_[at]) {
      seen_[at] |= next_[at];
      found += bit_count(next_[at]);
    }
  }
  if (found) {  // the old frontier need not be cleared, since all of it has been seen
    frontier_.swap(next_);
    frontier_size_ = found;
  }
  return found;
}

std::vector<std::uint64_t> Census::some_of_the_frontier(std::uint64_t most) const {
  std::vector<std::uint64_t> positions;
  std::uint64_t passed = 0;
  for (std::size_t at = 0; at < frontier_.size() && positions.size() < most; ++at) {
    for_each_bit(frontier_[at], [&](int bit) {
      if (passed++ * most >= positions.size() * frontier_size_ && positions.size() < most)
        positions.push_back(at * bits_in_word_ + bit);
    });
  }
  return positions;
}

}  // namespace gridproof
