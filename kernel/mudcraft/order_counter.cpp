// order_counter.hpp says what a key holds, and when a click can be undone.
#include "mudcraft/order_counter.hpp"

namespace gridproof {

// Gives each cell of the group a field of the key, and fills `members_` and `neighbour_masks_`.
void OrderCounter::lay_out_key(const std::vector<int>& group, const std::vector<int>& clicks_on) {
  members_.clear();
  int word = 0;
  int shift = 0;
  for (const int cell : group) {
    const auto clicks = static_cast<Word>(clicks_on[cell]);
    const int width = bit_width(clicks);
    if (shift + width > kWordBits) {
      ++word;
      shift = 0;
    }
    index_in_group_[cell] = static_cast<int>(members_.size());
    members_.push_back({BitField{word, shift, low_bits(width)}, clicks, instance_.target_is_forest[cell]});
    shift += width;
  }
  key_words_ = word + 1;

  neighbour_masks_.assign(members_.size() * key_words_, 0);
  for (const int cell : group) {
    Word* mask = &neighbour_masks_[index_in_group_[cell] * key_words_];
    for (const int neighbour : instance_.neighbours[cell]) {
      if (index_in_group_[neighbour] == kNotInGroup) continue;
      const BitField& field = members_[index_in_group_[neighbour]].undone_clicks;
      mask[field.word] |= single_bit(field.shift);
    }
  }
  for (const int cell : group) index_in_group_[cell] = kNotInGroup;
}

// Returns whether one more click of the member at `index` can be undone, after those in `key`.
bool OrderCounter::can_undo_click(std::size_t index, const Word* key) const {
  const Member& member = members_[index];
  const Word undone = member.undone_clicks.read(key);
  if (undone > 0) return undone < member.clicks;
  // This is its last click. The cell is at its target, flipped once for each undone click of a neighbour.
  Word odd_neighbours = 0;
  for (int w = 0; w < key_words_; ++w) odd_neighbours ^= key[w] & neighbour_masks_[index * key_words_ + w];
  const bool is_forest = member.target_is_forest != parity(odd_neighbours);
  return is_forest;
}

BigCount OrderCounter::count(const std::vector<int>& group, const std::vector<int>& clicks_on,
                             Terminator& terminator) {
  lay_out_key(group, clicks_on);
  // Calls `visit(entry, field)` for each entry of the current table and each click that it can undo next.
  const auto for_each_move = [&](auto visit) {
    current_.for_each([&](const Word* entry) {
      terminator.tick(static_cast<std::int64_t>(members_.size()));
      for (std::size_t index = 0; index < members_.size(); ++index) {
        if (can_undo_click(index, entry)) visit(entry, members_[index].undone_clicks);
      }
    });
  };

  int clicks_left = 0;
  for (const int cell : group) clicks_left += clicks_on[cell];
  std::vector<Word> key(key_words_);
  current_.reset_to_zero_key(key_words_, terminator);
  for (; clicks_left > 0 && current_.size() > 0; --clicks_left) {
    // The first pass finds how large the next table must be, and the second fills it.
    std::size_t moves = 0;
    for_each_move([&](const Word*, const BitField&) { ++moves; });
    next_.reset(moves, key_words_, current_.count_words_for_sums(), terminator);
    for_each_move([&](const Word* entry, const BitField& undone_clicks) {
      for (int w = 0; w < key_words_; ++w) key[w] = entry[w];
      key[undone_clicks.word] += single_bit(undone_clicks.shift);  // one more click is undone
      next_.add(key.data(), entry + key_words_, current_.count_words());
    });
    std::swap(current_, next_);
  }
  return current_.only_count();  // the one key left has every click undone; with no order, none is left
}

}  // namespace gridproof
