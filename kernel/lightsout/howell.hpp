// Rows of numbers modulo k in Howell form: the echelon form that also works where k is not prime.
//
// A row's pivot is its last place that is not zero, and the number there divides k. Every combination of the
// rows that ends at some place is a combination of the rows whose pivots are there or before (J. A. Howell,
// "Spans in the module (Z_m)^s", 1986).
#pragma once

#include <cstdint>
#include <vector>

#include "terminator.hpp"

namespace gridproof {

using Residues = std::vector<std::uint8_t>;
constexpr int kLargestModulus = 10;

class HowellForm {
 public:
  HowellForm(int modulus, int places);

  void add(Residues row, Terminator& terminator);
  // Takes rows away to clear the places from the last down to `first`, and stops at one that it cannot clear.
  Residues reduced(Residues row, int first, Terminator& terminator) const;
  // It ends at its pivot, and is empty if no row has its pivot there.
  const Residues& row_at(int pivot) const { return rows_.at(pivot); }

 private:
  void require_fit(const Residues& row) const;
  // Where there is no row, k times a unit vector stands in. That is zero, and yet Euclid's steps work on it.
  int lead_at(int pivot) const { return rows_[pivot].empty() ? modulus_ : rows_[pivot].back(); }

  int modulus_;
  std::vector<Residues> rows_;
};

}  // namespace gridproof
