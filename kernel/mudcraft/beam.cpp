// beam.hpp defines "decided", "closed" and the repairs, and instance.hpp defines "wrong".
#include "mudcraft/beam.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "bits.hpp"
#include "compiler.hpp"

namespace gridproof {
namespace {

using Time = std::uint8_t;
constexpr int kTimeBits = 8;
constexpr int kParentBits = 24;
constexpr int kEndOfTime = 255;   // later than every click
constexpr int kTimeSpacing = 16;  // between a click and its neighbours' clicks, where there is room

// Costs are in sixteenths of a click.
constexpr int kClickCost = 16;
// What a cell costs if it is wrong when it is closed. A double click repairs it. If the cell is to be mud, a
// neighbour's click must follow the double click, so the repair costs more where no neighbour's click can.
constexpr int kDoubleClickCost = 32;
constexpr int kMudRepairCost = 64;
constexpr int kNoRepairCost = 200;
constexpr int kRepairFromOutsideCost = 6;
// Estimates of what a cell that is not yet closed will still cost.
constexpr int kWrongUnclickedEstimate = 4;
constexpr int kWrongClickedEstimate = 10;
constexpr int kWrongUndecidedEstimate = 2;
constexpr int kClickedEstimate = -5;  // a click gives its undecided neighbours a choice of before or after

// Holds one set of choices for the cells so far. A cell has a bit in these masks, called its slot, from when
// it or a neighbour is first decided until it is closed.
struct Node {
  Word wrong;
  Word clicked;
  Word beside_click;
  int cost;                            // of the clicks so far, and of the closed cells that are wrong
  int score;                           // the cost plus the estimates; the lowest scores are kept
  std::uint32_t parent : kParentBits;  // an index into the previous step's nodes
  std::uint32_t time : kTimeBits;      // of the click on the latest cell, or kNoClick
};
using TimesBySlot = std::array<Time, kWordBits>;

// Keeps what is needed of a node to trace the best choices back from the end.
struct BackPointer {
  std::uint32_t parent : kParentBits;
  std::uint32_t time : kTimeBits;
};

// Describes what deciding one cell does to the slots. It is the same for every node.
struct Step {
  int slot = 0;  // this and the next two are the cell's own
  int fixed_time = kUndecided;
  int target_is_forest = 0;
  Word neighbours = 0;
  Word entering_wrong = 0;  // the cells that get their slots in this step, and start wrong
  Word decided = 0;         // after this step, leaving out the closed cells
  Word closed = 0;          // by this step
  // These three are subsets of `closed`.
  Word mud = 0;
  Word no_repair = 0;
  Word repair_from_outside = 0;
};

// Allocates the slots, and returns the step for each cell.
std::vector<Step> plan_steps(const BeamInstance& instance) {
  constexpr int kNoSlot = -1;
  const int size = static_cast<int>(instance.neighbours.size());
  std::vector<int> slot_of(size, kNoSlot);
  std::vector<int> decisions_until_closed(size);
  Word slots_in_use = 0;
  Word decided = 0;
  std::vector<Step> steps;
  for (int cell = 0; cell < size; ++cell) {
    Step step;
    std::vector<int> affected_cells = instance.neighbours[cell];
    affected_cells.push_back(cell);
    for (const int affected : affected_cells) {
      if (slot_of[affected] == kNoSlot) {
        const Word free_slots = ~slots_in_use;
        if (free_slots == 0) throw std::length_error("the frontier is too wide");
        slot_of[affected] = lowest_bit(free_slots);
        slots_in_use |= single_bit(slot_of[affected]);
        if (instance.starts_wrong[affected]) step.entering_wrong |= single_bit(slot_of[affected]);
        decisions_until_closed[affected] = static_cast<int>(instance.neighbours[affected].size()) + 1;
      }
      const Word bit = single_bit(slot_of[affected]);
      if (affected == cell) {
        decided |= bit;
      } else {
        step.neighbours |= bit;
      }
      --decisions_until_closed[affected];
      if (decisions_until_closed[affected] > 0) continue;
      step.closed |= bit;
      if (!instance.target_is_forest[affected]) step.mud |= bit;
      if (instance.repairs[affected] == kNoRepair) step.no_repair |= bit;
      if (instance.repairs[affected] == kRepairFromOutside) step.repair_from_outside |= bit;
    }
    decided &= ~step.closed;
    slots_in_use &= ~step.closed;
    step.slot = slot_of[cell];
    step.fixed_time = instance.fixed_times[cell];
    step.target_is_forest = instance.target_is_forest[cell];
    step.decided = decided;
    steps.push_back(step);
  }
  return steps;
}

// Returns the node after charging for the wrong cells that the step closes, freeing their slots, and scoring.
inline Node close_cells(Node node, const Step& step) {
  const Word wrong_inside = node.wrong & step.closed & ~step.repair_from_outside;
  const Word repairable = wrong_inside & ~step.no_repair;
  // An unclicked cell can be double-clicked just before a neighbour's click. A clicked cell needs a
  // neighbour's click after its own, and the masks do not record the order, so it is assumed to have none.
  const Word mud_repairs = repairable & step.mud & (node.clicked | ~node.beside_click);
  node.cost += kRepairFromOutsideCost * bit_count(node.wrong & step.repair_from_outside);
  node.cost += kNoRepairCost * bit_count(wrong_inside & step.no_repair);
  node.cost += kDoubleClickCost * bit_count(repairable & ~mud_repairs);
  node.cost += kMudRepairCost * bit_count(mud_repairs);

  node.wrong &= ~step.closed;
  node.clicked &= ~step.closed;
  node.beside_click &= ~step.closed;

  node.score = node.cost;
  node.score += kWrongUnclickedEstimate * bit_count(node.wrong & step.decided & ~node.clicked);
  node.score += kWrongClickedEstimate * bit_count(node.wrong & node.clicked);
  node.score += kClickedEstimate * bit_count(node.clicked);
  node.score += kWrongUndecidedEstimate * bit_count(node.wrong & ~step.decided);
  return node;
}

// Returns the node after a click on the step's cell at `time`. The click flips the neighbours that have no
// click or an earlier one, and its own cell is flipped by each neighbour that has a later one.
inline Node add_click(Node node, const TimesBySlot& times, const Step& step, int time) {
  Word clicked_later = 0;
  for_each_bit(node.clicked & step.neighbours,
               [&](int slot) { clicked_later |= static_cast<Word>(times[slot] > time) << slot; });
  const Word cell = single_bit(step.slot);
  // The click makes its own cell forest. For a fixed click, `starts_wrong` includes that effect already.
  if (step.fixed_time == kUndecided) {
    node.wrong &= ~cell;
    if (!step.target_is_forest) node.wrong |= cell;
  }
  node.wrong ^= step.neighbours & ~clicked_later;
  node.wrong ^= bit_count(clicked_later) % 2 == 1 ? cell : 0;
  node.clicked |= cell;
  node.beside_click |= step.neighbours;
  node.cost += kClickCost;
  node.time = time;
  return node;
}

// Returns the earliest time later than `time` at which one of `slots` is clicked, or kEndOfTime.
inline int next_click_time(const TimesBySlot& times, Word slots, int time) {
  int earliest = kEndOfTime;
  for_each_bit(slots, [&](int slot) {
    if (times[slot] > time) earliest = std::min<int>(earliest, times[slot]);
  });
  return earliest;
}

// Returns a time between `start` and `end`, or `start` if there is no room. The time is the middle, except
// that a click before or after all the neighbours' clicks stays close to them, to leave room on that side.
inline int time_between(int start, int end) {
  const int middle = (start + end) / 2;
  if (start > 0 && end == kEndOfTime) return std::min(middle, start + kTimeSpacing);
  if (start == 0 && end < kEndOfTime) return std::max(middle, end - kTimeSpacing);
  return middle;
}

// Appends to `children` every way to decide the step's cell, from every node.
void expand(const std::vector<Node>& nodes, const std::vector<TimesBySlot>& times, const Step& step,
            std::vector<Node>& children) {
  const auto add_child = [&](const Node& node) { children.push_back(close_cells(node, step)); };
  for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
    Node node = nodes[parent];
    node.wrong |= step.entering_wrong;
    node.parent = parent;
    node.time = kNoClick;
    const bool has_fixed_click = step.fixed_time > kNoClick;
    if (has_fixed_click) {
      add_child(add_click(node, times[parent], step, step.fixed_time));
      continue;
    }
    add_child(node);
    if (step.fixed_time == kNoClick) continue;
    // Only the order among neighbours matters, so one time in each interval between their clicks is enough.
    int start = 0;
    while (start < kEndOfTime) {
      const int end = next_click_time(times[parent], node.clicked & step.neighbours, start);
      const int time = time_between(start, end);
      if (time > start) add_child(add_click(node, times[parent], step, time));
      start = end;
    }
  }
}

// Keeps only the best of the nodes that agree in `wrong` and `clicked`. `table` is scratch space for a hash
// table with linear probing. Its entries are 1 + the index of a node that is kept, or 0 if they are free.
void merge_equivalent(std::vector<Node>& nodes, std::vector<std::uint32_t>& table) {
  constexpr std::size_t kPrefetchDistance = 8;         // nodes
  const int table_bits = bit_width(nodes.size()) + 1;  // so that it is under half full
  table.assign(std::size_t{1} << table_bits, 0);
  const auto home_bucket = [&](const Node& node) {
    const Word hash = node.wrong * 0x9E3779B97F4A7C15 + node.clicked * 0xC2B2AE3D27D4EB4F;
    return hash >> (kWordBits - table_bits);
  };
  const auto node_in = [&](std::size_t bucket) -> Node& { return nodes[table[bucket] - 1]; };
  const auto are_equivalent = [](const Node& a, const Node& b) {
    return a.wrong == b.wrong && a.clicked == b.clicked;
  };
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i + kPrefetchDistance < nodes.size()) {
      prefetch(&table[home_bucket(nodes[i + kPrefetchDistance])]);
    }
    const Node node = nodes[i];
    std::size_t bucket = home_bucket(node);
    while (table[bucket] != 0 && !are_equivalent(node_in(bucket), node)) {
      bucket = (bucket + 1) & (table.size() - 1);
    }
    if (table[bucket] == 0) {
      nodes[kept] = node;
      ++kept;
      table[bucket] = kept;
    } else if (node.score < node_in(bucket).score) {
      node_in(bucket) = node;
    }
  }
  nodes.resize(kept);
}

// Keeps the `width` nodes of lowest score, in their order. Scores are small numbers, so a histogram is
// quicker than sorting. All scores that are some eight clicks or more above the lowest count as equal.
void keep_best(std::vector<Node>& nodes, std::size_t width) {
  int min_score = nodes.front().score;
  for (const Node& node : nodes) min_score = std::min(min_score, node.score);
  std::array<std::size_t, 8 * kClickCost> quotas{};  // how many nodes of each score to keep
  const auto quota_for = [&](const Node& node) -> std::size_t& {
    return quotas[std::min<std::size_t>(node.score - min_score, quotas.size() - 1)];
  };
  for (const Node& node : nodes) ++quota_for(node);
  std::size_t room_left = width;
  for (std::size_t& quota : quotas) {
    quota = std::min(quota, room_left);
    room_left -= quota;
  }
  std::size_t kept = 0;
  for (const Node& node : nodes) {
    if (quota_for(node) == 0) continue;
    --quota_for(node);
    nodes[kept++] = node;
  }
  nodes.resize(kept);
}

// Returns each cell's time on the way to the final node. There is just one final node, because all nodes are
// equivalent once every cell is closed.
std::vector<int> trace_back(const std::vector<std::vector<BackPointer>>& history) {
  std::vector<int> times(history.size());
  std::size_t node = 0;
  for (int cell = static_cast<int>(history.size()) - 1; cell >= 0; --cell) {
    times[cell] = history[cell][node].time;
    node = history[cell][node].parent;
  }
  return times;
}

}  // namespace

std::vector<int> beam_search(const BeamInstance& instance, int width, Terminator& terminator) {
  if (width < 1 || width >= (1 << kParentBits)) {
    throw std::invalid_argument("the beam's width is out of range");
  }
  const std::vector<Step> steps = plan_steps(instance);
  constexpr std::size_t kWorkingBytesPerNode = 400;  // roughly: its children, its times and the hash table
  const std::size_t bytes_per_node = sizeof(BackPointer) * steps.size() + kWorkingBytesPerNode;
  terminator.before_allocating(static_cast<std::size_t>(width) * bytes_per_node);

  constexpr int kWorkPerNode = 10;  // in one step, in the units of `Terminator::tick`
  std::vector<Node> nodes{Node{}};
  std::vector<Node> children;
  std::vector<TimesBySlot> times(1);  // for each node
  std::vector<TimesBySlot> next_times;
  std::vector<std::vector<BackPointer>> history;  // for each step and node
  std::vector<std::uint32_t> hash_table;
  for (const Step& step : steps) {
    terminator.tick(kWorkPerNode * static_cast<std::int64_t>(nodes.size()));
    children.clear();
    run_vectorised([&] { expand(nodes, times, step, children); });
    merge_equivalent(children, hash_table);
    keep_best(children, width);
    nodes.swap(children);

    next_times.resize(nodes.size());
    std::vector<BackPointer>& back_pointers = history.emplace_back(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      next_times[i] = times[nodes[i].parent];
      next_times[i][step.slot] = nodes[i].time;
      back_pointers[i] = {nodes[i].parent, nodes[i].time};
    }
    times.swap(next_times);
  }
  return trace_back(history);
}

}  // namespace gridproof
