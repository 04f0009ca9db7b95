// sweep.hpp defines "key" and "active", and segments.hpp defines "segment" and "group".
#include "counting/sweep.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <unordered_map>

namespace gridproof {
namespace {

// Locates a cell's transition: it is group.segments[segment][index].
struct Occurrence {
  int segment;
  int index;
};

// For each cell, its occurrence in its row's segment and then that in its column's.
using OccurrencesByCell = std::unordered_map<int, std::vector<Occurrence>>;

OccurrencesByCell occurrences_in(const Group& group) {
  OccurrencesByCell occurrences;
  for (int segment = 0; segment < static_cast<int>(group.segments.size()); ++segment) {
    const Segment& transitions = group.segments[segment];
    for (int index = 0; index < static_cast<int>(transitions.size()); ++index) {
      occurrences[transitions[index].cell].push_back({segment, index});
    }
  }
  return occurrences;
}

// Returns log(exp(a) + exp(b)), without overflow.
double log_sum_exp(double a, double b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); }

// Returns the logarithm of an upper bound on the work of sweeping in `order`. The bound is the sum, over the
// steps, of the product of the active segments' numbers of states.
double log_cost_of(const std::vector<int>& order, const Group& group, const OccurrencesByCell& occurrences) {
  double log_states = 0;
  double log_cost = 0;
  for (const int cell : order) {
    for (const auto [segment, index] : occurrences.at(cell)) {
      const Transition& transition = group.segments[segment][index];
      log_states += std::log(static_cast<double>(transition.states_after) / transition.states_before);
    }
    log_cost = log_sum_exp(log_cost, log_states);
  }
  return log_cost;
}

// Returns the cells by rows, by columns or by diagonals, whichever looks cheapest. Each of these orders meets
// the cells of every line in that line's own order, as its automaton needs.
std::vector<int> cheapest_order(const Group& group, const OccurrencesByCell& occurrences) {
  struct Direction {
    int column_weight, row_weight;
  };
  constexpr Direction kByRows{0, 1}, kByColumns{1, 0}, kByDiagonals{1, 1};

  std::vector<int> best_order;
  double lowest_cost = std::numeric_limits<double>::infinity();
  for (const Direction direction : {kByRows, kByColumns, kByDiagonals}) {
    const auto rank = [&](int cell) {
      return direction.column_weight * (cell % group.width) + direction.row_weight * (cell / group.width);
    };
    std::vector<int> order = group.cells;
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return rank(a) < rank(b); });
    const double cost = log_cost_of(order, group, occurrences);
    if (cost < lowest_cost) {
      lowest_cost = cost;
      best_order = std::move(order);
    }
  }
  return best_order;
}

// Allocates bit fields of the key to segments for as long as they are active, first fit.
class KeyLayout {
 public:
  // Returns a free field that can hold every state of `segment`. The key grows if no such field is free.
  BitField allocate(const Segment& segment) {
    int max_states = 2;  // a field has at least one bit
    for (const Transition& transition : segment) max_states = std::max(max_states, transition.states_after);
    const int width = bit_width(max_states - 1);
    const Word mask = low_bits(width);
    for (int word = 0;; ++word) {
      if (word == words()) bits_in_use_.push_back(0);
      for (int shift = 0; shift + width <= kWordBits; ++shift) {
        if (bits_in_use_[word] & (mask << shift)) continue;
        bits_in_use_[word] |= mask << shift;
        return {word, shift, mask};
      }
    }
  }

  // Frees the field of a segment that has ended. It ends in state 0, so the field is clear for the next one.
  void release(const BitField& field) { bits_in_use_[field.word] &= ~(field.mask << field.shift); }

  int words() const { return static_cast<int>(bits_in_use_.size()); }

 private:
  std::vector<Word> bits_in_use_;
};

// Returns whether neither state is kDeadState. That is the only negative state, so one test covers both.
bool both_alive(int row_state, int column_state) { return (row_state | column_state) >= 0; }

}  // namespace

SweepCounter::SweepCounter(const Group& group, Terminator& terminator) : colors_(group.colors) {
  const OccurrencesByCell occurrences = occurrences_in(group);
  KeyLayout layout;
  std::vector<BitField> field_of_segment(group.segments.size());
  for (const int cell : cheapest_order(group, occurrences)) {
    const std::vector<Occurrence>& row_and_column = occurrences.at(cell);
    for (const auto [segment, index] : row_and_column) {
      const bool begins_here = index == 0;
      if (begins_here) field_of_segment[segment] = layout.allocate(group.segments[segment]);
    }
    const auto segment_step = [&](Occurrence occurrence) {
      const Segment& segment = group.segments[occurrence.segment];
      return SegmentStep{segment[occurrence.index], field_of_segment[occurrence.segment]};
    };
    steps_.push_back({segment_step(row_and_column[0]), segment_step(row_and_column[1])});
    for (const auto [segment, index] : row_and_column) {
      // Lines are cut wherever they have a single state, so only a segment's last cell leads to one.
      const bool ends_here = group.segments[segment][index].states_after == 1;
      if (ends_here) layout.release(field_of_segment[segment]);
    }
  }
  key_words_ = layout.words();
  current_.reset_to_zero_key(key_words_, terminator);
}

// Calls `visit(entry, row_state, column_state)` for each entry of the current table and each colour of the
// step's cell. The states are those that the colour leads to, and may be kDeadState. An entry is the words
// of its key, followed by those of its count.
template <class Visit>
void SweepCounter::for_each_extension(const Step& step, Terminator& terminator, Visit visit) const {
  const auto next_states = [&](const SegmentStep& segment, const Word* key) {
    const int state = static_cast<int>(segment.state.read(key));
    return &segment.transition.next_state[state * colors_];
  };
  current_.for_each([&](const Word* entry) {
    terminator.tick(1);
    const int* row_states = next_states(step.row, entry);
    const int* column_states = next_states(step.column, entry);
    for (int color = 0; color < colors_; ++color) visit(entry, row_states[color], column_states[color]);
  });
}

bool SweepCounter::advance(std::int64_t effort, std::size_t max_bytes, Terminator& terminator) {
  std::vector<Word> key(key_words_);
  last_effort_ = 0;
  while (steps_done_ < steps_.size() && last_effort_ < effort && !is_out_of_memory_) {
    const Step& step = steps_[steps_done_];

    // The first pass finds how large the next table must be.
    std::size_t extensions = 0;
    for_each_extension(step, terminator, [&](const Word*, int row_state, int column_state) {
      extensions += both_alive(row_state, column_state);
    });
    const int count_words = current_.count_words_for_sums();
    const std::size_t words_needed = CountTable::words_needed(extensions, key_words_, count_words);
    const std::size_t next_words = std::max(words_needed, next_.words_allocated());
    if ((current_.words_allocated() + next_words) * sizeof(Word) > max_bytes) {
      is_out_of_memory_ = true;
      current_ = CountTable();
      next_ = CountTable();
      return false;
    }

    // The second pass fills it.
    next_.reset(extensions, key_words_, count_words, terminator);
    for_each_extension(step, terminator, [&](const Word* entry, int row_state, int column_state) {
      if (!both_alive(row_state, column_state)) return;
      for (int i = 0; i < key_words_; ++i) key[i] = entry[i];
      step.row.state.write(row_state, key.data());
      step.column.state.write(column_state, key.data());
      next_.add(key.data(), entry + key_words_, current_.count_words());
    });
    std::swap(current_, next_);
    last_effort_ += static_cast<std::int64_t>(extensions) + 1;
    ++steps_done_;
  }
  return steps_done_ == steps_.size();
}

std::vector<int> SweepCounter::cell_order() const {
  std::vector<int> cells;
  for (const Step& step : steps_) cells.push_back(step.row.transition.cell);
  return cells;
}

BigCount SweepCounter::count() const {
  if (steps_done_ < steps_.size()) throw std::logic_error("the sweep has not finished");
  return current_.only_count();  // every segment has ended, so all keys have merged into one
}

}  // namespace gridproof
