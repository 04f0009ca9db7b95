// Gaussian elimination modulo k, by the Howell form: the echelon form that also works where k is not prime
// (J. A. Howell, "Spans in the module (Z_m)^s", 1986).
#pragma once

#include <cstdint>
#include <vector>

#include "terminator.hpp"

namespace gridproof {

using Residues = std::vector<std::uint8_t>;  // a vector of numbers from 0 to k - 1
constexpr int kMaxModulus = 10;

// Keeps the span of the rows that have been added, as a matrix in Howell form.
//
// A row's pivot is its last column that is not zero, and the row is stored only up to there. Invariant:
//   - no two rows have the same pivot, and the entry at a pivot divides k;
//   - every vector of the span that is zero after column c is a combination of the rows with pivots <= c.
class HowellForm {
 public:
  // Starts with no rows. `modulus` is k, from 2 to kMaxModulus.
  HowellForm(int modulus, int columns);

  // Adds a row to the span. A row that is shorter than `columns` counts as zero in the remaining columns.
  void add(Residues row, Terminator& terminator);

  // Returns `row` less the multiples of stored rows that clear its columns from the last down to
  // `first_column`. The reduction stops at a column that cannot be cleared.
  Residues reduce(Residues row, int first_column, Terminator& terminator) const;

  // Returns the row that has this pivot, up to and including the pivot, or an empty vector if there is none.
  const Residues& row_at(int pivot) const { return rows_.at(pivot); }

 private:
  void check_row(const Residues& row) const;

  // Returns the entry at a pivot. Where there is no row, k times a unit vector stands in. That is zero modulo
  // k, and yet the steps of Euclid's algorithm work on it.
  int pivot_entry(int pivot) const { return rows_[pivot].empty() ? modulus_ : rows_[pivot].back(); }

  int modulus_;
  std::vector<Residues> rows_;  // indexed by pivot
};

}  // namespace gridproof
