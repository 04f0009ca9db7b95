#include "mudcraft/parity_table.hpp"

#include <algorithm>
#include <stdexcept>

namespace gridproof {
namespace {

constexpr std::size_t kWidestFrontier = 20;  // 3^20 still fits 32 bits

std::uint32_t power_of_3(std::size_t exponent) { return exponent == 0 ? 1 : 3 * power_of_3(exponent - 1); }

// The weight of a cell's digit in a frontier's states, or 0 if it is not in that frontier.
std::uint32_t weight_in(const std::vector<int>& frontier, int cell) {
  const auto found = std::find(frontier.begin(), frontier.end(), cell);
  return found == frontier.end() ? 0 : power_of_3(found - frontier.begin());
}

}  // namespace

ParityTable::ParityTable(const Neighbours& near, const std::vector<int>& differs,
                         const std::vector<int>& odd_cost, const std::vector<int>& wrong_cost,
                         Terminator& terminator)
    : frontier_(near.size() + 1), closed_by_(near.size()), costs_(near.size() + 1) {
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
  costs_[size] = {0};
  for (int cell = size - 1; cell >= 0; --cell)
    fill(cell, near[cell], {differs, odd_cost, wrong_cost}, terminator);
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
  // The bystanders' digits are split in two, which keeps both lists of offsets short.
  std::vector<int> touched, low, high;
  for (const int other : frontier_[cell]) {
    const bool is_near = std::find(near.begin(), near.end(), other) != near.end();
    (is_near ? touched : low.size() < 6 ? low : high).push_back(other);
  }
  const auto ways = choices(cell, touched, prices, terminator);
  const auto inner = offsets(cell, low);
  terminator.before_allocating(power_of_3(frontier_[cell].size()) * sizeof(std::uint16_t));
  costs_[cell].resize(power_of_3(frontier_[cell].size()));
  for (const Offset outer : offsets(cell, high)) {
    for (const Choice& way : ways) {
      terminator.tick(static_cast<std::int64_t>(inner.size()) / 4 + 1);
      std::uint16_t* here = &costs_[cell][outer.here + way.here];
      const std::uint16_t* if_even = &costs_[cell + 1][outer.next + way.next[0]];
      const std::uint16_t* if_odd = &costs_[cell + 1][outer.next + way.next[1]];
      for (const Offset offset : inner) {
        const int least = std::min(way.cost[0] + if_even[offset.next], way.cost[1] + if_odd[offset.next]);
        here[offset.here] = static_cast<std::uint16_t>(std::min(least, kImpossible));
      }
    }
  }
}

}  // namespace gridproof
