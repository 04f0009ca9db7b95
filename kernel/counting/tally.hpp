// A hash table from keys to counts, both of a size that is chosen at run time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "bits.hpp"
#include "terminator.hpp"

namespace gridproof {

// An entry is its key's words and then its count's, lowest first. A count of 0 marks a free slot.
class Tally {
 public:
  static std::size_t words_needed(std::size_t keys, int key_words, int count_words) {
    return slots_for(keys) * (key_words + count_words);
  }

  // Empties the table, and makes room for so many keys. It never grows by itself.
  void reset(std::size_t keys, int key_words, int count_words, Terminator& terminator) {
    key_words_ = key_words;
    count_words_ = count_words;
    slots_ = slots_for(keys);
    size_ = 0;
    top_bits_ = 0;
    const std::size_t words = words_needed(keys, key_words, count_words);
    if (words > words_.capacity()) {
      words_ = std::vector<Word>();  // so that old and new are never both held
      terminator.before_allocating(words * sizeof(Word));
    }
    words_.clear();
    words_.reserve(words);
    while (words_.size() < words) {  // clearing gigabytes takes seconds
      const std::size_t more = std::min<std::size_t>(words - words_.size(), 1 << 16);
      words_.resize(words_.size() + more);
      terminator.tick(static_cast<std::int64_t>(more));
    }
  }

  // Leaves just the key of all zeros, counted once.
  void start(int key_words, Terminator& terminator) {
    reset(1, key_words, 1, terminator);
    words_[key_words] = size_ = top_bits_ = 1;
  }

  std::size_t size() const { return size_; }
  std::size_t words_held() const { return words_.capacity(); }
  int count_words() const { return count_words_; }

  // Enough for any sum of this table's counts that has under 2^40 terms.
  int count_words_for_sums() const { return count_words_ + (top_bits_ >> 24 != 0); }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t at = 0; at < words_.size(); at += key_words_ + count_words_) {
      if (!is_free(&words_[at])) visit(&words_[at]);
    }
  }

  // The count of a table that holds one key; empty if it holds none.
  std::vector<Word> only_count() const {
    std::vector<Word> count;
    for_each([&](const Word* entry) { count.assign(entry + key_words_, entry + key_words_ + count_words_); });
    return count;
  }

  void add(const Word* key, const Word* count, int count_words) {
    Word* entry = find(key);
    Word carry = 0;
    for (int i = 0; i < count_words_; ++i) {
      const DoubleWord sum = DoubleWord{entry[key_words_ + i]} + (i < count_words ? count[i] : 0) + carry;
      entry[key_words_ + i] = static_cast<Word>(sum);
      carry = static_cast<Word>(sum >> kWordBits);
    }
    top_bits_ |= entry[key_words_ + count_words_ - 1];
  }

 private:
  using DoubleWord = unsigned __int128;
  static std::size_t slots_for(std::size_t keys) { return keys + keys / 3 + 2; }

  bool is_free(const Word* entry) const {
    Word bits = entry[key_words_];
    for (int i = 1; i < count_words_; ++i) bits |= entry[key_words_ + i];
    return bits == 0;
  }

  // The hash is linear on purpose. When one table is read in order and each key is changed by one of a few
  // amounts, the writes to the next table form a few rising streams, which the CPU's cache can follow.
  Word* find(const Word* key) {
    Word hash = 0;
    for (int i = 0; i < key_words_; ++i) hash = (hash + key[i]) * 0xD6E8FEB86659FD93;
    for (auto slot = static_cast<std::size_t>(DoubleWord{hash} * slots_ >> kWordBits);; ++slot) {
      if (slot == slots_) slot = 0;
      Word* entry = &words_[slot * (key_words_ + count_words_)];
      if (is_free(entry)) {
        for (int i = 0; i < key_words_; ++i) entry[i] = key[i];
        ++size_;
        return entry;
      }
      Word difference = 0;
      for (int i = 0; i < key_words_; ++i) difference |= entry[i] ^ key[i];
      if (difference == 0) return entry;
    }
  }

  int key_words_ = 0, count_words_ = 0;
  std::size_t slots_ = 0, size_ = 0;
  Word top_bits_ = 0;
  std::vector<Word> words_;
};

}  // namespace gridproof
