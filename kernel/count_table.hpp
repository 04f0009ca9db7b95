// One layer of a dynamic programme that counts paths: a hash table from states to their numbers of paths.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "bits.hpp"
#include "terminator.hpp"

namespace gridproof {

// An unsigned integer of any size, lowest word first. An empty one is 0.
using BigCount = std::vector<Word>;

// Maps keys to counts, by open addressing with linear probing. A key is a state, packed into words. Keys and
// counts each have a number of words that is chosen at run time.
//
// An entry is its key's words and then its count's words, lowest first. A count of 0 marks a free slot.
class CountTable {
 public:
  // Returns the size in words of a table with room for `keys` entries.
  static std::size_t words_needed(std::size_t keys, int key_words, int count_words) {
    return slots_for(keys) * (key_words + count_words);
  }

  // Empties the table, and makes room for `keys` entries. The table never grows by itself.
  void reset(std::size_t keys, int key_words, int count_words, Terminator& terminator) {
    key_words_ = key_words;
    count_words_ = count_words;
    slots_ = slots_for(keys);
    size_ = 0;
    top_word_bits_ = 0;
    const std::size_t words = words_needed(keys, key_words, count_words);
    if (words > words_.capacity()) {
      words_ = std::vector<Word>();  // frees the old array, so that old and new are never both held
      terminator.before_allocating(words * sizeof(Word));
    }
    words_.clear();
    words_.reserve(words);
    while (words_.size() < words) {  // in chunks, since clearing gigabytes takes seconds
      const std::size_t chunk = std::min(words - words_.size(), kWordsClearedAtOnce);
      words_.resize(words_.size() + chunk);
      terminator.tick(static_cast<std::int64_t>(chunk));
    }
  }

  // Makes this the first layer, which holds only the key of all zeros, with a count of 1.
  void reset_to_zero_key(int key_words, Terminator& terminator) {
    reset(/*keys=*/1, key_words, /*count_words=*/1, terminator);
    words_[key_words] = 1;  // the zero key hashes to the first slot
    size_ = 1;
    top_word_bits_ = 1;
  }

  std::size_t size() const { return size_; }
  std::size_t words_allocated() const { return words_.capacity(); }
  int count_words() const { return count_words_; }

  // Returns a number of words that can hold any sum of fewer than 2^kHeadroomBits of this table's counts.
  int count_words_for_sums() const {
    const bool has_headroom = (top_word_bits_ >> (kWordBits - kHeadroomBits)) == 0;
    return has_headroom ? count_words_ : count_words_ + 1;
  }

  // Calls `visit` with a pointer to each entry.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t start = 0; start < words_.size(); start += key_words_ + count_words_) {
      if (!is_free(&words_[start])) visit(&words_[start]);
    }
  }

  // Returns the count in a table that holds one key, or 0 if the table is empty.
  BigCount only_count() const {
    BigCount count;
    for_each([&](const Word* entry) { count.assign(entry + key_words_, entry + key_words_ + count_words_); });
    return count;
  }

  // Adds a number of `addend_words` words to the count of `key`. The number must not be 0, and the sum
  // must fit in `count_words()` words, since an overflow goes unnoticed. `count_words_for_sums` of the table
  // that supplies the numbers gives enough words.
  void add(const Word* key, const Word* addend, int addend_words) {
    Word* entry = find_or_insert(key);
    Word carry = 0;
    for (int i = 0; i < count_words_; ++i) {
      const Word addend_word = i < addend_words ? addend[i] : 0;
      const Word without_carry = entry[key_words_ + i] + addend_word;
      const Word sum = without_carry + carry;
      entry[key_words_ + i] = sum;
      carry = (without_carry < addend_word) + (sum < without_carry);  // at most one of the two overflows
    }
    top_word_bits_ |= entry[key_words_ + count_words_ - 1];
  }

 private:
  static constexpr int kHeadroomBits = 40;
  static constexpr std::size_t kWordsClearedAtOnce = 1 << 16;
  static constexpr Word kHashMultiplier = 0xD6E8FEB86659FD93;

  // Returns enough slots to keep the table at most three quarters full.
  static std::size_t slots_for(std::size_t keys) { return keys + keys / 3 + 2; }

  bool is_free(const Word* entry) const {
    Word count_bits = entry[key_words_];
    for (int i = 1; i < count_words_; ++i) count_bits |= entry[key_words_ + i];
    return count_bits == 0;
  }

  // Returns the slot at which the search for `key` begins.
  //
  // The hash is linear on purpose. When one table is read in order and each key is changed by one of a few
  // amounts, the writes to the next table form a few rising streams, which the CPU's cache can follow.
  std::size_t home_slot(const Word* key) const {
    Word hash = 0;
    for (int i = 0; i < key_words_; ++i) hash = (hash + key[i]) * kHashMultiplier;
    return static_cast<std::size_t>(multiply_high(hash, slots_));  // hash / 2^64 * slots
  }

  // Returns the entry of `key`. A new entry has a count of 0, which the caller must raise at once.
  Word* find_or_insert(const Word* key) {
    for (std::size_t slot = home_slot(key);; ++slot) {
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

  int key_words_ = 0;
  int count_words_ = 0;
  std::size_t slots_ = 0;
  std::size_t size_ = 0;    // the slots in use
  Word top_word_bits_ = 0;  // the OR of the highest words of all counts
  std::vector<Word> words_;
};

}  // namespace gridproof
