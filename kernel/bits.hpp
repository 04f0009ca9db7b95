// Operations on the bits of a word, and bit sets with the shifts and flood fills that line logic needs.
#pragma once

#include <array>
#include <cstdint>

#include "compiler.hpp"

namespace gridproof {

using Word = std::uint64_t;
constexpr int kWordBits = 64;

inline Word single_bit(int position) { return Word{1} << position; }
inline Word only_lowest_bit(Word word) { return word & -word; }
inline Word without_lowest_bit(Word word) { return word & (word - 1); }

// Returns a word whose lowest `count` bits are set. `count` must be below kWordBits.
inline Word low_bits(int count) { return single_bit(count) - 1; }

// Returns how many bits it takes to write `number`, which must not be 0.
inline int bit_width(Word number) { return highest_bit(number) + 1; }

// Read and flip one bit of an array of words. Bit 0 is the lowest of the first word.
inline bool test_bit(const Word* words, unsigned bit) {
  return (words[bit / kWordBits] >> (bit % kWordBits)) & 1;
}
inline void flip_bit(Word* words, unsigned bit) { words[bit / kWordBits] ^= single_bit(bit % kWordBits); }

// Calls `visit` with the position of each set bit, lowest first.
template <class Visit>
void for_each_bit(Word word, Visit visit) {
  for (; word != 0; word = without_lowest_bit(word)) visit(lowest_bit(word));
}

// Locates a small number within a key that packs several of them into an array of words.
struct BitField {
  int word;   // the index of the word that holds it
  int shift;  // the position of its lowest bit in that word
  Word mask;  // as many low bits as the field is wide

  Word read(const Word* key) const { return (key[word] >> shift) & mask; }
  void write(Word value, Word* key) const { key[word] = (key[word] & ~(mask << shift)) | (value << shift); }
};

// Holds a set of positions as N words of bits, lowest word first.
template <int N>
struct Bits {
  std::array<Word, N> words;

  static Bits none() { return Bits{}; }

  static Bits only(int bit) {
    Bits bits{};
    flip_bit(bits.words.data(), bit);
    return bits;
  }

  static Bits load(const Word* source) {
    Bits bits;
    for (int i = 0; i < N; ++i) bits.words[i] = source[i];
    return bits;
  }

  // Sets these bits in `destination`, and leaves its other bits as they are.
  void add_to(Word* destination) const {
    for (int i = 0; i < N; ++i) destination[i] |= words[i];
  }

  bool has(int bit) const { return test_bit(words.data(), bit); }

  friend Bits operator&(Bits a, const Bits& b) {
    for (int i = 0; i < N; ++i) a.words[i] &= b.words[i];
    return a;
  }

  friend Bits operator|(Bits a, const Bits& b) {
    for (int i = 0; i < N; ++i) a.words[i] |= b.words[i];
    return a;
  }

  // Shifts towards higher positions, by less than N * kWordBits: first by whole words, then by the rest.
  Bits operator<<(int distance) const {
    if constexpr (N == 1) return {{words[0] << distance}};
    Bits source = *this;
    for (; distance >= kWordBits; distance -= kWordBits) {
      for (int i = N - 1; i >= 0; --i) source.words[i] = i > 0 ? source.words[i - 1] : 0;
    }
    Bits shifted;
    for (int i = 0; i < N; ++i) {
      // The carry is shifted in two steps, because a single shift by kWordBits would be undefined.
      const Word carry = i > 0 ? (source.words[i - 1] >> 1) >> (kWordBits - 1 - distance) : 0;
      shifted.words[i] = (source.words[i] << distance) | carry;
    }
    return shifted;
  }

  // Shifts towards lower positions, in the same way.
  Bits operator>>(int distance) const {
    if constexpr (N == 1) return {{words[0] >> distance}};
    Bits source = *this;
    for (; distance >= kWordBits; distance -= kWordBits) {
      for (int i = 0; i < N; ++i) source.words[i] = i + 1 < N ? source.words[i + 1] : 0;
    }
    Bits shifted;
    for (int i = 0; i < N; ++i) {
      const Word carry = i + 1 < N ? (source.words[i + 1] << 1) << (kWordBits - 1 - distance) : 0;
      shifted.words[i] = (source.words[i] >> distance) | carry;
    }
    return shifted;
  }
};

// Finds the positions along a line that can be reached from some seeds by crossing only passable cells.
// Cell p lies between positions p and p + 1. The seeds themselves count as reached.
template <int N>
class FloodFill {
 public:
  explicit FloodFill(const Bits<N>& passable) {
    for (int i = 0; i < N; ++i) {
      runs_[i][0] = passable.words[i];
      for (int level = 1; level < kLevels; ++level) {
        const Word half_runs = runs_[i][level - 1];
        runs_[i][level] = half_runs & (half_runs >> (1 << (level - 1)));
      }
    }
  }

  // Returns the positions that can be reached by moving upwards. Adding a seed to a run of passable cells
  // sends a carry to the end of that run, so the bits that the addition changes are those reached.
  Bits<N> up_from(Bits<N> seeds) const {
    Word carry = 0;
    for (int i = 0; i < N; ++i) {
      const Word passable = runs_[i][0];
      const Word sources = seeds.words[i] | carry;
      const Word sum = (sources & passable) + passable;
      carry = sum < passable;  // the addition overflowed, so the fill goes on in the next word
      seeds.words[i] = sources | (sum ^ passable);
    }
    return seeds;
  }

  // Returns the positions that can be reached by moving downwards. No carry runs that way, so this jumps
  // over runs of 1, 2, 4, ... cells (a Kogge-Stone fill).
  Bits<N> down_from(Bits<N> seeds) const {
    Word carry = 0;
    for (int i = N - 1; i >= 0; --i) {
      Word reached = seeds.words[i] | (carry & runs_[i][0]);
      if (N == 1 || reached != 0) {  // skipping an empty word pays only where there are several
        for (int level = 0; level < kLevels; ++level) reached |= runs_[i][level] & (reached >> (1 << level));
      }
      seeds.words[i] = reached;
      carry = reached << (kWordBits - 1);
    }
    return seeds;
  }

 private:
  static constexpr int kLevels = 6;  // log2(kWordBits)
  Word runs_[N][kLevels];  // bit p of [word][level]: the 2^level cells from p upwards are all passable
};

}  // namespace gridproof
