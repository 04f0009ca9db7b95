#include "mudcraft/orders.hpp"

namespace gridproof {

void OrderCounter::lay_out(const std::vector<int>& group, const std::vector<int>& times) {
  fields_.clear();
  int word = 0, shift = 0;
  for (const int cell : group) {
    const int bits = highest_bit(times[cell]) + 1;
    if (shift + bits > kWordBits) ++word, shift = 0;
    place_[cell] = static_cast<int>(fields_.size());
    fields_.push_back(
        {word, shift, (Word{1} << bits) - 1, static_cast<Word>(times[cell]), task_.forest[cell]});
    shift += bits;
  }
  words_ = word + 1;
  beside_.assign(fields_.size() * words_, 0);
  for (const int cell : group) {
    for (const int other : task_.near[cell]) {
      if (place_[other] < 0) continue;
      const Field& field = fields_[place_[other]];
      beside_[place_[cell] * words_ + field.word] |= Word{1} << field.shift;
    }
  }
  for (const int cell : group) place_[cell] = -1;
}

bool OrderCounter::can_take_back(std::size_t at, const Word* key) const {
  const Field& field = fields_[at];
  if (const Word undone = key[field.word] >> field.shift & field.mask) return undone < field.times;
  Word flips = 0;
  for (int w = 0; w < words_; ++w) flips ^= key[w] & beside_[at * words_ + w];
  return field.forest != __builtin_parityll(flips);
}

std::vector<Word> OrderCounter::count(const std::vector<int>& group, const std::vector<int>& times,
                                      Terminator& terminator) {
  lay_out(group, times);
  std::vector<Word> key(words_);
  const auto for_each_move = [&](auto visit) {
    current_.for_each([&](const Word* entry) {
      terminator.tick(static_cast<std::int64_t>(fields_.size()));
      for (std::size_t at = 0; at < fields_.size(); ++at) {
        if (can_take_back(at, entry)) visit(entry, fields_[at]);
      }
    });
  };
  int clicks = 0;
  for (const int cell : group) clicks += times[cell];
  for (current_.start(words_, terminator); clicks > 0 && current_.size() > 0; --clicks) {
    std::size_t moves = 0;
    for_each_move([&](const Word*, const Field&) { ++moves; });
    next_.reset(moves, words_, current_.count_words_for_sums(), terminator);
    for_each_move([&](const Word* entry, const Field& field) {
      for (int w = 0; w < words_; ++w) key[w] = entry[w];
      key[field.word] += Word{1} << field.shift;
      next_.add(key.data(), entry + words_, current_.count_words());
    });
    std::swap(current_, next_);
  }
  return current_.only_count();
}

}  // namespace gridproof
