#include "counting/sweep.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <unordered_map>

namespace gridproof {
namespace {

struct Place {
  int segment, at;
};
using Places =
    std::unordered_map<int, std::vector<Place>>;  // for each cell, where it lies in its two segments

// The sum over the steps of the states that they could have, as a logarithm.
double cost_of(const std::vector<int>& order, const Group& group, const Places& places) {
  double log_states = 0, log_cost = 0;
  for (const int cell : order) {
    for (const auto [segment, at] : places.at(cell)) {
      const Transition& transition = group.segments[segment][at];
      log_states += std::log(static_cast<double>(transition.states_after) / transition.states_before);
    }
    log_cost = std::max(log_cost, log_states) + std::log1p(std::exp(-std::abs(log_cost - log_states)));
  }
  return log_cost;
}

// By rows, by columns or by diagonals. Each meets the cells of every line in that line's own order.
std::vector<int> cheapest_order(const Group& group, const Places& places) {
  std::vector<int> best;
  double lowest_cost = std::numeric_limits<double>::infinity();
  for (const auto& weights : {std::array{0, 1}, std::array{1, 0}, std::array{1, 1}}) {
    const auto rank = [&](int cell) {
      return weights[0] * (cell % group.width) + weights[1] * (cell / group.width);
    };
    std::vector<int> order = group.cells;
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return rank(a) < rank(b); });
    if (const double cost = cost_of(order, group, places); cost < lowest_cost) {
      lowest_cost = cost;
      best = std::move(order);
    }
  }
  return best;
}

// Lends bits of the key to the segments that are under way.
class KeyLayout {
 public:
  struct Field {
    int word, shift;
    Word mask;
  };

  Field lend(const Segment& segment) {
    int states = 2;
    for (const Transition& transition : segment) states = std::max(states, transition.states_after);
    const int bits = highest_bit(states - 1) + 1;
    const Word mask = (Word{1} << bits) - 1;
    for (int word = 0;; ++word) {
      if (word == words()) lent_.push_back(0);
      for (int shift = 0; shift + bits <= kWordBits; ++shift) {
        if (lent_[word] & mask << shift) continue;
        lent_[word] |= mask << shift;
        return {word, shift, mask};
      }
    }
  }

  // A finished segment is in state 0, so its bits are clear for the next.
  void take_back(const Field& field) { lent_[field.word] &= ~(field.mask << field.shift); }
  int words() const { return static_cast<int>(lent_.size()); }

 private:
  std::vector<Word> lent_;
};

}  // namespace

Sweep::Sweep(const Group& group, Terminator& terminator) : colors_(group.colors) {
  Places places;
  for (int segment = 0; segment < static_cast<int>(group.segments.size()); ++segment) {
    int at = 0;
    for (const Transition& transition : group.segments[segment])
      places[transition.cell].push_back({segment, at++});
  }
  KeyLayout layout;
  std::vector<KeyLayout::Field> fields(group.segments.size());
  const auto crossing = [&](Place place) {
    const Segment& segment = group.segments[place.segment];
    if (place.at == 0) fields[place.segment] = layout.lend(segment);
    const auto [word, shift, mask] = fields[place.segment];
    return Crossing{segment[place.at], word, shift, mask};
  };
  for (const int cell : cheapest_order(group, places)) {
    steps_.push_back({crossing(places[cell][0]), crossing(places[cell][1])});
    for (const auto [segment, at] : places[cell]) {
      if (group.segments[segment][at].states_after == 1) layout.take_back(fields[segment]);
    }
  }
  key_words_ = layout.words();
  current_.start(key_words_, terminator);
}

// Calls `visit(entry, row's next state, column's next state)` for each colour that each entry allows.
template <class Visit>
void Sweep::for_each_move(const Step& step, Terminator& terminator, Visit visit) const {
  current_.for_each([&](const Word* entry) {
    terminator.tick(1);
    const int* in_row = &step.row.transition.next[step.row.state_in(entry) * colors_];
    const int* in_column = &step.column.transition.next[step.column.state_in(entry) * colors_];
    for (int color = 0; color < colors_; ++color) visit(entry, in_row[color], in_column[color]);
  });
}

bool Sweep::advance(std::int64_t effort, std::size_t most_bytes, Terminator& terminator) {
  std::vector<Word> key(key_words_);
  for (last_effort_ = 0; done_ < steps_.size() && last_effort_ < effort && !out_of_room_; ++done_) {
    const Step& step = steps_[done_];
    std::size_t moves = 0;
    for_each_move(step, terminator, [&](const Word*, int row, int column) { moves += (row | column) >= 0; });

    const int count_words = current_.count_words_for_sums();
    const std::size_t needed = Tally::words_needed(moves, key_words_, count_words);
    if ((std::max(needed, next_.words_held()) + current_.words_held()) * sizeof(Word) > most_bytes) {
      out_of_room_ = true;
      current_ = Tally();
      next_ = Tally();
      return false;
    }
    next_.reset(moves, key_words_, count_words, terminator);
    for_each_move(step, terminator, [&](const Word* entry, int row, int column) {
      if ((row | column) < 0) return;
      for (int i = 0; i < key_words_; ++i) key[i] = entry[i];
      step.row.put(row, key.data());
      step.column.put(column, key.data());
      next_.add(key.data(), entry + key_words_, current_.count_words());
    });
    std::swap(current_, next_);
    last_effort_ += static_cast<std::int64_t>(moves) + 1;
  }
  return done_ == steps_.size();
}

std::vector<int> Sweep::order() const {
  std::vector<int> cells;
  for (const Step& step : steps_) cells.push_back(step.row.transition.cell);
  return cells;
}

std::vector<Word> Sweep::count() const {
  if (done_ < steps_.size()) throw std::logic_error("the sweep has not finished");
  return current_.only_count();  // every segment has ended, so all keys have merged
}

}  // namespace gridproof
