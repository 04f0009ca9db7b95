// Bit sets of a fixed number of words, with the shifts and flood fills that line logic needs.
#pragma once

#include <array>
#include <cstdint>

namespace gridproof {

using Word = std::uint64_t;
constexpr int kWordBits = 64;

inline int lowest_bit(Word word) { return __builtin_ctzll(word); }
inline int highest_bit(Word word) { return kWordBits - 1 - __builtin_clzll(word); }
inline int bit_count(Word word) { return __builtin_popcountll(word); }
inline int words_for(int bits) { return (bits + kWordBits - 1) / kWordBits; }

inline bool test_bit(const Word* words, unsigned bit) {
  return words[bit / kWordBits] >> bit % kWordBits & 1;
}
inline void flip_bit(Word* words, unsigned bit) { words[bit / kWordBits] ^= Word{1} << bit % kWordBits; }

// Calls `visit` with the position of each set bit, lowest first.
template <class Visit>
void for_each_bit(Word word, Visit visit) {
  for (; word; word &= word - 1) visit(lowest_bit(word));
}

template <int N>
struct Bits {
  std::array<Word, N> words;

  static Bits none() { return Bits{}; }

  static Bits only(int bit) {
    Bits bits{};
    flip_bit(bits.words.data(), bit);
    return bits;
  }

  static Bits load(const Word* from) {
    Bits bits;
    for (int i = 0; i < N; ++i) bits.words[i] = from[i];
    return bits;
  }

  void add_to(Word* to) const {
    for (int i = 0; i < N; ++i) to[i] |= words[i];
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

  // Both shifts take a distance below N * kWordBits.
  Bits operator<<(int distance) const {
    if constexpr (N == 1) return {{words[0] << distance}};
    Bits from = *this, shifted;
    for (; distance >= kWordBits; distance -= kWordBits) {
      for (int i = N - 1; i >= 0; --i) from.words[i] = i ? from.words[i - 1] : 0;
    }
    for (int i = 0; i < N; ++i) {
      shifted.words[i] = from.words[i] << distance | (i ? from.words[i - 1] >> 1 >> (63 - distance) : 0);
    }
    return shifted;
  }

  Bits operator>>(int distance) const {
    if constexpr (N == 1) return {{words[0] >> distance}};
    Bits from = *this, shifted;
    for (; distance >= kWordBits; distance -= kWordBits) {
      for (int i = 0; i < N; ++i) from.words[i] = i + 1 < N ? from.words[i + 1] : 0;
    }
    for (int i = 0; i < N; ++i) {
      shifted.words[i] =
          from.words[i] >> distance | (i + 1 < N ? from.words[i + 1] << 1 << (63 - distance) : 0);
    }
    return shifted;
  }
};

// Flood fills along a row of steps, where step p joins positions p and p + 1.
template <int N>
class Steps {
 public:
  explicit Steps(const Bits<N>& open) {
    for (int i = 0; i < N; ++i) {
      strides_[i][0] = open.words[i];
      for (int k = 1; k < kLevels; ++k)
        strides_[i][k] = strides_[i][k - 1] & strides_[i][k - 1] >> (1 << (k - 1));
    }
  }

  // The positions that open steps lead up to. An addition's carry runs through them in one go.
  Bits<N> up_from(Bits<N> seeds) const {
    Word carry = 0;
    for (int i = 0; i < N; ++i) {
      const Word open = strides_[i][0], from = seeds.words[i] | carry;
      const Word sum = (from & open) + open;
      carry = sum < open;
      seeds.words[i] = from | (sum ^ open);
    }
    return seeds;
  }

  // No carry runs downwards, so this takes strides of 1, 2, 4, ... steps (a Kogge-Stone fill).
  Bits<N> down_from(Bits<N> seeds) const {
    Word carry = 0;
    for (int i = N - 1; i >= 0; --i) {
      Word reached = seeds.words[i] | (carry & strides_[i][0]);
      if (N == 1 || reached) {
        for (int k = 0; k < kLevels; ++k) reached |= strides_[i][k] & reached >> (1 << k);
      }
      seeds.words[i] = reached;
      carry = reached << (kWordBits - 1);
    }
    return seeds;
  }

 private:
  static constexpr int kLevels = 6;
  Word strides_[N][kLevels];  // bit p of [word][k]: the 2^k steps from p upwards are all open
};

}  // namespace gridproof
