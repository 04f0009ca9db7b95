// Finds the probability of each ink in each cell of one line, over all the placements of its clue, by the
// forward-backward algorithm. A placement weighs the product of the weights of its cells' colours.
//
// An inked cell has one of three roles in its line: it is a block by itself (single), it is the first or last
// cell of a longer block (an end), or it is inside a block. The first two roles may have weights too.
//
// Every number is a SIMD vector, whose lanes are independent. All is inline, for `run_vectorised`.
#pragma once

#include <algorithm>
#include <vector>

#include "nonogram/partial_grid.hpp"
#include "nonogram/simd.hpp"

namespace gridproof {

// Describes where one block can lie.
struct BlockRange {
  int length;
  int ink;     // counted from 0, so it is the colour less 1
  int extent;  // its length, and the blank after it if the next block needs one
  int first_start, last_start;
};

// Returns the range of each block of a line, on which line logic must have reached its fixed point.
inline std::vector<BlockRange> block_ranges(const PartialGrid& grid, int line) {
  const Clue& clue = grid.clues().of_line[line];
  std::vector<BlockRange> blocks;
  for (const auto& [starts, ends] : grid.block_positions(line)) {
    const int j = static_cast<int>(blocks.size());
    const int gap = needs_gap_before(clue, j + 1) ? 1 : 0;
    blocks.push_back(
        {clue[j].length, clue[j].color - 1, clue[j].length + gap, starts.front(), starts.back()});
  }
  return blocks;
}

// Holds a number for each of the two roles that may have weights.
struct Roles {
  Floats single, end;
};

// Serves one line at a time: the caller sets the weights, calls `compute`, and reads the probabilities.
class LineMarginals {
 public:
  LineMarginals(int inks, int max_length)
      : inks_(inks),
        stride_(max_length + 1),
        blank_weights_(stride_),
        span_weights_(bit_width(max_length) * inks * stride_),
        role_weights_(stride_),
        ink_probabilities_(inks * stride_),
        role_probabilities_(stride_),
        sums_(stride_),
        next_sums_(stride_) {}

  // Makes room for a line with these blocks.
  void reserve(const std::vector<BlockRange>& blocks) {
    std::size_t starts = 0;
    for (const BlockRange& block : blocks) starts += block.last_start - block.first_start + 1;
    block_weights_.resize(std::max(starts, block_weights_.size()));
    weights_so_far_.resize(block_weights_.size());
  }

  FloatVector& blank_weight(int p) { return blank_weights_[p].v; }
  FloatVector& ink_weight(int p, int ink) { return spans(0, ink)[p].v; }
  Roles& role_weights(int p) { return role_weights_[p]; }

  // Computes the probabilities, and returns the weight of all placements. There must be at least one block.
  FloatVector compute(const std::vector<BlockRange>& blocks, int length, bool has_roles) {
    const int starts = weigh_blocks(blocks, length, has_roles);
    const FloatVector total = forward_pass(blocks, length);
    backward_pass(blocks, length, starts, total);
    add_up_steps(length);
    if (has_roles) add_up_roles(blocks, length);
    return total;
  }

  const FloatVector& ink_probability(int p, int ink) const { return ink_probabilities_[ink * stride_ + p].v; }
  const Roles& role_probabilities(int p) const { return role_probabilities_[p]; }

 private:
  // Returns the array whose entry p is the weight of 2^level cells of one ink, from p on.
  Floats* spans(int level, int ink) { return &span_weights_[(level * inks_ + ink) * stride_]; }

  // Sets weight[j][s], the weight of the cells of block j's extent if it starts at s. Returns the number of
  // entries. A block is made up of one span for each bit of its length.
  int weigh_blocks(const std::vector<BlockRange>& blocks, int length, bool has_roles) {
    for (int ink = 0; ink < inks_; ++ink) {
      int longest = 1;
      for (const BlockRange& block : blocks) longest = std::max(longest, block.ink == ink ? block.length : 0);
      for (int level = 1, half = 1; 2 * half <= longest; ++level, half *= 2) {
        const Floats* halves = spans(level - 1, ink);
        Floats* wholes = spans(level, ink);
        for (int p = 0; p + 2 * half <= length; ++p) wholes[p].v = halves[p].v * halves[p + half].v;
      }
    }
    Floats* weights = block_weights_.data();
    for (const BlockRange block : blocks) {
      const int starts = block.last_start - block.first_start + 1;
      const int level = highest_bit(block.length);
      const Floats* first_span = spans(level, block.ink) + block.first_start;
      const Floats* gap = &blank_weights_[block.first_start + block.length];
      const bool has_gap = block.extent > block.length;
      for (int i = 0; i < starts; ++i) weights[i].v = has_gap ? first_span[i].v * gap[i].v : first_span[i].v;
      for (int covered = 1 << level; covered < block.length;) {
        const int next_level = highest_bit(block.length - covered);
        const Floats* span = spans(next_level, block.ink) + block.first_start + covered;
        for (int i = 0; i < starts; ++i) weights[i].v = weights[i].v * span[i].v;
        covered += 1 << next_level;
      }
      for (int i = 0; has_roles && i < starts; ++i) {
        const Roles& first = role_weights_[block.first_start + i];
        const Roles& last = role_weights_[block.first_start + i + block.length - 1];
        weights[i].v = weights[i].v * (block.length == 1 ? first.single.v : first.end.v * last.end.v);
      }
      weights += starts;
    }
    return static_cast<int>(weights - block_weights_.data());
  }

  // Returns the weight of all placements. prefix[j][p] is the weight of all the ways in which the cells
  // before p can be the first j blocks, and blanks:
  //   so_far[j][s]     = prefix[j][s] * weight[j][s]
  //   prefix[j + 1][p] = prefix[j + 1][p - 1] * blank[p - 1] + so_far[j][p - extent]
  FloatVector forward_pass(const std::vector<BlockRange>& blocks, int length) {
    const Floats* blank = blank_weights_.data();
    const Floats* weight = block_weights_.data();
    Floats* so_far = weights_so_far_.data();
    Floats* prefix = sums_.data();
    Floats* next_prefix = next_sums_.data();
    FloatVector sum = FloatVector{} + 1;
    int p = 0;
    prefix[p].v = sum;
    for (const BlockRange block : blocks) {
      for (; p < block.last_start; ++p) prefix[p + 1].v = sum = sum * blank[p].v;
      sum = FloatVector{};
      for (int start = block.first_start; start <= block.last_start; ++start) {
        const FloatVector ending_here = prefix[start].v * (weight++)->v;
        (so_far++)->v = ending_here;
        p = start + block.extent;
        next_prefix[p].v = sum = sum * blank[p - 1].v + ending_here;
      }
      std::swap(prefix, next_prefix);
    }
    for (; p < length; ++p) sum = sum * blank[p].v;
    return sum;
  }

  // Replaces so_far[j][s] by the probability that block j starts at s. suffix[j][p] is the weight of all the
  // ways in which the cells from p on can be blanks, and the blocks from j on, divided by `total`:
  //   suffix[j][s]      = suffix[j][s + 1] * blank[s] + weight[j][s] * suffix[j + 1][s + extent]
  //   probability[j][s] = so_far[j][s] * suffix[j + 1][s + extent]
  // Each probability is also added to `ink_probabilities_` where its block starts, and subtracted where it
  // ends.
  void backward_pass(const std::vector<BlockRange>& blocks, int length, int starts,
                     const FloatVector& total) {
    const Floats* blank = blank_weights_.data();
    const Floats* weight = block_weights_.data() + starts;
    Floats* so_far = weights_so_far_.data() + starts;
    Floats* suffix = sums_.data();
    Floats* next_suffix = next_sums_.data();
    for (int ink = 0; ink < inks_; ++ink)
      std::fill_n(&ink_probabilities_[ink * stride_], length + 1, Floats{});
    FloatVector sum = 1 / total;
    int p = length;
    suffix[p].v = sum;
    for (int j = static_cast<int>(blocks.size()) - 1; j >= 0; --j) {
      const BlockRange block = blocks[j];
      Floats* steps = &ink_probabilities_[block.ink * stride_];
      for (; p > block.first_start + block.extent; --p) suffix[p - 1].v = sum = sum * blank[p - 1].v;
      sum = FloatVector{};
      for (int start = block.last_start; start >= block.first_start; --start) {
        const FloatVector after = suffix[start + block.extent].v;
        const FloatVector probability = (--so_far)->v * after;
        so_far->v = probability;
        steps[start].v += probability;
        steps[start + block.length].v += -probability;
        next_suffix[start].v = sum = sum * blank[start].v + (--weight)->v * after;
      }
      p = block.first_start;
      std::swap(suffix, next_suffix);
    }
  }

  // Replaces `ink_probabilities_` by its running sums, which are the probabilities of the inks.
  void add_up_steps(int length) {
    for (int ink = 0; ink < inks_; ++ink) {
      Floats* steps = &ink_probabilities_[ink * stride_];
      FloatVector sum{};
      for (int p = 0; p < length; ++p) steps[p].v = sum = sum + steps[p].v;
    }
  }

  // Finds the probabilities of the roles, from those of the starts.
  void add_up_roles(const std::vector<BlockRange>& blocks, int length) {
    std::fill_n(role_probabilities_.begin(), length, Roles{});
    const Floats* probability = weights_so_far_.data();
    for (const BlockRange block : blocks) {
      for (int start = block.first_start; start <= block.last_start; ++start, ++probability) {
        if (block.length == 1) {
          role_probabilities_[start].single.v += probability->v;
        } else {
          role_probabilities_[start].end.v += probability->v;
          role_probabilities_[start + block.length - 1].end.v += probability->v;
        }
      }
    }
  }

  int inks_;
  int stride_;  // the number of positions in the longest line

  // These go by position.
  std::vector<Floats> blank_weights_, span_weights_;
  std::vector<Roles> role_weights_;
  std::vector<Floats> ink_probabilities_;
  std::vector<Roles> role_probabilities_;
  std::vector<Floats> sums_, next_sums_;  // prefix or suffix, for two successive blocks

  // These have an entry for each start of each block.
  std::vector<Floats> block_weights_, weights_so_far_;
};

}  // namespace gridproof
