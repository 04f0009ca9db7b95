#include "mudcraft/parity_table.hpp"

#include <algorithm>
#include <stdexcept>

#include "cpu.hpp"
#include "memory.hpp"

namespace gridproof {
namespace {

constexpr std::size_t kWidestFrontier = 20;  // 3^20 still fits 32 bits

std::uint32_t power_of_3(std::size_t exponent) { return exponent == 0 ? 1 : 3 * power_of_3(exponent - 1); }

// The weight of a cell's digit in a frontier's states, or 0 if it is not in that frontier.
std::uint32_t weight_in(const std::vector<int>& frontier, int cell) {
  const auto found = std::find(frontier.begin(), frontier.end(), cell);
  return found == frontier.end() ? 0 : power_of_3(found - frontier.begin());
}

bool holds(const std::vector<int>& cells, int cell) {
  return std::find(cells.begin(), cells.end(), cell) != cells.end();
}

using Cost = ParityTable::Cost;
constexpr Cost kNever = ParityTable::kNever;
constexpr std::size_t kFewestLowDigits = 5, kMostLowDigits = 7;

// One of the two ways on from a run of states.
struct Branch {
  const Cost* costs;
  int price;

  Cost at(std::size_t i, Cost least) const {
    const Cost step = static_cast<Cost>(price), never = price >= kNever || costs[i] == kNever ? kNever : 0;
    return static_cast<Cost>(std::min<Cost>(costs[i] - least, kNever - 1 - step) + step) | never;
  }
};

// Returns the least that it wrote.
GRIDPROOF_PER_CPU Cost fill_run(Cost* __restrict here, Branch even, Branch odd, std::size_t length,
                                Cost least) {
  Cost lowest = kNever;
  for (std::size_t i = 0; i < length; ++i)
    lowest = std::min(lowest, here[i] = std::min(even.at(i, least), odd.at(i, least)));
  return lowest;
}

}  // namespace

ParityTable::ParityTable(const Neighbours& near, const std::vector<int>& differs,
                         const std::vector<int>& odd_cost, const std::vector<int>& wrong_cost,
                         bool keeps_layers, Terminator& terminator)
    : frontier_(near.size() + 1), closed_by_(near.size()), layers_(near.size() + 1) {
  const int size = static_cast<int>(near.size());
  std::vector<int> closer(size);
  for (int cell = 0; cell < size; ++cell) {
    closer[cell] = cell;
    for (const int other : near[cell]) closer[cell] = std::max(closer[cell], other);
    closed_by_.at(closer[cell]).push_back(cell);
    for (const int open : frontier_[cell]) {
      if (closer[open] > cell) frontier_[cell + 1].push_back(open);
    }
    if (closer[cell] > cell) frontier_[cell + 1].push_back(cell);
    if (frontier_[cell + 1].size() > kWidestFrontier) throw std::length_error("the frontier is too wide");
  }
  layers_[size] = {std::make_unique<Cost[]>(1), 1};
  for (int cell = size - 1; cell >= 0; --cell) {
    if (!keeps_layers && cell + 2 <= size) layers_[cell] = std::move(layers_[cell + 2]);
    order_digits(cell, near);
    fill(cell, near[cell], {differs, odd_cost, wrong_cost}, terminator);
  }
}

// Filling is quick if the lowest digits of both layers are the same bystanders. So a layer follows the order
// of the next for as long as it can, and then puts those cells lowest that will stand by the longest.
void ParityTable::order_digits(int cell, const Neighbours& near) {
  const auto last_touch = [&](int other) {
    int last = other;
    for (const int toucher : near[other]) last = toucher <= cell ? std::max(last, toucher) : last;
    return last;
  };
  std::vector<int> order = frontier_[cell + 1];
  const auto low_end = order.begin() + std::min(kFewestLowDigits, order.size());
  const bool follows =
      std::all_of(order.begin(), low_end, [&](int other) { return last_touch(other) < cell; });
  order.erase(std::remove(order.begin(), order.end(), cell), order.end());
  for (const int other : frontier_[cell]) {
    if (!holds(order, other)) order.push_back(other);
  }
  if (!follows)
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return last_touch(a) < last_touch(b); });
  frontier_[cell] = std::move(order);
}

std::vector<ParityTable::Offset> ParityTable::offsets(int cell, const std::vector<int>& bystanders) const {
  std::vector<Offset> all{{0, 0}};
  all.reserve(power_of_3(bystanders.size()));
  for (const int other : bystanders) {
    const Offset step{weight_in(frontier_[cell], other), weight_in(frontier_[cell + 1], other)};
    for (std::size_t i = 0, more = 2 * all.size(); i < more; ++i) {
      all.push_back({all[i].here + step.here, all[i].next + step.next});
    }
  }
  return all;
}

std::vector<ParityTable::Choice> ParityTable::choices(int cell, const std::vector<int>& touched,
                                                      const Prices& prices, Terminator& terminator) const {
  std::vector<Offset> weights;
  for (const int other : touched) {
    weights.push_back({weight_in(frontier_[cell], other), weight_in(frontier_[cell + 1], other)});
  }
  const std::uint32_t own_weight = weight_in(frontier_[cell + 1], cell);
  terminator.before_allocating(power_of_3(touched.size()) * sizeof(Choice));
  std::vector<Choice> all(power_of_3(touched.size()), {0, {0, 0}, {0, prices.odd[cell]}});
  for (std::uint32_t digits = 0; digits < all.size(); ++digits) {
    terminator.tick(4);
    Choice& choice = all[digits];
    const auto leave = [&](int odd, int other, int status, std::uint32_t weight) {
      choice.next[odd] += status * weight;
      if (weight == 0 && status == kWrong) choice.cost[odd] += prices.wrong[other];
    };
    int own_status = prices.differs[cell];
    for (std::uint32_t i = 0, rest = digits; i < touched.size(); ++i, rest /= 3) {
      const int status = static_cast<int>(rest % 3);
      choice.here += status * weights[i].here;
      own_status ^= status == kOdd;
      leave(0, touched[i], status, weights[i].next);
      leave(1, touched[i], status == kOdd ? kOdd : status ^ 1, weights[i].next);
    }
    leave(0, cell, own_status, own_weight);
    leave(1, cell, kOdd, own_weight);
  }
  return all;
}

void ParityTable::fill(int cell, const std::vector<int>& near, const Prices& prices, Terminator& terminator) {
  const std::vector<int>&cells = frontier_[cell], &next_cells = frontier_[cell + 1];
  std::vector<int> touched, low, high;
  for (const int other : cells) {
    if (holds(near, other)) touched.push_back(other);
  }
  // The states of the `low` bystanders are a run in this layer. In the next they are one too, or scattered.
  const auto stands_by = [&](std::size_t digit) {
    return digit < cells.size() && !holds(touched, cells[digit]);
  };
  const bool is_run = stands_by(0) && cells[0] == next_cells[0];
  for (std::size_t digit = 0; stands_by(digit) && digit < (is_run ? kMostLowDigits : kFewestLowDigits);
       ++digit) {
    if (is_run && cells[digit] != next_cells[digit]) break;
    low.push_back(cells[digit]);
  }
  for (const int other : next_cells) {
    if (other != cell && !holds(touched, other) && !holds(low, other)) high.push_back(other);
  }
  const auto ways = choices(cell, touched, prices, terminator);
  const auto inner = offsets(cell, low), outer = offsets(cell, high);

  Layer &layer = layers_[cell], &next = layers_[cell + 1];
  if (const std::size_t states = power_of_3(cells.size()); layer.room < states) {
    layer.costs.reset();
    terminator.before_allocating(states);
    layer.costs.reset(new Cost[layer.room = states]);
    prefer_huge_pages(layer.costs.get(), states);
  }
  layer.base = next.base + next.least;
  layer.least = kNever;
  std::vector<Cost> gathered[2] = {std::vector<Cost>(inner.size()), std::vector<Cost>(inner.size())};
  const auto visit = [&](const Offset& offset, const Choice& way) {
    Branch branches[2];
    for (const int odd : {0, 1}) {
      const Cost* costs = &next.costs[offset.next + way.next[odd]];
      if (!is_run) {
        Cost* run = gathered[odd].data();
        for (const Offset& step : inner) *run++ = costs[step.next];
      }
      branches[odd] = {is_run ? costs : gathered[odd].data(), way.cost[odd]};
    }
    const Cost least =
        fill_run(&layer.costs[offset.here + way.here], branches[0], branches[1], inner.size(), next.least);
    layer.least = std::min(layer.least, least);
  };
  // Either order keeps what was read of the next layer in the cache until it is needed again.
  const std::size_t stretch = is_run ? 1 : 81;
  for (std::size_t first = 0; first < outer.size(); first += stretch) {
    for (const Choice& way : ways) {
      terminator.tick(static_cast<std::int64_t>(stretch * inner.size()) / 16 + 1);
      for (std::size_t at = first; at < std::min(first + stretch, outer.size()); ++at) visit(outer[at], way);
    }
  }
}

}  // namespace gridproof
