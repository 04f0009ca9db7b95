// Line logic: finds the colours that each cell of one line has in at least one placement of its clue.
// clues.hpp defines "placement", "ink" and "blotted".
//
// A line is given as a bit plane for each colour, blank first: bit p says that cell p may have that colour.
// Position p is the boundary before cell p, so a block of length n that starts at p ends at p + n.
//
// The method is dynamic programming over the blocks, on all positions at once. A forward pass finds where
// each block can start given those before it, and a backward pass keeps the starts from which the rest fits
// too. No placement is ever listed.
#pragma once

#include <algorithm>
#include <type_traits>

#include "bits.hpp"
#include "nonogram/clues.hpp"

namespace gridproof {

// Returns the number of words in a bit plane: a power of two, with a bit for each of the length + 1
// positions.
inline int plane_words(int length) {
  int words = 1;
  while (words * kWordBits <= length) words *= 2;
  return words;
}

namespace detail {

// Returns the positions at which `length` consecutive cells are all in `allowed`.
template <int N>
Bits<N> starts_with_room(Bits<N> allowed, int length) {
  int covered = 1;  // invariant: bit p says that this many cells from p on are allowed
  for (; 2 * covered <= length; covered *= 2) allowed = allowed & (allowed >> covered);
  return allowed & (allowed >> (length - covered));
}

// Returns the cells that a block of `length` covers from any of `starts`.
template <int N>
Bits<N> covered_cells(Bits<N> starts, int length) {
  int covered = 1;  // invariant: `starts` has grown to cover this many cells from each original start
  for (; 2 * covered <= length; covered *= 2) starts = starts | (starts << covered);
  return starts | (starts << (length - covered));
}

// Handles a line whose clue is missing: it rules nothing out, and only needs some colour in each cell.
template <int N>
bool narrow_without_clue(int length, int colors, const Word* planes, Word* narrowed) {
  std::copy_n(planes, colors * N, narrowed);
  auto has_color = Bits<N>::none();
  for (int color = 0; color < colors; ++color) has_color = has_color | Bits<N>::load(planes + color * N);
  // FloodFill, in bits.hpp, finds the positions that can be reached by crossing only the given cells. It gets
  // from position 0 to the line's end exactly if every cell has a colour.
  return FloodFill<N>(has_color).up_from(Bits<N>::only(0)).has(length);
}

// Does the work of `narrow_line`, on planes of N words. `kExact` means that the length of every block is
// known. The code for blotted blocks and missing clues is then left out, which makes the rest a little
// faster.
template <int N, bool kExact, class OnBlock>
bool narrow_planes(const Clue& clue, int length, int colors, const Word* planes, Word* narrowed,
                   OnBlock on_block) {
  if (!kExact && is_missing(clue)) return narrow_without_clue<N>(length, colors, planes, narrowed);
  const int blocks = static_cast<int>(clue.size());
  if (blocks > length) return false;
  const auto blank = Bits<N>::load(planes);
  const FloodFill<N> over_blanks(blank);

  // The forward pass. Invariant:
  //   prefix_ends[j] has position p if the cells before p can be the first j blocks, and blanks;
  //   starts[j] has position p if block j can start at p, as far as it and the blocks before it go.
  Bits<N> prefix_ends[N * kWordBits];
  Bits<N> starts[N * kWordBits];
  prefix_ends[0] = over_blanks.up_from(Bits<N>::only(0));
  for (int j = 0; j < blocks; ++j) {
    const auto [block_length, color] = clue[j];
    if (block_length > length) return false;
    const auto candidates = needs_gap_before(clue, j) ? (prefix_ends[j] & blank) << 1 : prefix_ends[j];
    const auto ink = Bits<N>::load(planes + color * N);
    if (!kExact && block_length == kBlotted) {
      starts[j] = candidates & ink;
      const auto ends = FloodFill<N>(ink).up_from(starts[j] << 1);
      prefix_ends[j + 1] = over_blanks.up_from(ends);
    } else {
      starts[j] = candidates & starts_with_room(ink, block_length);
      prefix_ends[j + 1] = over_blanks.up_from(starts[j] << block_length);
    }
  }
  if (!prefix_ends[blocks].has(length)) return false;

  // The backward pass. Each round handles the gap before block j, and then block j - 1. Invariant:
  // `valid_starts` has the starts of block j in complete placements. The line's end stands in for a block
  // after the last.
  std::fill_n(narrowed, colors * N, Word{0});
  auto valid_starts = Bits<N>::only(length);
  for (int j = blocks;; --j) {
    // From these positions, blanks and then the blocks from j on can finish the line.
    const auto suffix_starts = over_blanks.down_from(valid_starts);
    const auto suffix_starts_with_blank = blank & (suffix_starts >> 1);
    const auto gap_cells = prefix_ends[j] & suffix_starts_with_blank;
    gap_cells.add_to(narrowed);
    if (j == 0) return true;

    const auto [block_length, color] = clue[j - 1];
    const auto allowed_ends = needs_gap_before(clue, j) ? suffix_starts_with_blank : suffix_starts;
    if (!kExact && block_length == kBlotted) {
      const auto ink = Bits<N>::load(planes + color * N);
      const FloodFill<N> over_ink(ink);
      const auto leads_to_an_end = ink & (over_ink.down_from(allowed_ends) >> 1);
      valid_starts = starts[j - 1] & leads_to_an_end;
      const auto covered = over_ink.up_from(valid_starts) & leads_to_an_end;
      covered.add_to(narrowed + color * N);
      const auto valid_ends = (covered << 1) & allowed_ends;
      on_block(j - 1, valid_starts.words.data(), valid_ends.words.data());
    } else {
      valid_starts = starts[j - 1] & (allowed_ends >> block_length);
      covered_cells(valid_starts, block_length).add_to(narrowed + color * N);
      const auto valid_ends = valid_starts << block_length;
      on_block(j - 1, valid_starts.words.data(), valid_ends.words.data());
    }
  }
}

}  // namespace detail

// Writes to `narrowed` the bits of `planes` that some placement supports, or returns false if there is no
// placement. Each plane has `words` words, as `plane_words` gives.
//
// It calls `on_block(j, starts, ends)` with the positions where block j can start and end, last block first.
template <class OnBlock>
bool narrow_line(const Clues& clues, int line, int words, const Word* planes, Word* narrowed,
                 OnBlock on_block) {
  // The size of a plane becomes a compile-time constant, so that the loops over its words are unrolled.
  const auto narrow = [&](auto size) {
    constexpr int N = decltype(size)::value;
    const auto specialised =
        clues.is_exact ? detail::narrow_planes<N, true, OnBlock> : detail::narrow_planes<N, false, OnBlock>;
    return specialised(clues.of_line[line], clues.length(line), clues.colors, planes, narrowed, on_block);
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
