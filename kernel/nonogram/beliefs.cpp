#include "nonogram/beliefs.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "cpu.hpp"

namespace gridproof {
namespace {

// All in log2 odds. The limits keep a line's products within a double, and a wrong cell within reach.
constexpr float kNoise = 0.3f;
constexpr float kMessageLimit = 12;
constexpr float kBeliefLimit = 30;

// Rough, and free of branches and calls, so that loops over them become vector code.
inline float quick_exp2(float x) {
  const int whole = static_cast<int>(x + 127.0f);
  const float rest = x + 127.0f - static_cast<float>(whole);
  const std::int32_t bits = whole << 23;
  float power;
  std::memcpy(&power, &bits, sizeof power);
  return power * (1.0f + rest * (0.6951f + rest * (0.2262f + rest * 0.0787f)));
}

inline float quick_log2(float x) {
  std::int32_t bits;
  std::memcpy(&bits, &x, sizeof bits);
  const float rest = static_cast<float>(bits & 0x7fffff) * 0x1p-23f;
  return static_cast<float>((bits >> 23) - 127) + rest * (1.4235f + rest * (-0.5878f + rest * 0.1643f));
}

// Also turns the NaN of an overflow into a number.
inline float within(float x, float limit) { return std::min(limit, std::max(-limit, x)); }

inline void transpose(const std::vector<float>& from, int width, int height, std::vector<float>& to) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) to[x * height + y] = from[y * width + x];
  }
}

constexpr double kOne = 1;  // the weight of placing no blocks

}  // namespace

Beliefs::Beliefs(const PartialGrid& grid, std::uint32_t seed)
    : clues_(grid.clues()), settled_(grid.picture()), guess_(settled_), best_(settled_), random_(seed + 1) {
  if (clues_.colors != 2) throw std::invalid_argument("belief propagation takes black and white only");
  for (int line = 0; line < clues_.lines(); ++line) add_line(grid, line);
  for (auto* array : {&rows_.message, &columns_.message, &noise_, &bias_, &belief_, &from_columns_, &field_,
                      &odds_, &filled_, &blank_}) {
    array->resize(clues_.cells());
  }
  for (auto* array : {&weight_, &up_to_}) array->resize(allowed_.size());
  for (auto* array : {&product_, &inverse_, &change_, &later_, &onwards_}) {
    array->resize(std::max(clues_.width, clues_.height) + 1);
  }
}

void Beliefs::add_line(const PartialGrid& grid, int line) {
  Side& side = clues_.is_row(line) ? rows_ : columns_;
  OpenLine open{line, clues_.length(line), static_cast<int>(side.open.size()), {}};
  for (int p = 0; p < open.length; ++p) side.open.push_back(grid.color_at(line, p) == kOpen);
  if (grid.is_settled(line)) return;
  int earliest = 0;
  for (const auto& starts : grid.block_starts(line)) {
    const int length = clues_.of_line[line][open.blocks.size()].length, first = starts.front();
    const Range block{length, first, starts.back() - first + 1, static_cast<int>(allowed_.size()),
                      first - earliest};
    allowed_.resize(block.at + block.span);
    for (const int start : starts) allowed_[block.at + start - first] = 1;
    open.blocks.push_back(block);
    earliest = first + length + 1;
  }
  side.lines.push_back(std::move(open));
}

// A placement weighs the product of its filled cells' odds. `up_to_` gets the weight of all the ways to place
// a block and those before it, with the block at a given place or earlier.
inline void Beliefs::sum_forwards(const OpenLine& line) {
  double running = product_[0] = 1;
  for (int p = 0; p < line.length; ++p) product_[p + 1] = running *= odds_[line.at + p];
  for (int p = 0; p <= line.length; ++p) inverse_[p] = 1 / product_[p];
  const double* earlier = &kOne;
  int last = 0;
  for (const auto [length, first, span, at, skew] : line.blocks) {
    double sum = 0;
    for (int i = 0; i < span; ++i) {
      weight_[at + i] = allowed_[at + i] * product_[first + i + length] * inverse_[first + i];
      up_to_[at + i] = sum += weight_[at + i] * earlier[std::min(i + skew, last)];
    }
    earlier = &up_to_[at];
    last = span - 1;
  }
}

// `filled_` and `blank_` get each cell's share of the line's whole weight.
inline void Beliefs::sum_backwards(const OpenLine& line) {
  const Range& last_block = line.blocks.back();
  std::fill_n(later_.begin(), last_block.span, 1 / up_to_[last_block.at + last_block.span - 1]);
  std::fill_n(change_.begin(), line.length + 1, 0.0);
  for (std::size_t j = line.blocks.size(); j-- > 0;) {
    const auto [length, first, span, at, skew] = line.blocks[j];
    const double* earlier = j > 0 ? &up_to_[line.blocks[j - 1].at] : &kOne;
    const int last = j > 0 ? line.blocks[j - 1].span - 1 : 0;
    double sum = 0;
    for (int i = span - 1; i >= 0; --i) {
      const double from_here = weight_[at + i] * later_[i],
                   share = from_here * earlier[std::min(i + skew, last)];
      change_[first + i] += share;
      change_[first + i + length] -= share;
      onwards_[i] = sum += from_here;
    }
    for (int i = 0; i <= last; ++i) later_[i] = onwards_[std::max(0, i - skew)];
  }
  double covered = 0;
  for (int p = 0; p < line.length; ++p) {
    covered += change_[p];
    filled_[line.at + p] = static_cast<float>(covered);
    blank_[line.at + p] = static_cast<float>(1 - covered);
  }
}

// From what the cells hear in `field_` to what the lines say, which leaves out what each cell said itself.
inline void Beliefs::update(Side& side) {
  const int cells = clues_.cells();
  for (int c = 0; c < cells; ++c) {
    field_[c] = within(field_[c], kMessageLimit) * side.open[c];
    odds_[c] = quick_exp2(field_[c]);
  }
  for (const OpenLine& line : side.lines) {
    sum_forwards(line);
    sum_backwards(line);
  }
  for (int c = 0; c < cells; ++c) {
    const float odds = std::max(1e-12f, filled_[c]) / std::max(1e-12f, blank_[c]);
    side.message[c] = within(quick_log2(odds) - field_[c], kMessageLimit);
  }
}

GRIDPROOF_PER_CPU void Beliefs::sweep(float feedback) {
  const int width = clues_.width, height = clues_.height, cells = clues_.cells();
  for (int c = 0; c < cells; ++c) {
    bias_[c] = noise_[c] + feedback * belief_[c];
    field_[c] = bias_[c] + from_columns_[c];
  }
  update(rows_);
  for (int c = 0; c < cells; ++c) belief_[c] = bias_[c] + rows_.message[c];
  transpose(belief_, width, height, field_);
  update(columns_);
  transpose(columns_.message, height, width, from_columns_);
  for (int c = 0; c < cells; ++c) belief_[c] = within(belief_[c] + from_columns_[c], kBeliefLimit);
}

bool Beliefs::fits(const OpenLine& line) const {
  auto block = line.blocks.begin();
  for (int p = 0, run = 0; p <= line.length; ++p) {
    if (p < line.length && guess_[clues_.cell(line.line, p)] != kBlank) {
      ++run;
    } else if (run > 0 && (block == line.blocks.end() || block++->length != std::exchange(run, 0))) {
      return false;
    }
  }
  return block == line.blocks.end();
}

void Beliefs::keep_if_best() {
  for (int c = 0; c < clues_.cells(); ++c) guess_[c] = settled_[c] == kOpen ? belief_[c] > 0 : settled_[c];
  int misses = 0;
  for (const Side* side : {&rows_, &columns_}) {
    for (const OpenLine& line : side->lines) {
      if (!fits(line) && ++misses == fewest_misses_) return;
    }
  }
  fewest_misses_ = misses;
  best_ = guess_;
}

bool Beliefs::run(int sweeps, Terminator& terminator) {
  for (float& noise : noise_) noise = kNoise * (static_cast<float>(random_() % 2001) / 1000 - 1);
  for (auto* array : {&belief_, &from_columns_}) std::fill(array->begin(), array->end(), 0.0f);
  fewest_misses_ = clues_.lines() + 1;
  for (int done = 0; done < sweeps && fewest_misses_ > 0; ++done) {
    terminator.tick(clues_.cells() + static_cast<std::int64_t>(allowed_.size()));
    sweep(static_cast<float>(done) / static_cast<float>(sweeps));
    if (done % 4 == 3) keep_if_best();
  }
  return fewest_misses_ == 0;
}

}  // namespace gridproof
