#include "mudcraft/annealing.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

namespace gridproof {
namespace {

using Time = std::uint64_t;  // 0 is before every click
constexpr double kHot = 0.5, kCold = 0.15;

// Each click has a time of its own, so adding or removing one only touches its neighbourhood.
class Timetable {
 public:
  Timetable(const MudcraftTask& task, const std::vector<double>& penalties)
      : task_(task), penalties_(penalties), times_(task.size()), last_(task.size()), wrong_(task.differs) {}

  const std::vector<Time>& times(int cell) const { return times_[cell]; }

  // Adds the click, or removes it if it is there. Returns the change in cost.
  double toggle(int cell, Time time) {
    auto& own = times_[cell];
    const auto place = std::lower_bound(own.begin(), own.end(), time);
    const bool removing = place != own.end() && *place == time;
    removing ? own.erase(place) : own.insert(place, time);
    double change = removing ? -1 : 1;
    const Time last = last_[cell] = own.empty() ? 0 : own.back();
    int wrong = own.empty() ? task_.differs[cell] : !task_.forest[cell];
    for (const int other : task_.near[cell]) {
      if (last_[other] < time) change += set_wrong(other, !wrong_[other]);
      for (const Time flip : times_[other]) wrong ^= flip > last;
    }
    return change + set_wrong(cell, wrong);
  }

  std::vector<int> sequence() const {
    std::vector<std::pair<Time, int>> timed;
    for (int cell = 0; cell < task_.size(); ++cell) {
      for (const Time time : times_[cell]) timed.emplace_back(time, cell);
    }
    std::sort(timed.begin(), timed.end());
    std::vector<int> cells;
    for (const auto& click : timed) cells.push_back(click.second);
    return cells;
  }

 private:
  double set_wrong(int cell, int wrong) {
    return penalties_[cell] * (wrong - std::exchange(wrong_[cell], wrong));
  }

  const MudcraftTask& task_;
  const std::vector<double>& penalties_;
  std::vector<std::vector<Time>> times_;
  std::vector<Time> last_;
  std::vector<int> wrong_;
};

}  // namespace

std::vector<int> anneal(const MudcraftTask& task, const std::vector<double>& penalties, int moves_per_cell,
                        Terminator& terminator) {
  std::mt19937_64 random(moves_per_cell);
  std::exponential_distribution<double> tolerance;
  const auto any_of = [&](const auto& options) { return options[random() % options.size()]; };
  Timetable table(task, penalties);
  for (int round = 0; round < moves_per_cell; ++round) {
    const double temperature = kHot + (kCold - kHot) * round / moves_per_cell;
    for (int cell = 0; cell < task.size(); ++cell) {
      terminator.tick(static_cast<std::int64_t>(task.near[cell].size()) + 1);
      // A move takes a click away, adds one, or both: at another time, or on a neighbour.
      const Time taken = !table.times(cell).empty() && random() % 8 ? any_of(table.times(cell)) : 0;
      const int to = taken && !task.near[cell].empty() && random() % 2 ? any_of(task.near[cell]) : cell;
      const int others = static_cast<int>(table.times(to).size()) - (taken && to == cell);
      const Time added = (!taken || random() % 4) && others < task.most_clicks[to] ? random() | 1 : 0;
      const auto move = [&] {
        return (taken ? table.toggle(cell, taken) : 0) + (added ? table.toggle(to, added) : 0);
      };
      if (move() > temperature * tolerance(random)) move();
    }
  }
  return table.sequence();
}

}  // namespace gridproof
