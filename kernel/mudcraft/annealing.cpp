#include "mudcraft/annealing.hpp"

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>

namespace gridproof {
namespace {

using Time = std::uint64_t;
constexpr Time kNoTime = 0;  // stands for no click, and is earlier than every click

// The temperature falls linearly. It is measured in clicks, like the cost.
constexpr double kFirstTemperature = 0.5;
constexpr double kLastTemperature = 0.15;

// Holds a click sequence as a time for each click, and keeps track of the cells that it leaves wrong. With
// times in place of ranks, adding or removing a click touches only its cell and that cell's neighbours.
class ClickSchedule {
 public:
  ClickSchedule(const MudcraftInstance& instance, const std::vector<double>& penalties)
      : instance_(instance),
        penalties_(penalties),
        times_(instance.size()),
        last_time_(instance.size(), kNoTime),
        is_wrong_(instance.differs) {}

  // Returns the times of a cell's clicks, earliest first.
  const std::vector<Time>& times(int cell) const { return times_[cell]; }

  // Adds the click, or removes it if it is there. Returns the change in cost.
  double toggle(int cell, Time time) {
    std::vector<Time>& cell_times = times_[cell];
    const auto position = std::lower_bound(cell_times.begin(), cell_times.end(), time);
    double cost_change = 0;
    if (position != cell_times.end() && *position == time) {
      cell_times.erase(position);
      cost_change = -1;
    } else {
      cell_times.insert(position, time);
      cost_change = 1;
    }
    const Time last_time = cell_times.empty() ? kNoTime : cell_times.back();
    last_time_[cell] = last_time;

    // A cell's last click makes it forest, and only its neighbours' later clicks flip it after that.
    int is_wrong = cell_times.empty() ? instance_.differs[cell] : !instance_.target_is_forest[cell];
    for (const int neighbour : instance_.neighbours[cell]) {
      if (last_time_[neighbour] < time) cost_change += set_wrong(neighbour, !is_wrong_[neighbour]);
      for (const Time flip_time : times_[neighbour]) is_wrong ^= flip_time > last_time;
    }
    return cost_change + set_wrong(cell, is_wrong);
  }

  // Returns the clicked cells in order of time.
  std::vector<int> sequence() const {
    std::vector<std::pair<Time, int>> clicks;
    for (int cell = 0; cell < instance_.size(); ++cell) {
      for (const Time time : times_[cell]) clicks.emplace_back(time, cell);
    }
    std::sort(clicks.begin(), clicks.end());
    std::vector<int> cells;
    for (const auto& [time, cell] : clicks) cells.push_back(cell);
    return cells;
  }

 private:
  // Records whether a cell is wrong, and returns the change in its penalty.
  double set_wrong(int cell, int is_wrong) {
    const int was_wrong = is_wrong_[cell];
    is_wrong_[cell] = is_wrong;
    return penalties_[cell] * (is_wrong - was_wrong);
  }

  const MudcraftInstance& instance_;
  const std::vector<double>& penalties_;
  std::vector<std::vector<Time>> times_;
  std::vector<Time> last_time_;
  std::vector<int> is_wrong_;
};

// Describes a change to the schedule: it removes a click, adds one, or both. Either time may be kNoTime.
struct Move {
  int removed_cell;
  Time removed_time;
  int added_cell;
  Time added_time;
};

// Draws a random move at `cell`. Mostly it takes one of the cell's clicks to another time, or to a neighbour.
Move random_move(int cell, const ClickSchedule& schedule, const MudcraftInstance& instance,
                 std::mt19937_64& random) {
  const auto one_chance_in = [&](unsigned chances) { return random() % chances == 0; };
  const auto random_element = [&](const auto& options) { return options[random() % options.size()]; };
  const std::vector<int>& neighbours = instance.neighbours[cell];

  Move move{cell, kNoTime, cell, kNoTime};
  const bool removes = !schedule.times(cell).empty() && !one_chance_in(8);
  if (removes) {
    move.removed_time = random_element(schedule.times(cell));
    if (!neighbours.empty() && !one_chance_in(2)) move.added_cell = random_element(neighbours);
  }
  int remaining_clicks = static_cast<int>(schedule.times(move.added_cell).size());
  if (removes && move.added_cell == cell) --remaining_clicks;
  const bool only_removes = removes && one_chance_in(4);
  if (!only_removes && remaining_clicks < instance.max_clicks[move.added_cell]) {
    move.added_time = random() | 1;  // odd, and so never kNoTime
  }
  return move;
}

// Makes the move, and returns the change in cost. Making the same move again undoes it.
double apply_move(const Move& move, ClickSchedule& schedule) {
  double cost_change = 0;
  if (move.removed_time != kNoTime) cost_change += schedule.toggle(move.removed_cell, move.removed_time);
  if (move.added_time != kNoTime) cost_change += schedule.toggle(move.added_cell, move.added_time);
  return cost_change;
}

}  // namespace

std::vector<int> anneal(const MudcraftInstance& instance, const std::vector<double>& penalties,
                        int moves_per_cell, Terminator& terminator) {
  std::mt19937_64 random(moves_per_cell);  // the length of the run is also its seed
  std::exponential_distribution<double> exponential;
  ClickSchedule schedule(instance, penalties);
  for (int round = 0; round < moves_per_cell; ++round) {
    const double temperature =
        kFirstTemperature + (kLastTemperature - kFirstTemperature) * round / moves_per_cell;
    for (int cell = 0; cell < instance.size(); ++cell) {
      terminator.tick(static_cast<std::int64_t>(instance.neighbours[cell].size()) + 1);
      const Move move = random_move(cell, schedule, instance, random);
      const double cost_change = apply_move(move, schedule);
      // The Metropolis rule: a move that costs more is kept with probability exp(-cost_change / temperature).
      const bool is_rejected = cost_change > temperature * exponential(random);
      if (is_rejected) apply_move(move, schedule);
    }
  }
  return schedule.sequence();
}

}  // namespace gridproof
