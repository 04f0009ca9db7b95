// belief_propagation.hpp defines the messages, priors and runs, and line_marginals.hpp the roles.
#include "nonogram/belief_propagation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <type_traits>

#include "compiler.hpp"

namespace gridproof {
namespace {

// A line's message gives each colour at least this share, so that a wrong cell can recover.
constexpr float kLeastShare = 0x1p-16f;
constexpr float kTiny = 1e-36f;  // keeps a divisor above zero

// Noise that changes now and then keeps a run from freezing with its first mistakes.
constexpr float kNoiseAmplitude = 1.1f;
constexpr int kIterationsPerNoise = 6;
constexpr int kIterationsPerCheck = 4;  // how often the runs' guesses are compared with the clues

// The picture takes shape while the reinforcement is still slight, so that rises geometrically.
constexpr float kFirstReinforcement = 0.022f;
constexpr float kFinalReinforcement = 1.0f;
// The reinforcement takes a smaller probability to be this, so that even a frozen picture can still change.
constexpr float kLeastReinforcedProbability = 0.04f;

// From the first lane to the last, the runs that favour drawings go from patches to strokes. These are the
// gain in log2 odds for each diagonal neighbour, and the weight of a cell with one neighbour in its blocks.
constexpr float kPatchBonuses[kLanes] = {1.0f, 0.7f, 0.5f, 0.5f, 0.5f, 0.3f, 0, 0};
constexpr float kStrokeEndWeights[kLanes] = {1, 1, 1, 0.5f, 0.25f, 0.125f, 0.125f, 0.0625f};

// Returns the hash of a sequence of colours that is longer by `color`.
//
// A line is compared with its clue by such hashes, of each block's cells and then one blank. One wrong line
// in 2^32 passes by chance, so the caller must check a picture that seems to have no violations.
template <class Number>
Number extend_hash(const Number& hash, const Number& color) {
  return (hash ^ (hash >> 15)) * 0x2c1b3c6d + color + 1;
}

std::uint32_t hash_of_clue(const Clue& clue) {
  std::uint32_t hash = 0;
  for (const auto [length, color] : clue) {
    for (int cell = 0; cell < length; ++cell) hash = extend_hash<std::uint32_t>(hash, color);
    hash = extend_hash<std::uint32_t>(hash, kBlank);
  }
  return hash;
}

}  // namespace

BeliefPropagation::BeliefPropagation(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator)
    : clues_(grid.clues()),
      inks_(clues_.colors - 1),
      settled_picture_(grid.picture()),
      best_picture_(settled_picture_),
      random_(seed + 1),  // the generator would treat the seeds 0 and 1 alike
      marginals_(inks_, std::max(clues_.width, clues_.height)),
      role_corrections_(std::max(clues_.width, clues_.height)) {
  if (!clues_.is_exact) throw std::invalid_argument("beliefs need the length of every block");
  const int arrays_over_cells = 5 * inks_ + 5;
  terminator.before_allocating(arrays_over_cells * sizeof(Floats) * clues_.cells());
  for (int line = 0; line < clues_.lines(); ++line) {
    if (!grid.is_settled(line)) add_line(grid, line);
  }
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    for (int color = 1; color <= inks_; ++color) {
      is_possible_.push_back(grid.may_be(cell / clues_.width, cell % clues_.width, color));
    }
  }
  for (auto* array : {&noise_, &priors_, &probabilities_}) array->resize(is_possible_.size());
  likeliest_colors_.resize(clues_.cells());
}

// Appends an open line to the rows or the columns.
void BeliefPropagation::add_line(const PartialGrid& grid, int line) {
  const Picture cells = grid.line_picture(line);
  OpenLine open_line{};
  open_line.length = clues_.length(line);
  open_line.first_cell = clues_.cell(line, 0);
  open_line.cell_stride = clues_.is_row(line) ? 1 : clues_.width;
  open_line.open_cells = static_cast<int>(std::count(cells.begin(), cells.end(), kOpen));
  open_line.blocks = block_ranges(grid, line);
  open_line.clue_hash = hash_of_clue(clues_.of_line[line]);
  marginals_.reserve(open_line.blocks);
  work_per_iteration_ += open_line.length * inks_;
  for (const BlockRange& block : open_line.blocks) {
    work_per_iteration_ += (block.last_start - block.first_start + 2) / 2;
  }
  Direction& direction = clues_.is_row(line) ? rows_ : columns_;
  direction.lines.push_back(std::move(open_line));
}

// Starts new runs, which know only what line logic knows.
void BeliefPropagation::reset() {
  const Floats one{FloatVector{} + 1};
  for (Direction* direction : {&rows_, &columns_}) {
    direction->odds.assign(is_possible_.size(), one);
    direction->roles.assign(clues_.cells(), Roles{});
    for (OpenLine& line : direction->lines)
      line.scale.v = std::sqrt(static_cast<float>(clues_.colors)) * one.v;
  }
  redraw_noise();
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    for (int ink = 0; ink < inks_; ++ink) {
      const int index = index_of(cell, ink);
      priors_[index].v = is_possible_[index] ? approximate_exp2(noise_[index].v) : FloatVector{};
      probabilities_[index] = settled_picture_[cell] == ink + 1 ? one : Floats{};
    }
  }
  fewest_violations_ = clues_.lines() + 1;  // more than any guess can have
}

// Gives a line the messages from its cells, as weights. Those of an open cell add up to the line's scale.
inline void BeliefPropagation::weigh_colors(int inks, const OpenLine& line, const Direction& crossing) {
  const FloatVector one = FloatVector{} + 1;
  for (int p = 0, cell = line.first_cell; p < line.length; ++p, cell += line.cell_stride) {
    const int index = cell * inks;
    if (const int color = settled_picture_[cell]; color != kOpen) {
      marginals_.blank_weight(p) = color == kBlank ? one : FloatVector{};
      for (int ink = 0; ink < inks; ++ink) marginals_.ink_weight(p, ink) = probabilities_[index + ink].v;
      continue;
    }
    const auto odds_of = [&](int ink) { return priors_[index + ink].v * crossing.odds[index + ink].v; };
    FloatVector total = one;
    for (int ink = 0; ink < inks; ++ink) total += odds_of(ink);
    const FloatVector blank_weight = line.scale.v / total;
    for (int ink = 0; ink < inks; ++ink) marginals_.ink_weight(p, ink) = odds_of(ink) * blank_weight;
    marginals_.blank_weight(p) = blank_weight;
  }
}

// Weighs each cell's roles in a line, by its roles in the crossing line. A cell that is single in both has
// the weight w^2, one that is single in one and an end in the other has w, and any other has 1.
inline void BeliefPropagation::weigh_roles(const OpenLine& line, const Direction& crossing) {
  const FloatVector w = load_lanes(kStrokeEndWeights);
  for (int p = 0, cell = line.first_cell; p < line.length; ++p, cell += line.cell_stride) {
    const Roles& across = crossing.roles[cell];
    Roles& weights = marginals_.role_weights(p);
    weights.single.v = 1 - (1 - w * w) * across.single.v - (1 - w) * across.end.v;
    weights.end.v = 1 - (1 - w) * across.single.v;
  }
}

// Tells each cell its likely roles in a line, without the weights that the cell itself gave them. Leaving out
// those weights also changes the odds of ink, by the factor that is stored in `role_corrections_`.
inline void BeliefPropagation::send_roles(const OpenLine& line, Direction& direction) {
  for (int p = 0, cell = line.first_cell; p < line.length; ++p, cell += line.cell_stride) {
    if (settled_picture_[cell] == kBlank) continue;
    FloatVector inked{};
    for (int ink = 0; ink < inks_; ++ink) inked += marginals_.ink_probability(p, ink);
    const Roles& probabilities = marginals_.role_probabilities(p);
    const Roles& weights = marginals_.role_weights(p);
    const FloatVector inside = at_least(inked - probabilities.single.v - probabilities.end.v, kTiny);
    const FloatVector single = at_least(probabilities.single.v / weights.single.v, 0);
    const FloatVector end = at_least(probabilities.end.v / weights.end.v, 0);
    const FloatVector total = single + end + inside;
    direction.roles[cell] = {{single / total}, {end / total}};
    role_corrections_[p].v = total / (probabilities.single.v + probabilities.end.v + inside);
  }
}

// Computes the messages from a line to its open cells. Each leaves out what that cell itself sent.
inline void BeliefPropagation::send_odds(int inks, const OpenLine& line, Direction& direction,
                                         bool has_roles) {
  for (int p = 0, cell = line.first_cell; p < line.length; ++p, cell += line.cell_stride) {
    if (settled_picture_[cell] != kOpen) continue;
    Floats* odds = &direction.odds[cell * inks];
    FloatVector blank = FloatVector{} + 1;  // blank has the probability that the inks leave
    FloatVector total{};
    for (int ink = 0; ink < inks; ++ink) {
      if (!is_possible_[cell * inks + ink]) continue;
      FloatVector probability = at_least(marginals_.ink_probability(p, ink), 0);
      probabilities_[cell * inks + ink].v = probability;
      blank = blank - probability;
      if (has_roles) probability = probability * role_corrections_[p].v;
      odds[ink].v = probability * marginals_.blank_weight(p) / marginals_.ink_weight(p, ink);
      total += odds[ink].v;
    }
    const FloatVector least = at_least((total + blank) * kLeastShare, kTiny);
    blank = maximum(blank, least);
    for (int ink = 0; ink < inks; ++ink) {
      if (is_possible_[cell * inks + ink]) odds[ink].v = maximum(odds[ink].v, least) / blank;
    }
  }
}

// Sets a line's scale to what would have made its `total` weight 1: scale / total ^ (1 / open cells).
//
// If the total of a run left a float's range, the line's messages are meaningless, and would push the next
// total further out. So the line then tells that run nothing.
inline void BeliefPropagation::rescale(OpenLine& line, Direction& direction, const FloatVector& total) {
  const FloatVector bounded_total = at_least(at_most(total, 1 / kTiny), kTiny);
  const FloatVector factor = approximate_exp2(approximate_log2(bounded_total) * (-1.0f / line.open_cells));
  line.scale.v = at_most(at_least(line.scale.v * factor, 1), 2.0f * clues_.colors);

  for (int lane = 0; lane < kLanes; ++lane) {
    if (bounded_total[lane] == total[lane]) continue;
    for (int p = 0, cell = line.first_cell; p < line.length; ++p, cell += line.cell_stride) {
      if (settled_picture_[cell] != kOpen) continue;
      for (int index = index_of(cell, 0); index < index_of(cell, inks_); ++index) {
        direction.odds[index].v[lane] = 1;
        probabilities_[index].v[lane] = is_possible_[index] ? 1.0f / clues_.colors : 0;
      }
    }
  }
}

// Returns the expected number of a cell's diagonal neighbours that have an ink. They are the nearest cells
// about which its own lines know nothing.
inline FloatVector BeliefPropagation::sum_over_diagonal_neighbours(int cell, int ink) const {
  const int y = cell / clues_.width;
  const int x = cell % clues_.width;
  FloatVector sum{};
  for (const int row : {y - 1, y + 1}) {
    for (const int column : {x - 1, x + 1}) {
      if (row < 0 || row == clues_.height || column < 0 || column == clues_.width) continue;
      sum += probabilities_[index_of(row * clues_.width + column, ink)].v;
    }
  }
  return sum;
}

inline void BeliefPropagation::update_priors(int inks, float reinforcement, bool favours_drawings) {
  const auto bounded = [](const FloatVector& probability) {
    return at_most(at_least(probability, kLeastReinforcedProbability), 1);
  };
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    if (settled_picture_[cell] != kOpen) continue;
    FloatVector blank = FloatVector{} + 1;
    for (int ink = 0; ink < inks; ++ink) blank = blank - probabilities_[cell * inks + ink].v;
    for (int ink = 0, index = cell * inks; ink < inks; ++ink, ++index) {
      if (!is_possible_[index]) continue;
      const FloatVector log_odds = approximate_log2(bounded(probabilities_[index].v) / bounded(blank));
      FloatVector log_prior = noise_[index].v + reinforcement * log_odds;
      if (favours_drawings) {
        log_prior += load_lanes(kPatchBonuses) * at_most(sum_over_diagonal_neighbours(cell, ink), 4);
      }
      priors_[index].v = approximate_exp2(log_prior);
    }
  }
}

// Updates the messages of all the rows, then those of all the columns, and then the priors. `inks` is
// `inks_`, perhaps as a compile-time constant.
template <class InkCount>
void BeliefPropagation::iterate(InkCount inks, float reinforcement, bool favours_drawings) {
  const FlushingSubnormals flushing;  // unlikely placements have such weights, which would be very slow
  for (Direction* direction : {&rows_, &columns_}) {
    const Direction& crossing = direction == &rows_ ? columns_ : rows_;
    for (OpenLine& line : direction->lines) {
      weigh_colors(inks, line, crossing);
      if (favours_drawings) weigh_roles(line, crossing);
      const FloatVector total = marginals_.compute(line.blocks, line.length, favours_drawings);
      if (favours_drawings) send_roles(line, *direction);
      send_odds(inks, line, *direction, favours_drawings);
      rescale(line, *direction, total);
    }
  }
  update_priors(inks, reinforcement, favours_drawings);
}

// Fills `noise_` with numbers from -kNoiseAmplitude to kNoiseAmplitude, by a linear congruential generator in
// each lane.
void BeliefPropagation::redraw_noise() {
  constexpr std::uint32_t kMultiplier = 1664525;
  constexpr std::uint32_t kIncrement = 1013904223;
  constexpr float kScale = kNoiseAmplitude * 0x1p-31f;  // read as signed, a state is within 2^31 of zero
  UnsignedVector state;
  for (int lane = 0; lane < kLanes; ++lane) state[lane] = static_cast<std::uint32_t>(random_());
  for (Floats& noise : noise_) {
    state = state * kMultiplier + kIncrement;
    noise.v = to_floats(reinterpret_lanes<IntVector>(state)) * kScale;
  }
}

// Gives each cell its likeliest colour, in each run.
void BeliefPropagation::pick_likeliest_colors() {
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    FloatVector best_probability = FloatVector{} + 1;  // that of blank
    for (int ink = 0; ink < inks_; ++ink) best_probability += -probabilities_[index_of(cell, ink)].v;
    UnsignedVector best_color{};
    for (int ink = 0; ink < inks_; ++ink) {
      const FloatVector probability = probabilities_[index_of(cell, ink)].v;
      best_color = choose(probability > best_probability, UnsignedVector{} + (ink + 1), best_color);
      best_probability = maximum(probability, best_probability);
    }
    likeliest_colors_[cell].v = best_color;
  }
}

// Counts, for each run, the open lines in which the likeliest colours miss the clue.
void BeliefPropagation::count_violated_lines() {
  const UnsignedVector blank{};
  UnsignedVector violations{};
  for (const auto* lines : {&rows_.lines, &columns_.lines}) {
    for (const OpenLine& line : *lines) {
      UnsignedVector hash{};
      UnsignedVector previous = blank;
      for (int p = 0; p <= line.length; ++p) {  // one blank beyond the line ends its last block
        const int cell = line.first_cell + p * line.cell_stride;
        const UnsignedVector color = p < line.length ? likeliest_colors_[cell].v : blank;
        if (inks_ > 1) {  // where two blocks touch, the clue's hash has a blank between them
          const auto blocks_touch = (previous != kBlank) & (color != kBlank) & (color != previous);
          hash = choose(blocks_touch, extend_hash(hash, blank), hash);
        }
        const auto is_in_or_just_after_block = (color | previous) != kBlank;
        hash = choose(is_in_or_just_after_block, extend_hash(hash, color), hash);
        previous = color;
      }
      violations += choose(hash != line.clue_hash, UnsignedVector{} + 1, UnsignedVector{});
    }
  }
  violations_.v = violations;
}

// Copies a run's guess to `best_picture_` if it has fewer violations than every guess before it.
void BeliefPropagation::keep_best_picture() {
  for (int lane = 0; lane < kLanes; ++lane) {
    const int violations = static_cast<int>(violations_.v[lane]);
    if (violations >= fewest_violations_) continue;
    fewest_violations_ = violations;
    for (int cell = 0; cell < clues_.cells(); ++cell) {
      best_picture_[cell] = static_cast<signed char>(likeliest_colors_[cell].v[lane]);
    }
  }
}

int BeliefPropagation::run(int iterations, bool favours_drawings, Terminator& terminator) {
  run_vectorised([&] { reset(); });
  for (int iteration = 1; iteration <= iterations && fewest_violations_ > 0; ++iteration) {
    terminator.tick(work_per_iteration());
    if (iteration % kIterationsPerNoise == 0) run_vectorised([&] { redraw_noise(); });
    const float progress = static_cast<float>(iteration) / static_cast<float>(iterations);
    const float reinforcement =
        kFirstReinforcement * std::pow(kFinalReinforcement / kFirstReinforcement, progress);
    if (inks_ == 1) {  // the compiler then removes the loops over the inks
      run_vectorised([&] { iterate(std::integral_constant<int, 1>(), reinforcement, favours_drawings); });
    } else {
      run_vectorised([&] { iterate(inks_, reinforcement, favours_drawings); });
    }
    if (iteration % kIterationsPerCheck == 0) {
      run_vectorised([&] {
        pick_likeliest_colors();
        count_violated_lines();
      });
      keep_best_picture();
    }
  }
  return fewest_violations_;
}

}  // namespace gridproof
