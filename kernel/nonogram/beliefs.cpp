#include "nonogram/beliefs.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "cpu.hpp"

namespace gridproof {
namespace {

// All in log2 odds. The limits keep a line's products within a double, and a wrong cell within reach.
constexpr float kMessageLimit = 12, kBeliefLimit = 30, kSure = 1000;
// Noise that changes now and then keeps a run from freezing with its first mistakes.
constexpr float kNoise = 0.6f;
constexpr int kSweepsBetweenShakes = 5, kSweepsBetweenLooks = 4;
// The picture takes shape while the feedback is still slight, so it rises slowly at first.
constexpr float kLastFeedback = 0.6f;

// A line shows its clue if its colours hash alike, where a run of blanks counts as one. One line in
// 2^32 passes by chance, so the caller must check a picture that has no misses.
template <class Number>
Number hashed(const Number& hash, const Number& color) {
  return (hash ^ hash >> 15) * 0x2c1b3c6d + color + 1;
}

}  // namespace

Beliefs::Beliefs(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator)
    : clues_(grid.clues()),
      inks_(clues_.colors - 1),
      longest_(std::max(clues_.width, clues_.height)),
      settled_(grid.picture()),
      best_(settled_),
      random_(seed + 1) {
  if (!clues_.is_exact) throw std::invalid_argument("beliefs need the length of every block");
  terminator.before_allocating(6 * sizeof(Floats) * clues_.cells() * inks_);
  colors_.resize(clues_.cells());
  for (int line = 0; line < clues_.lines(); ++line) {
    if (!grid.is_settled(line)) add_line(grid, line);
  }
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    const int row = cell / clues_.width, column = cell % clues_.width;
    for (int ink = 0; ink < inks_; ++ink) {
      fixed_.push_back(settled_[cell] == ink + 1 ? kSure : grid.may_be(row, column, ink + 1) ? 0 : -kSure);
    }
  }
  for (auto* array : {&noise_, &belief_, &bias_, &from_rows_, &from_columns_}) array->resize(fixed_.size());
  for (auto* array : {&field_, &shares_}) array->resize(in_line(0, inks_));
  for (auto* array : {&product_, &inverse_, &change_, &later_, &onwards_}) array->resize(in_line(0, inks_));
}

void Beliefs::add_line(const PartialGrid& grid, int line) {
  const Clue& clue = clues_.of_line[line];
  OpenLine open{clues_.length(line), clues_.cell(line, 0), clues_.is_row(line) ? 1 : clues_.width, {}, 0};
  std::vector<int> inked_before{0};
  for (int p = 0; p < open.length; ++p)
    inked_before.push_back(inked_before.back() + !grid.may_be(line, p, kBlank));
  int earliest = 0, places = 0;
  for (const PartialGrid::Places& of_block : grid.block_places(line)) {
    const std::vector<int>& starts = of_block.starts;
    const int j = static_cast<int>(open.blocks.size()), first = starts.front();
    const auto [length, color] = clue[j];
    const Range block{
        length,          color - 1, first, starts.back() - first + 1, static_cast<int>(allowed_.size()),
        first - earliest};
    allowed_.resize(block.at + block.span);
    // A placement that leaves a cell blank which cannot be is not ruled out, but weighs next to nothing.
    const auto covered = [&](int start) { return inked_before[start + block.length] - inked_before[start]; };
    int most = 0;
    for (const int start : starts) most = std::max(most, covered(start));
    for (const int start : starts)
      allowed_[block.at + start - first] = std::exp2(kMessageLimit * (covered(start) - most));
    open.blocks.push_back(block);
    earliest = first + length + needs_gap_before(clue, j + 1);
    places += block.span;
    for (int cell = 0; cell < length; ++cell) open.hash = hashed<std::uint32_t>(open.hash, color);
    open.hash = hashed<std::uint32_t>(open.hash, kBlank);
  }
  for (auto* array : {&weight_, &up_to_}) array->resize(std::max<std::size_t>(array->size(), places));
  (clues_.is_row(line) ? rows_ : columns_).push_back(std::move(open));
}

// What the cells tell the line, and the running products of those odds.
inline void Beliefs::listen(const OpenLine& line, const std::vector<Floats>& crossing) {
  for (int ink = 0; ink < inks_; ++ink) {
    Floats* field = &field_[in_line(0, ink)];
    Doubles *product = &product_[in_line(0, ink)], *inverse = &inverse_[in_line(0, ink)];
    Doubles running = Doubles::all(1);
    for (int p = 0, at = of_cell(line.first_cell, ink); p < line.length; ++p, at += line.stride * inks_) {
      product[p] = running;
      inverse[p] = running.inverse();
      field[p].v = fixed_[at] == 0 ? within(bias_[at].v + crossing[at].v, kMessageLimit) : FloatVector{};
      running = running * Doubles::of(quick_exp2(field[p].v));
    }
    product[line.length] = running;
  }
}

// A placement weighs the product of its inked cells' odds. `up_to_` gets the weight of all the ways to place
// a block and those before it, with the block at a given place or earlier.
inline void Beliefs::sum_forwards(const OpenLine& line) {
  const Doubles one = Doubles::all(1), *earlier = &one;
  Doubles *weight = weight_.data(), *up_to = up_to_.data();
  int last = 0;
  for (const auto [length, ink, first, span, at, skew] : line.blocks) {
    const Doubles *product = &product_[in_line(first + length, ink)],
                  *inverse = &inverse_[in_line(first, ink)];
    const double* allowed = &allowed_[at];
    Doubles sum{};
    for (int i = 0; i < span; ++i) {
      const Doubles own = weight[i] = product[i] * inverse[i] * allowed[i];
      up_to[i] = sum = sum + own * earlier[std::min(i + skew, last)];
    }
    earlier = up_to;
    last = span - 1;
    weight += span;
    up_to += span;
  }
}

// `change_` gets the share of the line's whole weight in which an ink begins at a cell, less that in which
// it ends there.
inline void Beliefs::sum_backwards(const OpenLine& line) {
  const Doubles one = Doubles::all(1);
  const int base = line.blocks.front().at;
  const Range& last_block = line.blocks.back();
  Doubles *later = later_.data(), *onwards = onwards_.data();
  later[0] = up_to_[last_block.at - base + last_block.span - 1].inverse();
  int next_skew = line.length;
  for (int ink = 0; ink < inks_; ++ink) std::fill_n(&change_[in_line(0, ink)], line.length + 1, Doubles{});
  for (std::size_t j = line.blocks.size(); j-- > 0;) {
    const auto [length, ink, first, span, at, skew] = line.blocks[j];
    const Doubles *earlier = j > 0 ? &up_to_[line.blocks[j - 1].at - base] : &one,
                  *weight = &weight_[at - base];
    const int last = j > 0 ? line.blocks[j - 1].span - 1 : 0;
    Doubles sum{}, *change = &change_[in_line(first, ink)];
    for (int i = span - 1; i >= 0; --i) {
      const Doubles from_here = weight[i] * later[std::max(0, i - next_skew)];
      const Doubles share = from_here * earlier[std::min(i + skew, last)];
      change[i] = change[i] + share;
      change[i + length] = change[i + length] - share;
      onwards[i] = sum = sum + from_here;
    }
    std::swap(later, onwards);
    next_skew = skew;
  }
}

// What the line says of each cell leaves out what that cell said itself.
inline void Beliefs::speak(const OpenLine& line, std::vector<Floats>& messages) {
  Doubles* blank = later_.data();
  for (int ink = 0; ink < inks_; ++ink) {
    const Doubles* change = &change_[in_line(0, ink)];
    Floats* shares = &shares_[in_line(0, ink)];
    Doubles covered{};
    for (int p = 0; p < line.length; ++p) {
      covered = covered + change[p];
      shares[p].v = covered.narrowed();
      blank[p] = (ink == 0 ? Doubles::all(1) : blank[p]) - covered;
    }
  }
  for (int p = 0, cell = line.first_cell; p < line.length; ++p, cell += line.stride) {
    if (settled_[cell] != kOpen) continue;
    const FloatVector against = 1 / at_least(blank[p].narrowed(), 1e-12f);
    for (int ink = 0; ink < inks_; ++ink) {
      const FloatVector odds = at_least(shares_[in_line(p, ink)].v, 1e-12f) * against;
      messages[of_cell(cell, ink)].v = within(quick_log2(odds) - field_[in_line(p, ink)].v, kMessageLimit);
    }
  }
}

GRIDPROOF_PER_CPU void Beliefs::sweep(float feedback) {
  for (const bool by_rows : {true, false}) {
    for (const OpenLine& line : by_rows ? rows_ : columns_) {
      listen(line, by_rows ? from_columns_ : from_rows_);
      sum_forwards(line);
      sum_backwards(line);
      speak(line, by_rows ? from_rows_ : from_columns_);
    }
  }
  for (std::size_t at = 0; at < belief_.size(); ++at) {
    belief_[at].v = within(bias_[at].v + from_rows_[at].v + from_columns_[at].v, kBeliefLimit);
    bias_[at].v = noise_[at].v + feedback * belief_[at].v;
  }
}

// People draw strokes and patches, in which ink has more of itself nearby. The cells at a cell's corners are
// the nearest about which its own lines know nothing.
GRIDPROOF_PER_CPU void Beliefs::attract(float cohesion) {
  for (int y = 0; y < clues_.height; ++y) {
    for (int x = 0; x < clues_.width; ++x) {
      for (int ink = 0; ink < inks_; ++ink) {
        const int at = of_cell(y * clues_.width + x, ink);
        const FloatVector odds = quick_exp2(within(belief_[at].v + fixed_[at], kBeliefLimit));
        const FloatVector pull = cohesion * odds / (1 + odds);
        for (const int row : {y - 1, y + 1}) {
          for (const int column : {x - 1, x + 1}) {
            if (row < 0 || row == clues_.height || column < 0 || column == clues_.width) continue;
            bias_[of_cell(row * clues_.width + column, ink)].v += pull;
          }
        }
      }
    }
  }
}

GRIDPROOF_PER_CPU void Beliefs::count_misses() {
  using Vector = Integers::Vector;
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    FloatVector best{};
    Vector color{};
    for (int ink = 0; ink < inks_; ++ink) {
      const FloatVector belief = belief_[of_cell(cell, ink)].v + fixed_[of_cell(cell, ink)];
      color = belief > best ? Vector{} + (ink + 1) : color;
      best = belief > best ? belief : best;
    }
    colors_[cell].v = color;
  }
  Vector misses{};
  for (const auto* lines : {&rows_, &columns_}) {
    for (const OpenLine& line : *lines) {
      Vector hash{}, before{};
      for (int p = 0; p <= line.length; ++p) {
        const Vector color = p < line.length ? colors_[line.first_cell + p * line.stride].v : Vector{};
        if (inks_ > 1)
          hash = (before != 0) & (color != 0) & (color != before) ? hashed(hash, Vector{}) : hash;
        hash = (color | before) != 0 ? hashed(hash, color) : hash;
        before = color;
      }
      misses += hash != line.hash ? Vector{} + 1 : Vector{};
    }
  }
  misses_.v = misses;
}

GRIDPROOF_PER_CPU void Beliefs::shake() {
  Integers::Vector state;
  for (int lane = 0; lane < kLanes; ++lane) state[lane] = static_cast<std::uint32_t>(random_());
  for (Floats& noise : noise_) {
    state = state * 1664525 + 1013904223;
    noise.v =
        __builtin_convertvector(reinterpret_cast<IntegerVector>(state), FloatVector) * (kNoise * 0x1p-31f);
  }
}

void Beliefs::keep_if_best() {
  for (int lane = 0; lane < kLanes; ++lane) {
    if (static_cast<int>(misses_.v[lane]) >= fewest_misses_) continue;
    fewest_misses_ = static_cast<int>(misses_.v[lane]);
    for (int cell = 0; cell < clues_.cells(); ++cell)
      best_[cell] = static_cast<signed char>(colors_[cell].v[lane]);
  }
}

int Beliefs::run(int sweeps, float cohesion, Terminator& terminator) {
  shake();
  bias_ = noise_;
  for (auto* array : {&from_rows_, &from_columns_}) std::fill(array->begin(), array->end(), Floats{});
  fewest_misses_ = clues_.lines() + 1;
  for (int done = 1; done <= sweeps && fewest_misses_ > 0; ++done) {
    terminator.tick(work_per_sweep());
    if (done % kSweepsBetweenShakes == 0) shake();
    const float progress = static_cast<float>(done) / static_cast<float>(sweeps);
    sweep(kLastFeedback * progress * progress);
    if (cohesion > 0) attract(cohesion);
    if (done % kSweepsBetweenLooks != 0) continue;
    count_misses();
    keep_if_best();
  }
  return fewest_misses_;
}

}  // namespace gridproof
