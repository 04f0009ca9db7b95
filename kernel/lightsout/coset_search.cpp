// coset_search.hpp defines "level", "class" and "cost table", and howell.hpp defines "pivot".
#include "lightsout/coset_search.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <stdexcept>
#include <utility>

namespace gridproof {
namespace {

constexpr int kMaxColumns = 10'000;
// The cost of an entry above `max_entry`. It is more than any vector weighs, and yet the sum of one for each
// column fits an int.
constexpr int kForbiddenCost = kMaxColumns * kMaxModulus;

}  // namespace

CosetSearch::CosetSearch(int modulus, int max_entry, Residues offset, std::vector<Residues> generators,
                         Terminator& terminator)
    : modulus_(modulus),
      offset_(std::move(offset)),
      generators_(std::move(generators)),
      levels_(generators_.size() + 1) {
  if (modulus < 2 || modulus > kMaxModulus || offset_.size() > kMaxColumns) {
    throw std::invalid_argument("the modulus or the number of places is out of range");
  }
  const std::vector<int> class_of_column = build_classes(terminator);
  for (Level& level : levels_) {
    terminator.tick(static_cast<std::int64_t>(level.classes.size()));
    level.costs.resize(level.classes.size() * modulus);
  }
  for (std::size_t column = 0; column < offset_.size(); ++column) {
    int* costs = &levels_[0].costs[class_of_column[column] * modulus];
    for (int shift = 0; shift < modulus; ++shift) {
      const int entry = (offset_[column] + shift) % modulus;
      costs[shift] += entry > max_entry ? kForbiddenCost : entry;
    }
  }
}

// Builds the classes of every level by partition refinement, from the last level up: each generator splits
// the classes by its own entries. Returns each column's class on level 0.
std::vector<int> CosetSearch::build_classes(Terminator& terminator) {
  std::vector<int> class_of_column(offset_.size());
  // No generator remains on the last level. A stride of k says that its class can only have the shift 0.
  levels_.back().classes = {{/*parent=*/0, /*generator_entry=*/0, /*stride=*/modulus_}};
  for (int depth = static_cast<int>(generators_.size()) - 1; depth >= 0; --depth) {
    Residues& generator = generators_[depth];
    if (generator.empty() || generator.back() == 0 || generator.size() > offset_.size()) {
      throw std::invalid_argument("a generator must end at its pivot");
    }
    Level& level = levels_[depth];
    // This multiple of the generator is zero at the pivot, and so is a combination of the later generators.
    // Only the multiples below it need be tried.
    level.multiples = modulus_ / generator.back();
    generator.resize(offset_.size());
    std::map<std::pair<int, int>, int> class_by_parent_and_entry;
    for (std::size_t column = 0; column < offset_.size(); ++column) {
      const int parent = class_of_column[column];
      const int entry = generator[column] % modulus_;
      const auto [item, is_new] =
          class_by_parent_and_entry.try_emplace({parent, entry}, level.classes.size());
      if (is_new) {
        const int parent_stride = levels_[depth + 1].classes[parent].stride;
        level.classes.push_back({parent, entry, std::gcd(entry, parent_stride)});
      }
      class_of_column[column] = item->second;
    }
    terminator.tick(static_cast<std::int64_t>(offset_.size()) * 5);
  }
  return class_of_column;
}

CosetSearch::Result CosetSearch::find_minimum(int max_weight, std::size_t max_listed, double effort,
                                              Terminator& terminator) {
  Result best{/*is_complete=*/true, std::min(max_weight, kForbiddenCost - 1), /*count=*/0, {}};
  const int leaf_depth = static_cast<int>(generators_.size());
  int depth = 0;
  while (true) {
    // Visit the node at `depth`: prune it, record it, or begin on its children.
    const int bound = lower_bound_at(depth);
    if (bound > best.weight) {
      --depth;
    } else if (depth == leaf_depth) {  // here the bound is the vector's weight
      if (bound < best.weight) best = {/*is_complete=*/true, bound, /*count=*/0, {}};
      if (best.count < max_listed) {
        terminator.tick(static_cast<std::int64_t>(offset_.size()) * leaf_depth / 8);
        best.vectors.push_back(chosen_vector());
      }
      ++best.count;
      --depth;
    } else {
      levels_[depth].chosen_multiple = -1;  // just before the first
    }

    // Choose the next multiple, backtracking over the levels that have none left.
    for (; depth >= 0; --depth) {
      Level& level = levels_[depth];
      ++level.chosen_multiple;
      if (level.chosen_multiple != level.multiples) break;
    }
    if (depth < 0) break;

    const auto classes = static_cast<std::int64_t>(levels_[depth].classes.size());
    terminator.tick(classes);
    effort -= static_cast<double>(classes * modulus_);
    if (effort < 0) {
      best.is_complete = false;
      break;
    }
    fill_next_costs(depth);
    ++depth;
  }
  return best;
}

// Fills the cost tables of level depth + 1, for the multiple that is chosen on level `depth`:
//   parent's cost[s] = sum over its classes of cost[(s + multiple * generator_entry) mod k].
void CosetSearch::fill_next_costs(int depth) {
  const Level& level = levels_[depth];
  std::vector<int>& next_costs = levels_[depth + 1].costs;
  std::fill(next_costs.begin(), next_costs.end(), 0);
  int shift_for_entry[kMaxModulus];
  for (int entry = 0; entry < modulus_; ++entry) {
    shift_for_entry[entry] = entry * level.chosen_multiple % modulus_;
  }
  const int* costs = level.costs.data();
  for (const ColumnClass& column_class : level.classes) {
    int* parent_costs = &next_costs[column_class.parent * modulus_];
    int total_shift = shift_for_entry[column_class.generator_entry];
    for (int shift = 0; shift < modulus_; ++shift) {
      parent_costs[shift] += costs[total_shift];
      total_shift = total_shift + 1 == modulus_ ? 0 : total_shift + 1;
    }
    costs += modulus_;
  }
}

// Returns the weight that would result if each class of the level could take its best shift independently.
int CosetSearch::lower_bound_at(int depth) const {
  int bound = 0;
  const int* costs = levels_[depth].costs.data();
  for (const ColumnClass& column_class : levels_[depth].classes) {
    int min_cost = costs[0];
    for (int shift = column_class.stride; shift < modulus_; shift += column_class.stride) {
      min_cost = std::min(min_cost, costs[shift]);
    }
    bound += min_cost;
    costs += modulus_;
  }
  return bound;
}

// Returns the offset plus the chosen multiple of every generator.
Residues CosetSearch::chosen_vector() const {
  Residues sum = offset_;
  for (std::size_t depth = 0; depth < generators_.size(); ++depth) {
    const int multiple = levels_[depth].chosen_multiple;
    if (multiple == 0) continue;
    for (std::size_t column = 0; column < sum.size(); ++column) {
      sum[column] = (sum[column] + multiple * generators_[depth][column]) % modulus_;
    }
  }
  return sum;
}

}  // namespace gridproof
