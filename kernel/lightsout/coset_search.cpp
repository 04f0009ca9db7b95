#include "lightsout/coset_search.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace gridproof {
namespace {

// More than any vector weighs, and yet the sum of one for each place fits an int.
constexpr int kMostPlaces = 10'000, kOverCap = kMostPlaces * kLargestModulus;

}  // namespace

CosetSearch::CosetSearch(int modulus, int cap, Residues offset, std::vector<Residues> generators,
                         Terminator& terminator)
    : modulus_(modulus),
      offset_(std::move(offset)),
      generators_(std::move(generators)),
      levels_(generators_.size() + 1) {
  if (modulus < 2 || modulus > kLargestModulus || offset_.size() > kMostPlaces)
    throw std::invalid_argument("the modulus or the number of places is out of range");
  std::vector<int> class_of(offset_.size());
  levels_.back().classes = {{0, 0, modulus}};
  for (int depth = static_cast<int>(generators_.size()) - 1; depth >= 0; --depth) {
    Residues& generator = generators_[depth];
    if (generator.empty() || !generator.back() || generator.size() > offset_.size())
      throw std::invalid_argument("a generator must end at its pivot");
    Level& level = levels_[depth];
    level.multiples = modulus / generator.back();
    generator.resize(offset_.size());
    std::map<std::pair<int, int>, int> numbers;
    for (std::size_t place = 0; place < offset_.size(); ++place) {
      const int parent = class_of[place], step = generator[place] % modulus;
      const auto [entry, is_new] = numbers.try_emplace({parent, step}, numbers.size());
      if (is_new)
        level.classes.push_back({parent, step, std::gcd(step, levels_[depth + 1].classes[parent].stride)});
      class_of[place] = entry->second;
    }
    terminator.tick(static_cast<std::int64_t>(offset_.size()) * 5);
  }
  for (Level& level : levels_) {
    terminator.tick(static_cast<std::int64_t>(level.classes.size()));
    level.tables.resize(level.classes.size() * modulus);
  }
  for (std::size_t place = 0; place < offset_.size(); ++place) {
    for (int move = 0; move < modulus; ++move) {
      const int number = (offset_[place] + move) % modulus;
      levels_[0].tables[class_of[place] * modulus + move] += number > cap ? kOverCap : number;
    }
  }
}

CosetSearch::Found CosetSearch::lightest(int heaviest, std::size_t most_listed, double effort,
                                         Terminator& terminator) {
  Found found{true, std::min(heaviest, kOverCap - 1), 0, {}};
  const int last = static_cast<int>(generators_.size());
  for (int depth = 0; depth >= 0;) {
    if (const int bound = bound_at(depth); bound > found.weight) {
      --depth;
    } else if (depth == last) {
      if (bound < found.weight) found = {true, bound, 0, {}};
      if (found.count++ < most_listed) {
        terminator.tick(static_cast<std::int64_t>(offset_.size()) * last / 8);
        found.vectors.push_back(chosen_vector());
      }
      --depth;
    } else {
      levels_[depth].chosen = -1;
    }
    while (depth >= 0 && ++levels_[depth].chosen == levels_[depth].multiples) --depth;
    if (depth < 0) break;
    const auto tables = static_cast<std::int64_t>(levels_[depth].classes.size());
    terminator.tick(tables);
    if ((effort -= static_cast<double>(tables * modulus_)) < 0) {
      found.is_complete = false;
      break;
    }
    descend(depth++);
  }
  return found;
}

// Fills the next level's tables, for the multiple that is chosen on this one.
void CosetSearch::descend(int depth) {
  const Level& level = levels_[depth];
  std::vector<int>& merged = levels_[depth + 1].tables;
  std::fill(merged.begin(), merged.end(), 0);
  int shifts[kLargestModulus];
  for (int step = 0; step < modulus_; ++step) shifts[step] = step * level.chosen % modulus_;
  const int* table = level.tables.data();
  for (const Class& members : level.classes) {
    int* sums = &merged[members.parent * modulus_];
    for (int move = 0, from = shifts[members.step]; move < modulus_; ++move) {
      sums[move] += table[from];
      from = from + 1 == modulus_ ? 0 : from + 1;
    }
    table += modulus_;
  }
}

int CosetSearch::bound_at(int depth) const {
  int bound = 0;
  const int* table = levels_[depth].tables.data();
  for (const Class& members : levels_[depth].classes) {
    int least = table[0];
    for (int move = members.stride; move < modulus_; move += members.stride)
      least = std::min(least, table[move]);
    bound += least;
    table += modulus_;
  }
  return bound;
}

Residues CosetSearch::chosen_vector() const {
  Residues vector = offset_;
  for (std::size_t depth = 0; depth < generators_.size(); ++depth) {
    for (std::size_t place = 0; levels_[depth].chosen && place < vector.size(); ++place)
      vector[place] = (vector[place] + levels_[depth].chosen * generators_[depth][place]) % modulus_;
  }
  return vector;
}

}  // namespace gridproof
