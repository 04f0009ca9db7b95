// belief_propagation.hpp defines the messages, priors, beliefs and runs, and a block's start numbers.
#include "nonogram/belief_propagation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "compiler.hpp"

namespace gridproof {
namespace {

// These are log2 odds. The limits keep a line's products within a double, and let a wrong cell recover.
constexpr float kMessageLimit = 12;
constexpr float kBeliefLimit = 30;
constexpr float kCertain = 1000;  // outweighs any belief

// A probability is raised to at least this, so that odds and their logarithm stay finite.
constexpr float kMinProbability = 1e-12f;

// Noise that changes now and then keeps a run from freezing with its first mistakes.
constexpr float kNoiseAmplitude = 0.6f;
constexpr int kIterationsPerNoise = 5;
constexpr int kIterationsPerCheck = 4;  // how often the runs' guesses are compared with the clues

// The picture takes shape while the reinforcement is still slight, so it rises slowly at first:
// quadratically.
constexpr float kFinalReinforcement = 0.6f;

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

// Returns what line logic has shown about one ink in one cell, as log2 odds.
float evidence_for(const PartialGrid& grid, int row, int column, int color) {
  if (!grid.may_be(row, column, color)) return -kCertain;
  return grid.color_at(row, column) == color ? kCertain : 0;
}

}  // namespace

BeliefPropagation::BeliefPropagation(const PartialGrid& grid, std::uint32_t seed, Terminator& terminator)
    : clues_(grid.clues()),
      inks_(clues_.colors - 1),
      max_length_(std::max(clues_.width, clues_.height)),
      settled_picture_(grid.picture()),
      best_picture_(settled_picture_),
      random_(seed + 1) {  // the generator would treat the seeds 0 and 1 alike
  if (!clues_.is_exact) throw std::invalid_argument("beliefs need the length of every block");
  constexpr int kArraysOverCells = 6;  // `likeliest_colors_`, and the five from `noise_` on below
  terminator.before_allocating(kArraysOverCells * sizeof(Floats) * clues_.cells() * inks_);
  likeliest_colors_.resize(clues_.cells());
  for (int line = 0; line < clues_.lines(); ++line) {
    if (!grid.is_settled(line)) add_line(grid, line);
  }
  for (int row = 0; row < clues_.height; ++row) {
    for (int column = 0; column < clues_.width; ++column) {
      for (int ink = 0; ink < inks_; ++ink) evidence_.push_back(evidence_for(grid, row, column, ink + 1));
    }
  }
  for (auto* array : {&noise_, &priors_, &beliefs_, &row_messages_, &column_messages_}) {
    array->resize(evidence_.size());
  }
  const int line_entries = inks_ * (max_length_ + 1);
  for (auto* array : {&cell_messages_, &ink_probabilities_}) array->resize(line_entries);
  for (auto* array : {&odds_products_, &inverse_odds_products_, &probability_steps_, &backward_sums_,
                      &next_backward_sums_}) {
    array->resize(line_entries);
  }
}

// Appends an open line to `rows_` or `columns_`, and the weights of its blocks' starts to `start_weights_`.
void BeliefPropagation::add_line(const PartialGrid& grid, int line) {
  const Clue& clue = clues_.of_line[line];
  const int cell_stride = clues_.is_row(line) ? 1 : clues_.width;
  OpenLine open_line{clues_.length(line), clues_.cell(line, 0), cell_stride, {}, hash_of_clue(clue)};

  std::vector<int> inked_before{0};  // for each position, how many cells before it cannot be blank
  for (int p = 0; p < open_line.length; ++p) {
    const int inked = grid.may_be(line, p, kBlank) ? 0 : 1;
    inked_before.push_back(inked_before.back() + inked);
  }

  const auto positions = grid.block_positions(line);
  int earliest_start = 0;  // that the block before allows, if it is at its own first start
  std::size_t starts_in_line = 0;
  for (int j = 0; j < static_cast<int>(positions.size()); ++j) {
    const std::vector<int>& starts = positions[j].starts;
    BlockRange block;
    block.length = clue[j].length;
    block.ink = clue[j].color - 1;
    block.first_start = starts.front();
    block.starts = starts.back() - starts.front() + 1;
    block.weights_offset = static_cast<int>(start_weights_.size());
    block.slack = block.first_start - earliest_start;
    open_line.blocks.push_back(block);

    // A placement that leaves blank a cell that must be inked is not ruled out, but weighs next to nothing.
    // A start's weight grows by a factor of 2^kMessageLimit for each such cell covered, as the strongest
    // message would make it. Subtracting `most_inked` scales the block's weights alike, so none exceeds 1.
    const auto inked_under = [&](int start) {
      return inked_before[start + block.length] - inked_before[start];
    };
    int most_inked = 0;
    for (const int start : starts) most_inked = std::max(most_inked, inked_under(start));
    start_weights_.resize(block.weights_offset + block.starts);
    for (const int start : starts) {
      const float log_weight = kMessageLimit * (inked_under(start) - most_inked);
      start_weights_[block.weights_offset + start - block.first_start] = std::exp2(log_weight);
    }

    const int gap = needs_gap_before(clue, j + 1) ? 1 : 0;
    earliest_start = block.first_start + block.length + gap;
    starts_in_line += block.starts;
  }
  if (starts_in_line > block_weights_.size()) {
    block_weights_.resize(starts_in_line);
    forward_sums_.resize(starts_in_line);
  }
  std::vector<OpenLine>& lines = clues_.is_row(line) ? rows_ : columns_;
  lines.push_back(std::move(open_line));
}

// Computes the messages from the cells to a line, and the running products of their odds. An ink that line
// logic has decided sends even odds, because `start_weights_` includes that decision already.
inline void BeliefPropagation::gather_cell_messages(const OpenLine& line,
                                                    const std::vector<Floats>& crossing_messages) {
  for (int ink = 0; ink < inks_; ++ink) {
    Floats* messages = &cell_messages_[line_index(0, ink)];
    Doubles* products = &odds_products_[line_index(0, ink)];
    Doubles* inverse_products = &inverse_odds_products_[line_index(0, ink)];
    Doubles product = Doubles::broadcast(1);
    int index = cell_index(line.first_cell, ink);
    for (int p = 0; p < line.length; ++p, index += line.cell_stride * inks_) {
      products[p] = product;
      inverse_products[p] = product.reciprocal();
      const bool is_undecided = evidence_[index] == 0;
      messages[p].v = is_undecided
                          ? clamp_magnitude(priors_[index].v + crossing_messages[index].v, kMessageLimit)
                          : FloatVector{};
      product = product * Doubles::from_floats(approximate_exp2(messages[p].v));
    }
    products[line.length] = product;
  }
}

// Runs the forward half of the forward-backward algorithm. A placement weighs the product of its blocks'
// weights. For block j at its start number i:
//   weight[j][i]  = its start weight * the product of the odds of the cells that it covers
//   forward[j][i] = forward[j][i - 1] + weight[j][i] * forward[j - 1][i + slack]
// So forward[j][i] is the weight of all the ways to place blocks 0 to j, with block j at i or earlier.
inline void BeliefPropagation::forward_pass(const OpenLine& line) {
  const Doubles one = Doubles::broadcast(1);
  const Doubles* previous_forward = &one;  // before the first block, there is one empty placement
  int previous_last = 0;                   // the last index of `previous_forward`
  Doubles* weights = block_weights_.data();
  Doubles* forward = forward_sums_.data();
  for (const BlockRange block : line.blocks) {
    const Doubles* products_at_end = &odds_products_[line_index(block.first_start + block.length, block.ink)];
    const Doubles* inverses_at_start = &inverse_odds_products_[line_index(block.first_start, block.ink)];
    const double* start_weights = &start_weights_[block.weights_offset];
    Doubles sum{};
    for (int i = 0; i < block.starts; ++i) {
      weights[i] = products_at_end[i] * inverses_at_start[i] * start_weights[i];
      sum = sum + weights[i] * previous_forward[std::min(i + block.slack, previous_last)];
      forward[i] = sum;
    }
    previous_forward = forward;
    previous_last = block.starts - 1;
    weights += block.starts;
    forward += block.starts;
  }
}

// Runs the backward half, and finds the probability of each start of each block:
//   suffix[j][i]      = weight[j][i] * backward[j + 1][i - the slack of block j + 1]
//   backward[j][i]    = backward[j][i + 1] + suffix[j][i]
//   probability[j][i] = suffix[j][i] * forward[j - 1][i + slack]
// The backward sums begin from 1 / the weight of all placements, which normalises the probabilities. Each is
// added to `probability_steps_` where its block starts, and subtracted where it ends.
inline void BeliefPropagation::backward_pass(const OpenLine& line) {
  const Doubles one = Doubles::broadcast(1);
  // An open line has at least one block, since line logic settles a line that has none.
  const int line_offset = line.blocks.front().weights_offset;
  const auto first_entry_of = [&](const BlockRange& block) { return block.weights_offset - line_offset; };

  Doubles* backward = backward_sums_.data();
  Doubles* next_backward = next_backward_sums_.data();
  const BlockRange& last_block = line.blocks.back();
  const Doubles& total_weight = forward_sums_[first_entry_of(last_block) + last_block.starts - 1];
  next_backward[0] = total_weight.reciprocal();
  int next_slack = line.length;  // so large that the last block always reads next_backward[0]
  for (int ink = 0; ink < inks_; ++ink) {
    std::fill_n(&probability_steps_[line_index(0, ink)], line.length + 1, Doubles{});
  }

  for (int j = static_cast<int>(line.blocks.size()) - 1; j >= 0; --j) {
    const BlockRange block = line.blocks[j];
    const Doubles* weights = &block_weights_[first_entry_of(block)];
    const Doubles* previous_forward = j > 0 ? &forward_sums_[first_entry_of(line.blocks[j - 1])] : &one;
    const int previous_last = j > 0 ? line.blocks[j - 1].starts - 1 : 0;
    Doubles* steps = &probability_steps_[line_index(block.first_start, block.ink)];
    Doubles sum{};
    for (int i = block.starts - 1; i >= 0; --i) {
      const Doubles suffix = weights[i] * next_backward[std::max(0, i - next_slack)];
      const Doubles probability = suffix * previous_forward[std::min(i + block.slack, previous_last)];
      steps[i] = steps[i] + probability;
      steps[i + block.length] = steps[i + block.length] - probability;
      sum = sum + suffix;
      backward[i] = sum;
    }
    std::swap(backward, next_backward);
    next_slack = block.slack;
  }
}

// Computes the messages from a line to its open cells. Each leaves out what that cell itself sent to the
// line.
inline void BeliefPropagation::send_line_messages(const OpenLine& line, std::vector<Floats>& messages) {
  Doubles* blank_probabilities = next_backward_sums_.data();  // that space is free by now
  for (int ink = 0; ink < inks_; ++ink) {
    const Doubles* steps = &probability_steps_[line_index(0, ink)];
    Floats* ink_probabilities = &ink_probabilities_[line_index(0, ink)];
    Doubles probability{};
    for (int p = 0; p < line.length; ++p) {
      probability = probability + steps[p];
      ink_probabilities[p].v = probability.as_floats();
      // Blank has what the inks leave: 1 less each of their probabilities.
      blank_probabilities[p] = (ink == 0 ? Doubles::broadcast(1) : blank_probabilities[p]) - probability;
    }
  }
  int cell = line.first_cell;
  for (int p = 0; p < line.length; ++p, cell += line.cell_stride) {
    if (settled_picture_[cell] != kOpen) continue;
    const FloatVector inverse_blank = 1 / at_least(blank_probabilities[p].as_floats(), kMinProbability);
    for (int ink = 0; ink < inks_; ++ink) {
      const int index = line_index(p, ink);
      const FloatVector odds = at_least(ink_probabilities_[index].v, kMinProbability) * inverse_blank;
      const FloatVector message = approximate_log2(odds) - cell_messages_[index].v;
      messages[cell_index(cell, ink)].v = clamp_magnitude(message, kMessageLimit);
    }
  }
}

// Updates the messages of all the rows, then those of all the columns, and then the beliefs and priors.
void BeliefPropagation::iterate(float reinforcement) {
  for (const bool by_rows : {true, false}) {
    for (const OpenLine& line : by_rows ? rows_ : columns_) {
      gather_cell_messages(line, by_rows ? column_messages_ : row_messages_);
      forward_pass(line);
      backward_pass(line);
      send_line_messages(line, by_rows ? row_messages_ : column_messages_);
    }
  }
  for (std::size_t i = 0; i < beliefs_.size(); ++i) {
    beliefs_[i].v = clamp_magnitude(priors_[i].v + row_messages_[i].v + column_messages_[i].v, kBeliefLimit);
    priors_[i].v = noise_[i].v + reinforcement * beliefs_[i].v;
  }
}

// Adds `cohesion` times each cell's probability of an ink to that ink's prior in its diagonal neighbours.
//
// People draw strokes and patches, in which ink has more of itself nearby. The diagonal neighbours are the
// nearest cells about which a cell's own lines know nothing.
void BeliefPropagation::add_cohesion(float cohesion) {
  for (int y = 0; y < clues_.height; ++y) {
    for (int x = 0; x < clues_.width; ++x) {
      for (int ink = 0; ink < inks_; ++ink) {
        const int index = cell_index(y * clues_.width + x, ink);
        const FloatVector log_odds = clamp_magnitude(beliefs_[index].v + evidence_[index], kBeliefLimit);
        const FloatVector odds = approximate_exp2(log_odds);
        const FloatVector bonus = cohesion * odds / (1 + odds);
        for (const int row : {y - 1, y + 1}) {
          for (const int column : {x - 1, x + 1}) {
            if (row < 0 || row == clues_.height || column < 0 || column == clues_.width) continue;
            priors_[cell_index(row * clues_.width + column, ink)].v += bonus;
          }
        }
      }
    }
  }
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

// Gives each cell the colour of highest belief, in each run. Blank has log odds of 0 against itself.
void BeliefPropagation::pick_likeliest_colors() {
  for (int cell = 0; cell < clues_.cells(); ++cell) {
    FloatVector best_belief{};
    UnsignedVector best_color{};
    for (int ink = 0; ink < inks_; ++ink) {
      const FloatVector belief = beliefs_[cell_index(cell, ink)].v + evidence_[cell_index(cell, ink)];
      const UnsignedVector color = UnsignedVector{} + (ink + 1);
      best_color = choose(belief > best_belief, color, best_color);
      best_belief = maximum(belief, best_belief);
    }
    likeliest_colors_[cell].v = best_color;
  }
}

// Counts, for each run, the open lines in which the likeliest colours miss the clue.
void BeliefPropagation::count_violated_lines() {
  const UnsignedVector blank{};
  UnsignedVector violations{};
  for (const auto* lines : {&rows_, &columns_}) {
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

int BeliefPropagation::run(int iterations, float cohesion, Terminator& terminator) {
  run_vectorised([&] { redraw_noise(); });
  priors_ = noise_;
  std::fill(row_messages_.begin(), row_messages_.end(), Floats{});
  std::fill(column_messages_.begin(), column_messages_.end(), Floats{});
  fewest_violations_ = clues_.lines() + 1;  // more than any guess can have
  for (int iteration = 1; iteration <= iterations && fewest_violations_ > 0; ++iteration) {
    terminator.tick(work_per_iteration());
    if (iteration % kIterationsPerNoise == 0) run_vectorised([&] { redraw_noise(); });
    const float progress = static_cast<float>(iteration) / static_cast<float>(iterations);
    run_vectorised([&] { iterate(kFinalReinforcement * progress * progress); });
    if (cohesion > 0) run_vectorised([&] { add_cohesion(cohesion); });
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
