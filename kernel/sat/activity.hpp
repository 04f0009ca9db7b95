// Chooses the variable to decide next: the one most often met in recent conflicts (VSIDS, as in MiniSat).
#pragma once

#include <vector>

#include "sat/literal.hpp"

namespace gridproof {

// Keeps variables in a binary max-heap by their activity. A variable keeps its activity while it is out of
// the heap.
class ActivityHeap {
 public:
  // Adds the next variable, with an activity of 0.
  void add_variable() {
    activity_.push_back(0);
    heap_index_.push_back(kAbsent);
    insert(static_cast<Variable>(activity_.size() - 1));
  }

  // Puts a variable into the heap, unless it is there.
  void insert(Variable variable) {
    if (heap_index_[variable] != kAbsent) return;
    heap_.push_back(variable);
    sift_up(variable, heap_.size() - 1);
  }

  // Removes and returns the most active variable. The heap must not be empty.
  Variable pop() {
    const Variable top = heap_.front();
    const Variable last = heap_.back();
    heap_.pop_back();
    if (!heap_.empty()) sift_down_from_root(last);
    heap_index_[top] = kAbsent;
    return top;
  }

  // Raises a variable's activity by `weight` times the current increment.
  void bump(Variable variable, double weight = 1) {
    activity_[variable] += weight * increment_;
    if (heap_index_[variable] != kAbsent) sift_up(variable, heap_index_[variable]);
  }

  // Makes all earlier bumps count `factor` times as much, by making the later ones larger. `factor` lies
  // between 0 and 1.
  void decay(double factor) {
    increment_ /= factor;
    if (increment_ < kRescaleThreshold) return;
    for (double& activity : activity_) activity /= increment_;
    increment_ = 1;
  }

 private:
  static constexpr std::uint32_t kAbsent = -1;
  static constexpr double kRescaleThreshold = 1e100;  // well before a double overflows

  static std::size_t parent_of(std::size_t index) { return (index - 1) / 2; }
  static std::size_t left_child_of(std::size_t index) { return 2 * index + 1; }

  void put(Variable variable, std::size_t index) {
    heap_[index] = variable;
    heap_index_[variable] = static_cast<std::uint32_t>(index);
  }

  // Puts `variable` at `index`, or as far above it as its activity demands.
  void sift_up(Variable variable, std::size_t index) {
    for (; index > 0 && activity_[heap_[parent_of(index)]] < activity_[variable]; index = parent_of(index)) {
      put(heap_[parent_of(index)], index);
    }
    put(variable, index);
  }

  // Puts `variable` at the root, or as far below it as its activity demands.
  void sift_down_from_root(Variable variable) {
    std::size_t index = 0;
    for (std::size_t child = left_child_of(index); child < heap_.size(); child = left_child_of(index)) {
      const bool right_is_higher =
          child + 1 < heap_.size() && activity_[heap_[child + 1]] > activity_[heap_[child]];
      child += right_is_higher;  // an addition, since a branch here could not be predicted
      if (activity_[heap_[child]] <= activity_[variable]) break;
      put(heap_[child], index);
      index = child;
    }
    put(variable, index);
  }

  std::vector<double> activity_;
  std::vector<std::uint32_t> heap_index_;  // each variable's index in `heap_`, or kAbsent
  std::vector<Variable> heap_;
  double increment_ = 1;
};

}  // namespace gridproof
