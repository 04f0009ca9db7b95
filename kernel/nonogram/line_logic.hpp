// Complete reasoning on one line: which colours each cell has in at least one placement of the clue.
//
// A line is a "plane" of bits for each colour, blank first: bit p says that cell p may have that colour.
// Position p is the boundary before cell p. A forward pass finds where each block can start given those
// before it, and a backward pass keeps the starts from which the rest fits too. No placement is ever listed.
#pragma once

#include <algorithm>
#include <type_traits>

#include "bits.hpp"
#include "nonogram/clues.hpp"

namespace gridproof {

// The size of a plane. There is one more position than there are cells.
inline int plane_words(int length) {
  int words = 1;
  while (words * kWordBits <= length) words *= 2;
  return words;
}

namespace detail {

// The positions at which `length` cells in a row are allowed.
template <int N>
Bits<N> room_for(Bits<N> allowed, int length) {
  int covered = 1;
  for (; 2 * covered <= length; covered *= 2) allowed = allowed & allowed >> covered;
  return allowed & allowed >> (length - covered);
}

// The cells under a block of `length` at any of `starts`.
template <int N>
Bits<N> cells_under(Bits<N> starts, int length) {
  int covered = 1;
  for (; 2 * covered <= length; covered *= 2) starts = starts | starts << covered;
  return starts | starts << (length - covered);
}

// Without a clue, a line only needs some colour in each cell.
template <int N>
bool keep_all(int length, int colors, const Word* planes, Word* narrowed) {
  std::copy_n(planes, colors * N, narrowed);
  auto some = Bits<N>::none();
  for (int color = 0; color < colors; ++color) some = some | Bits<N>::load(planes + color * N);
  return Steps<N>(some).up_from(Bits<N>::only(0)).has(length);
}

// Leaving the blots out of the code for `kExact` clues makes that a little faster.
template <int N, bool kExact, class OnPlaces>
bool narrow_line(const Clue& clue, int length, int colors, const Word* planes, Word* narrowed,
                 OnPlaces on_places) {
  if (!kExact && is_missing(clue)) return keep_all<N>(length, colors, planes, narrowed);
  const int blocks = static_cast<int>(clue.size());
  if (blocks > length) return false;
  const auto blank = Bits<N>::load(planes);
  const Steps<N> blanks(blank);
  Bits<N> starts[N * kWordBits], after[N * kWordBits];  // after[j]: j blocks and then blanks lead here

  after[0] = blanks.up_from(Bits<N>::only(0));
  for (int j = 0; j < blocks; ++j) {
    const auto [size, color] = clue[j];
    if (size > length) return false;
    const auto entries = needs_gap_before(clue, j) ? (after[j] & blank) << 1 : after[j];
    const auto ink = Bits<N>::load(planes + color * N);
    if (!kExact && size == kBlotted) {
      starts[j] = entries & ink;
      after[j + 1] = blanks.up_from(Steps<N>(ink).up_from(starts[j] << 1));
    } else {
      starts[j] = entries & room_for(ink, size);
      after[j + 1] = blanks.up_from(starts[j] << size);
    }
  }
  if (!after[blocks].has(length)) return false;

  std::fill_n(narrowed, colors * N, Word{0});
  auto goals = Bits<N>::only(length);
  for (int j = blocks;; --j) {
    const auto before = blanks.down_from(goals);  // blanks and then blocks j onwards finish from here
    const auto blank_next = blank & before >> 1;
    (after[j] & blank_next).add_to(narrowed);
    if (j == 0) return true;
    const auto [size, color] = clue[j - 1];
    const auto exits = needs_gap_before(clue, j) ? blank_next : before;
    if (!kExact && size == kBlotted) {
      const auto ink = Bits<N>::load(planes + color * N);
      const Steps<N> run(ink);
      const auto leading_out = ink & run.down_from(exits) >> 1;
      goals = starts[j - 1] & leading_out;
      const auto covered = run.up_from(goals) & leading_out;
      covered.add_to(narrowed + color * N);
      on_places(j - 1, goals.words.data(), (covered << 1 & exits).words.data());
    } else {
      goals = starts[j - 1] & exits >> size;
      cells_under(goals, size).add_to(narrowed + color * N);
      on_places(j - 1, goals.words.data(), (goals << size).words.data());
    }
  }
}

}  // namespace detail

// Writes to `narrowed` the planes that some placement supports, or returns false if there is no placement.
// `on_places(j, starts, ends)` is told the positions where each block can start and end, last block first.
template <class OnPlaces>
bool narrow_line(const Clues& clues, int line, int words, const Word* planes, Word* narrowed,
                 OnPlaces on_places) {
  const auto narrow = [&](auto size) {
    const auto method = clues.is_exact ? detail::narrow_line<size(), true, OnPlaces>
                                       : detail::narrow_line<size(), false, OnPlaces>;
    return method(clues.of_line[line], clues.length(line), clues.colors, planes, narrowed, on_places);
  };
  switch (words) {
    case 1:
      return narrow(std::integral_constant<int, 1>());
    case 2:
      return narrow(std::integral_constant<int, 2>());
    case 4:
      return narrow(std::integral_constant<int, 4>());
    case 8:
      return narrow(std::integral_constant<int, 8>());
    default:
      return narrow(std::integral_constant<int, 16>());
  }
}

}  // namespace gridproof
