// howell.hpp defines "pivot", and gives the invariant of the stored rows.
#include "lightsout/howell.hpp"

#include <algorithm>
#include <stdexcept>

#include "compiler.hpp"

namespace gridproof {
namespace {

// Sets row[i] = (row[i] - multiple * other[i]) mod modulus, for each i below `size`.
void subtract_multiple(std::uint8_t* __restrict row, const std::uint8_t* __restrict other, std::size_t size,
                       int multiple, int modulus) {
  // Vector registers cannot divide, so this multiplies by a fixed-point reciprocal. The quotient is exact
  // because every sum stays below kMaxModulus^2, which is 100.
  constexpr int kFractionBits = 10;
  const std::uint16_t k = modulus;
  const std::uint16_t negated_multiple = modulus - multiple;
  const std::uint16_t reciprocal = (1 << kFractionBits) / modulus + 1;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint16_t sum = row[i] + negated_multiple * other[i];
    const std::uint16_t quotient = static_cast<std::uint16_t>(sum * reciprocal) >> kFractionBits;
    row[i] = sum - k * quotient;
  }
}

void drop_trailing_zeros(Residues& row) {
  const auto last_nonzero = std::find_if(row.rbegin(), row.rend(), [](int entry) { return entry != 0; });
  row.erase(last_nonzero.base(), row.end());
}

}  // namespace

HowellForm::HowellForm(int modulus, int columns) : modulus_(modulus), rows_(columns) {
  if (modulus < 2 || modulus > kMaxModulus) throw std::invalid_argument("the modulus is out of range");
}

// Throws if the row is too long, or has an entry that is not a residue.
void HowellForm::check_row(const Residues& row) const {
  const auto is_residue = [&](int entry) { return entry < modulus_; };
  if (row.size() > rows_.size() || !std::all_of(row.begin(), row.end(), is_residue)) {
    throw std::invalid_argument("the row does not fit");
  }
}

void HowellForm::add(Residues row, Terminator& terminator) {
  check_row(row);
  run_vectorised([&] {
    while (!row.empty()) {
      // Euclid's algorithm runs on the last entries of this row and the stored one, by row operations. It
      // leaves their greatest common divisor in the stored row, and zero in this one. What is left of this
      // row is then added at a lower pivot.
      const int pivot = static_cast<int>(row.size()) - 1;
      Residues& stored = rows_[pivot];
      int divisor = pivot_entry(pivot);
      int remainder = row.back();
      while (remainder != 0) {
        terminator.tick(pivot / 64 + 1);
        if (remainder >= divisor) {
          subtract_multiple(row.data(), stored.data(), stored.size(), remainder / divisor, modulus_);
        }
        remainder %= divisor;
        if (remainder == 0) break;
        stored.resize(row.size());  // an absent row becomes zeros, which stand for k times a unit vector
        std::swap(row, stored);
        std::swap(remainder, divisor);
      }
      drop_trailing_zeros(row);
    }
  });
}

Residues HowellForm::reduce(Residues row, int first_column, Terminator& terminator) const {
  check_row(row);
  run_vectorised([&] {
    for (int pivot = static_cast<int>(row.size()) - 1; pivot >= std::max(first_column, 0); --pivot) {
      const int divisor = pivot_entry(pivot);
      if (row[pivot] % divisor != 0) break;
      terminator.tick(pivot / 64 + 1);
      if (row[pivot] == 0) continue;
      subtract_multiple(row.data(), rows_[pivot].data(), pivot + 1, row[pivot] / divisor, modulus_);
    }
  });
  return row;
}

}  // namespace gridproof
