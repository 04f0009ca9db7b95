// Which variable to decide next: the one most often met in recent conflicts (VSIDS, as in MiniSat).
#pragma once

#include <vector>

#include "sat/literal.hpp"

namespace gridproof {

class ActivityHeap {
 public:
  void add_variable() {
    score_.push_back(0);
    place_.push_back(kAbsent);
    restore(static_cast<Variable>(score_.size() - 1));
  }

  bool empty() const { return heap_.empty(); }

  void restore(Variable variable) {
    if (place_[variable] != kAbsent) return;
    heap_.push_back(variable);
    rise(variable, heap_.size() - 1);
  }

  Variable pop() {
    const Variable top = heap_.front(), last = heap_.back();
    heap_.pop_back();
    if (!heap_.empty()) sink(last);
    place_[top] = kAbsent;
    return top;
  }

  void bump(Variable variable, double weight = 1) {
    score_[variable] += weight * increment_;
    if (place_[variable] != kAbsent) rise(variable, place_[variable]);
  }

  // Older bumps fade because newer ones are larger.
  void decay(double factor) {
    if ((increment_ /= factor) < 1e100) return;
    for (double& score : score_) score /= increment_;
    increment_ = 1;
  }

 private:
  static constexpr std::uint32_t kAbsent = -1;

  void put(Variable variable, std::size_t at) {
    heap_[at] = variable;
    place_[variable] = static_cast<std::uint32_t>(at);
  }

  void rise(Variable variable, std::size_t at) {
    for (; at > 0 && score_[heap_[(at - 1) / 2]] < score_[variable]; at = (at - 1) / 2) {
      put(heap_[(at - 1) / 2], at);
    }
    put(variable, at);
  }

  void sink(Variable variable) {
    std::size_t at = 0;
    for (std::size_t child = 1; child < heap_.size(); at = child, child = 2 * at + 1) {
      child += child + 1 < heap_.size() && score_[heap_[child + 1]] > score_[heap_[child]];
      if (score_[heap_[child]] <= score_[variable]) break;
      put(heap_[child], at);
    }
    put(variable, at);
  }

  std::vector<double> score_;
  std::vector<std::uint32_t> place_;
  std::vector<Variable> heap_;
  double increment_ = 1;
};

}  // namespace gridproof
