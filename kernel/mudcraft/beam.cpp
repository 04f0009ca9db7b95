#include "mudcraft/beam.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "bits.hpp"
#include "cpu.hpp"

namespace gridproof {
namespace {

using Time = std::uint8_t;
constexpr int kLatest = 255, kStep = 16;  // between a click and its neighbours', where there is room

// In sixteenths of a click. A wrong cell takes a double click. If it is to be mud, a neighbour's click must
// follow that, and so it takes more if there is none.
constexpr int kClick = 16, kDoubleClick = 32, kDetour = 64, kForGood = 200, kLeftToOthers = 6;
// What the cells along the frontier are likely to cost yet. A click there gives its neighbours a choice.
constexpr int kWrong = 4, kWrongClick = 10, kAnyClick = -5, kWrongAhead = 2;

// Each cell has a bit in these masks, its slot, from the time it is first touched until it is closed.
struct Node {
  Word wrong, clicked, beside_click;
  int cost, score;
  std::uint32_t parent : 24, time : 8;
};
using Times = std::array<Time, kWordBits>;

// What happens to the slots when one cell is decided.
struct Step {
  int slot, time, forest;
  Word near = 0, entering_wrong = 0;
  Word decided = 0, closed = 0;                      // afterwards; and those that are closed by this step
  Word mud = 0, unmendable = 0, left_to_others = 0;  // among the closed ones
};

std::vector<Step> steps_of(const BeamTask& task) {
  const int size = static_cast<int>(task.near.size());
  std::vector<int> slot(size, -1), waiting(size);
  std::vector<Step> steps;
  Word in_use = 0, decided = 0;
  for (int cell = 0; cell < size; ++cell) {
    Step step{0, task.times[cell], task.forest[cell]};
    std::vector<int> touched = task.near[cell];
    touched.push_back(cell);
    for (const int other : touched) {
      if (slot[other] < 0) {
        if (~in_use == 0) throw std::length_error("the frontier is too wide");
        in_use |= Word{1} << (slot[other] = __builtin_ctzll(~in_use));
        step.entering_wrong |= static_cast<Word>(task.wrong[other]) << slot[other];
        waiting[other] = static_cast<int>(task.near[other].size()) + 1;
      }
      const Word bit = Word{1} << slot[other];
      (other == cell ? decided : step.near) |= bit;
      if (--waiting[other] > 0) continue;
      step.closed |= bit;
      step.mud |= task.forest[other] ? 0 : bit;
      step.unmendable |= task.mendable[other] == 0 ? bit : 0;
      step.left_to_others |= task.mendable[other] == 2 ? bit : 0;
    }
    step.slot = slot[cell];
    step.decided = decided &= ~step.closed;
    in_use &= ~step.closed;
    steps.push_back(step);
  }
  return steps;
}

inline int ones(Word mask) { return __builtin_popcountll(mask); }

inline Node closed(Node node, const Step& step) {
  const Word wrong = node.wrong & step.closed & ~step.left_to_others, mendable = wrong & ~step.unmendable;
  const Word detours = mendable & step.mud & (node.clicked | ~node.beside_click);
  node.cost += kLeftToOthers * ones(node.wrong & step.left_to_others) +
               kForGood * ones(wrong & step.unmendable) + kDoubleClick * ones(mendable & ~detours) +
               kDetour * ones(detours);
  node.wrong &= ~step.closed;
  node.clicked &= ~step.closed;
  node.beside_click &= ~step.closed;
  node.score = node.cost + kWrong * ones(node.wrong & step.decided & ~node.clicked) +
               kWrongClick * ones(node.wrong & node.clicked) + kAnyClick * ones(node.clicked) +
               kWrongAhead * ones(node.wrong & ~step.decided);
  return node;
}

// The click flips the neighbours that have none or an earlier one, and is flipped by the others.
inline Node clicked(Node node, const Times& times, const Step& step, int time) {
  Word later = 0;
  for_each_bit(node.clicked & step.near,
               [&](int slot) { later |= static_cast<Word>(times[slot] > time) << slot; });
  const Word own = Word{1} << step.slot;
  if (step.time == kUndecided) node.wrong = (node.wrong & ~own) | (step.forest ? 0 : own);
  node.wrong ^= (step.near & ~later) | (ones(later) % 2 ? own : 0);
  node.clicked |= own;
  node.beside_click |= step.near;
  node.cost += kClick;
  node.time = time;
  return node;
}

GRIDPROOF_PER_CPU void expand(const std::vector<Node>& nodes, const std::vector<Times>& times,
                              const Step& step, std::vector<Node>& children) {
  const auto add = [&](const Node& node) { children.push_back(closed(node, step)); };
  for (std::uint32_t at = 0; at < nodes.size(); ++at) {
    Node node = nodes[at];
    node.wrong |= step.entering_wrong;
    node.parent = at;
    node.time = kNoClick;
    if (step.time > kNoClick) {
      add(clicked(node, times[at], step, step.time));
      continue;
    }
    add(node);
    if (step.time == kNoClick) continue;
    for (int after = 0; after < kLatest;) {  // each stretch between the neighbours' clicks
      int before = kLatest;
      for_each_bit(node.clicked & step.near, [&](int slot) {
        if (times[at][slot] > after) before = std::min<int>(before, times[at][slot]);
      });
      int time = (after + before) / 2;
      if (after > 0 && before == kLatest) time = std::min(time, after + kStep);
      if (after == 0 && before < kLatest) time = std::max(time, before - kStep);
      if (time > after) add(clicked(node, times[at], step, time));
      after = before;
    }
  }
}

// Keeps the best of the nodes that are alike. `table` is room for a hash table of their places, from 1.
void merge(std::vector<Node>& nodes, std::vector<std::uint32_t>& table) {
  const int bits = highest_bit(nodes.size()) + 2;
  table.assign(std::size_t{1} << bits, 0);
  const auto home = [&](const Node& node) {
    return (node.wrong * 0x9E3779B97F4A7C15 + node.clicked * 0xC2B2AE3D27D4EB4F) >> (kWordBits - bits);
  };
  const auto are_alike = [](const Node& a, const Node& b) {
    return a.wrong == b.wrong && a.clicked == b.clicked;
  };
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i + 8 < nodes.size()) __builtin_prefetch(&table[home(nodes[i + 8])]);
    const Node node = nodes[i];
    std::size_t at = home(node);
    while (table[at] && !are_alike(nodes[table[at] - 1], node)) at = (at + 1) & (table.size() - 1);
    if (!table[at]) {
      nodes[kept] = node;
      table[at] = ++kept;
    } else if (node.score < nodes[table[at] - 1].score) {
      nodes[table[at] - 1] = node;
    }
  }
  nodes.resize(kept);
}

// Scores are small numbers, so counting them is quicker than sorting.
void keep_best(std::vector<Node>& nodes, std::size_t width) {
  int least = nodes.front().score;
  for (const Node& node : nodes) least = std::min(least, node.score);
  std::array<std::size_t, 8 * kClick> room{};
  const auto room_for = [&](const Node& node) -> std::size_t& {
    return room[std::min<std::size_t>(node.score - least, room.size() - 1)];
  };
  for (const Node& node : nodes) ++room_for(node);
  for (std::size_t& places : room) width -= places = std::min(places, width);
  std::size_t kept = 0;
  for (const Node& node : nodes) {
    if (room_for(node) == 0) continue;
    --room_for(node);
    nodes[kept++] = node;
  }
  nodes.resize(kept);
}

}  // namespace

std::vector<int> beam_search(const BeamTask& task, int width, Terminator& terminator) {
  if (width < 1 || width >= 1 << 24) throw std::invalid_argument("the beam's width is out of range");
  const std::vector<Step> steps = steps_of(task);
  terminator.before_allocating(static_cast<std::size_t>(width) * (4 * steps.size() + 400));
  std::vector<Node> nodes{Node{}}, children;
  std::vector<Times> times(1), next_times;
  std::vector<std::vector<std::uint32_t>> history;  // each node's parent and time
  std::vector<std::uint32_t> table;
  for (const Step& step : steps) {
    terminator.tick(10 * static_cast<std::int64_t>(nodes.size()));
    children.clear();
    expand(nodes, times, step, children);
    merge(children, table);
    keep_best(children, width);
    nodes.swap(children);
    next_times.resize(nodes.size());
    auto& choices = history.emplace_back(nodes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      next_times[at] = times[nodes[at].parent];
      next_times[at][step.slot] = nodes[at].time;
      choices[at] = static_cast<std::uint32_t>(nodes[at].parent) << 8 | nodes[at].time;
    }
    times.swap(next_times);
  }
  // With every cell closed all the nodes are alike, so one is left.
  std::vector<int> chosen(steps.size());
  for (std::size_t cell = steps.size(), at = 0; cell-- > 0; at = history[cell][at] >> 8)
    chosen[cell] = history[cell][at] & 0xFF;
  return chosen;
}

}  // namespace gridproof
